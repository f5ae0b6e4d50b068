package guest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func TestSourceNamesOnlyWhatTheFirstReleaseHad(t *testing.T) {
	had := strings.Fields(`game.Answerer game.Deal game.Game game.Hint game.Hinter game.Info game.Match game.Move game.Rater
		game.Replayer game.Solver game.View text.Doc text.Line text.Normal text.Refusal text.Span`)
	names, _ := fs.Glob(Source, "*.go")
	for _, name := range names {
		source, _ := Source.ReadFile(name)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				pkg, ok := selector.X.(*ast.Ident)
				if ok && (pkg.Name == "game" || pkg.Name == "text") && !slices.Contains(had, pkg.Name+"."+selector.Sel.Name) {
					t.Errorf("%s names %s.%s", name, pkg.Name, selector.Sel.Name)
				}
			}
		}
	}
}
