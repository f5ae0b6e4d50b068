// Package build compiles a Go game into a guest. The go command is shown the
// guest's main package through an overlay, so the author's folder is only read.
package build

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// mainFolder is where the main package seems to be: inside the game's folder, so
// that it may import a game that is internal to its module.
const mainFolder = "parlor-guest"

//go:embed main.go.tmpl
var mainSource string

// A job is one build.
type job struct {
	dir, scratch string
	flags        []string
}

// Guest returns the WebAssembly of the game package in dir. If its module does not
// say where Parlor's source is, checkout does.
func Guest(ctx context.Context, dir, checkout string) ([]byte, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("building a game needs Go, and there is no go command in the PATH; see https://go.dev/dl")
	}
	dir, err := realFolder(dir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "parlor-build")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	j := &job{dir: dir, scratch: scratch}
	if err := j.shieldModule(ctx, checkout); err != nil {
		return nil, err
	}
	importPath, err := j.findGame(ctx)
	if err != nil {
		return nil, err
	}
	overlay, err := j.writeOverlay(importPath)
	if err != nil {
		return nil, err
	}
	out := filepath.Join(scratch, "game.wasm")
	_, err = j.withModule(ctx, "build", "-overlay", overlay, "-buildmode=c-shared", "-buildvcs=false", "-trimpath", "-ldflags=-s -w",
		"-o", out, "./"+mainFolder)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}

// realFolder follows links, since the overlay must name files as the go command does.
func realFolder(dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil {
		return "", fmt.Errorf("cannot use the folder %s: %w", dir, errors.Unwrap(err))
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is a file; name the folder of the game's package", dir)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// guestSource returns the main package and its own copies of the packages that it
// needs, which are internal to Parlor. The files' base names all differ.
func guestSource(importPath string) (map[string][]byte, error) {
	copies := importPath + "/" + mainFolder
	main := strings.NewReplacer("GAME", importPath, "SHIM", copies+"/guest").Replace(mainSource)
	files := map[string][]byte{"main.go": []byte(main)}
	for folder, source := range map[string]embed.FS{"guest": guest.Source, "rules": rules.Source, "links": links.Source} {
		entries, err := source.ReadDir(".")
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			content, err := source.ReadFile(entry.Name())
			if err != nil {
				return nil, err
			}
			content = bytes.ReplaceAll(content, []byte(parlor+"/minigames/internal/"), []byte(copies+"/"))
			files[filepath.Join(folder, entry.Name())] = content
		}
	}
	return files, nil
}

func (j *job) writeOverlay(importPath string) (string, error) {
	files, err := guestSource(importPath)
	if err != nil {
		return "", err
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name, source := range files {
		path := filepath.Join(j.scratch, filepath.Base(name))
		overlay.Replace[filepath.Join(j.dir, mainFolder, name)] = path
		if err := os.WriteFile(path, source, 0o600); err != nil {
			return "", err
		}
	}
	encoded, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(j.scratch, "overlay.json")
	return path, os.WriteFile(path, encoded, 0o600)
}

func (j *job) withModule(ctx context.Context, verb string, args ...string) ([]byte, error) {
	return j.goTool(ctx, append(append([]string{verb}, j.flags...), args...)...)
}

// goTool's error is what the go command printed.
func (j *job) goTool(ctx context.Context, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = j.dir
	command.Env = append(command.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return out, err
}

func (j *job) goJSON(ctx context.Context, into any, args ...string) error {
	out, err := j.goTool(ctx, args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(out, into)
}
