package build

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const parlor = "github.com/parlor-mud/parlor"

type version struct{ Path, Version string }

// A goMod is what "go mod edit -json" prints.
type goMod struct {
	Module  version
	Require []version
	Replace []struct{ Old, New version }
}

// shieldModule has the go command work on copies of go.mod and go.sum, which it
// may then bring up to date with a later Parlor.
func (j *job) shieldModule(ctx context.Context, checkout string) error {
	var env struct{ GOMOD, GOWORK string }
	if err := j.goJSON(ctx, &env, "env", "-json", "GOMOD", "GOWORK"); err != nil {
		return err
	}
	if env.GOMOD == "" || env.GOMOD == os.DevNull {
		return fmt.Errorf("%s is in no Go module: it has no go.mod, nor has any folder above it", j.dir)
	}
	root := filepath.Dir(env.GOMOD)
	if env.GOWORK != "" && env.GOWORK != "off" || exists(filepath.Join(root, "vendor", "modules.txt")) {
		return nil // these settle every version themselves, and allow no copy
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(root, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := os.WriteFile(filepath.Join(j.scratch, name), content, 0o600); err != nil {
			return err
		}
	}
	copied := filepath.Join(j.scratch, "go.mod")
	j.flags = []string{"-modfile", copied, "-mod=mod"}
	var mod goMod
	if err := j.goJSON(ctx, &mod, "mod", "edit", "-json"); err != nil || mod.findsParlor(root) {
		return err
	}
	if checkout == "" {
		return fmt.Errorf("%s does not lead to Parlor's source; name its folder with --checkout, or in a replace line", env.GOMOD)
	}
	_, err := j.goTool(ctx, "mod", "edit", "-require", parlor+"@v0.0.0", "-replace", parlor+"="+checkout, copied)
	return err
}

func (m goMod) findsParlor(root string) bool {
	for _, r := range m.Replace {
		if r.Old.Path != parlor {
			continue
		}
		if filepath.IsAbs(r.New.Path) {
			root = ""
		}
		return r.New.Version != "" || exists(filepath.Join(root, r.New.Path, "go.mod"))
	}
	published := func(v version) bool { return v.Path == parlor && v.Version != "v0.0.0" }
	return m.Module.Path == parlor || slices.ContainsFunc(m.Require, published)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// findGame returns the package's import path. It names the likely mistakes, which
// the compiler would report against a file that the author has never seen.
func (j *job) findGame(ctx context.Context) (string, error) {
	var pkg struct {
		ImportPath, Name string
		GoFiles          []string
	}
	list := slices.Concat([]string{"list"}, j.flags, []string{"-find", "-json=ImportPath,Name,GoFiles", "."})
	if err := j.goJSON(ctx, &pkg, list...); err != nil {
		return "", err
	}
	if pkg.Name == "main" {
		return "", fmt.Errorf("%s is a program; name the folder of the package that has func New", j.dir)
	}
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(j.dir, name), nil, parser.SkipObjectResolution)
		if err != nil || declaresNew(file) {
			return pkg.ImportPath, nil // the compiler words a syntax error best
		}
	}
	return "", fmt.Errorf("package %s has no func New() that returns its game", pkg.Name)
}

func declaresNew(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(declaration ast.Decl) bool {
		f, ok := declaration.(*ast.FuncDecl)
		return ok && f.Recv == nil && f.Name.Name == "New"
	})
}
