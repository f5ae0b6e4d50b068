package docs

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/minigames/lasertag"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/ssh"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/mud/web"
)

// api.txt has a line for each promise, worded so that an incompatible change
// alters a line and a compatible one only adds some. A refresh never removes any.
func TestAPIIsKept(t *testing.T) {
	promised := strings.Split(strings.TrimSpace(read(t, "api.txt")), "\n")
	present := features(t)
	for _, feature := range promised {
		if !slices.Contains(present, feature) {
			t.Errorf("removed or changed, which breaks a promise: %s", feature)
		}
	}
	if os.Getenv("UPDATE_GOLDEN") != "" && !t.Failed() {
		if err := os.WriteFile("api.txt", []byte(strings.Join(present, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, feature := range present {
		if !slices.Contains(promised, feature) {
			t.Errorf("new, and promised for good once listed with UPDATE_GOLDEN=1: %s", feature)
		}
	}
}

func features(t *testing.T) (lines []string) {
	exports := map[string]string{}
	var public []string
	listing := goTool(t, "..", nil, "list", "-deps", "-export", "-f", "{{.ImportPath}}\t{{.Name}}\t{{.Export}}", "./...")
	for line := range strings.Lines(listing) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		path := fields[0]
		exports[path] = fields[2]
		if strings.HasPrefix(path, module) && !strings.Contains(path, "/internal") && fields[1] != "main" && fields[2] != "" {
			public = append(public, path)
		}
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for _, path := range public {
		pkg, err := imports.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		l := lister{t: t, pkg: pkg}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				l.object(pkg.Scope().Lookup(name))
			}
		}
		lines = append(lines, l.lines...)
	}
	settings, err := mud.Settings(telnet.Module(), web.Module(), minimystery.Module(), ssh.Module(), dropin.Module(), lasertag.Module())
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range settings {
		lines = append(lines, "setting "+setting.Key)
	}
	slices.Sort(lines)
	return lines
}

type lister struct {
	t     *testing.T
	pkg   *types.Package
	lines []string
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, strings.TrimPrefix(l.pkg.Path(), module+"/")+": "+fmt.Sprintf(format, args...))
}

func (l *lister) object(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		l.add("const %s %s = %s", o.Name(), l.spell(o.Type()), o.Val())
	case *types.Var:
		l.add("var %s %s", o.Name(), l.spell(o.Type()))
	case *types.Func:
		l.add("func %s%s", o.Name(), l.signature(o.Signature()))
	case *types.TypeName:
		l.named(o.Type().(*types.Named))
	}
}

func (l *lister) named(named *types.Named) {
	name := l.spell(named)
	switch u := named.Underlying().(type) {
	case *types.Struct:
		l.add("type %s struct", name)
		for field := range u.Fields() {
			if field.Exported() {
				l.add("field %s.%s %s", name, field.Name(), l.spell(field.Type()))
			}
		}
	case *types.Interface: // on one line, since adding a method breaks its implementations
		var methods []string
		for method := range u.Methods() {
			methods = append(methods, method.Name()+l.signature(method.Signature()))
		}
		l.add("type %s interface { %s }", name, strings.Join(methods, "; "))
	default:
		l.add("type %s %s", name, l.spell(u))
	}
	for method := range named.Methods() {
		if method.Exported() {
			l.add("method (%s) %s%s", l.spell(method.Signature().Recv().Type()), method.Name(), l.signature(method.Signature()))
		}
	}
}

// signature leaves out the names of parameters, which are no promise.
func (l *lister) signature(s *types.Signature) string {
	list := func(tuple *types.Tuple, variadic bool) string {
		var items []string
		for v := range tuple.Variables() {
			items = append(items, l.spell(v.Type()))
		}
		if variadic {
			items[len(items)-1] = "..." + strings.TrimPrefix(items[len(items)-1], "[]")
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	var spelt string
	for param := range s.TypeParams().TypeParams() {
		spelt += fmt.Sprintf("[%s %s]", param, l.spell(param.Constraint()))
	}
	if spelt += list(s.Params(), s.Variadic()); s.Results().Len() > 0 {
		spelt += " " + list(s.Results(), false)
	}
	return spelt
}

func (l *lister) spell(typ types.Type) string {
	if s, isFunc := typ.(*types.Signature); isFunc {
		return "func" + l.signature(s)
	}
	return types.TypeString(typ, func(p *types.Package) string {
		if first, _, _ := strings.Cut(p.Path(), "/"); strings.Contains(first, ".") && !strings.HasPrefix(p.Path(), module) {
			l.t.Errorf("%s exports a type of %s", l.pkg.Path(), p.Path())
		}
		if p == l.pkg {
			return ""
		}
		return p.Name()
	})
}
