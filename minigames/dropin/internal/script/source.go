package script

import (
	"errors"
	"regexp"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"golang.org/x/text/unicode/norm"
)

// A source is a script's text, and what can be read from it without running it.
type source struct {
	name, text string
	variables  []variable
}

// A variable is one that the file declares outside any function.
type variable struct {
	name string
	line int
}

// compile returns a program whose value is a function that runs the file afresh. That
// returns another, which gives the values of its variables.
func compile(name, script string) (source, *goja.Program, error) {
	src := source{name: name, text: norm.NFC.String(script)}
	if strings.HasPrefix(src.text, "#!") {
		src.text = "//" + src.text
	}
	// By itself first, so that it cannot close the function round it.
	tree, err := parser.ParseFile(nil, name, src.text, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return src, nil, src.syntaxError(err)
	}
	var names []string
	for _, binding := range bindings(tree) {
		if id, simple := binding.Target.(*ast.Identifier); simple {
			names = append(names, id.Name.String())
			src.variables = append(src.variables, variable{id.Name.String(), tree.File.Position(int(id.Idx) - tree.File.Base()).Line})
		}
	}
	wrapped := `(function () { "use strict"; ` + src.text + "\n;return () => [" + strings.Join(names, ", ") + "]; })"
	tree, err = parser.ParseFile(nil, name, wrapped, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return src, nil, src.syntaxError(err)
	}
	program, err := goja.CompileAST(tree, true)
	if err != nil {
		return src, nil, src.syntaxError(err)
	}
	return src, program, nil
}

func bindings(tree *ast.Program) (all []*ast.Binding) {
	for _, statement := range tree.Body {
		switch declaration := statement.(type) {
		case *ast.LexicalDeclaration:
			all = append(all, declaration.List...)
		case *ast.VariableStatement:
			all = append(all, declaration.List...)
		}
	}
	return all
}

var moduleLine = regexp.MustCompile(`^\s*(import|export)\b`)

func (src source) syntaxError(err error) error {
	line, message := 1, err.Error()
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		line, message = list[0].File.Position(list[0].Offset).Line, list[0].Message
	} else if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntax.File != nil {
		line, message = syntax.File.Position(syntax.Offset).Line, syntax.Message
	}
	lines := strings.Split(src.text, "\n")
	line = min(max(line, 1), len(lines))
	switch {
	case moduleLine.MatchString(lines[line-1]):
		message = noModules
	case strings.ContainsAny(lines[line-1], "“”‘’") && strings.Contains(message, "ILLEGAL"):
		message += `; this line has curly quotes, where JavaScript needs " or '`
	}
	return src.faultAt(line, "%s", message)
}

const noModules = "a script is one file, with no import, export or require. Write game({ ... }) by itself"

// advice adds what to write in place of something that an author may expect to have.
func advice(message string) string {
	missing, isMissing := strings.CutSuffix(strings.TrimPrefix(message, "ReferenceError: "), " is not defined")
	if !isMissing {
		return ""
	}
	switch missing {
	case "require", "module", "exports":
		return "; " + noModules
	case "structuredClone":
		return "; write JSON.parse(JSON.stringify(x))"
	case "setTimeout", "setInterval", "performance":
		return "; a game has no clock. For a time limit on each turn, give seconds: 60"
	case "fetch", "process", "window", "document", "localStorage", "Intl":
		return "; a script has only JavaScript itself and what parlor.d.ts lists"
	}
	return ""
}

// lineOf returns the line on which a field of the game seems to be, or else that of the game.
func (src source) lineOf(field string) int {
	start := max(strings.LastIndex(src.text, "game({"), 0)
	if found := regexp.MustCompile(`[\s{,]"?(` + regexp.QuoteMeta(field) + `)"?\s*[:(,]`).FindStringSubmatchIndex(src.text[start:]); found != nil && field != "" {
		start += found[2]
	}
	return 1 + strings.Count(src.text[:start], "\n")
}

var chance = regexp.MustCompile(`\b(random|shuffle|pick|roll)\s*\(`)

// rollsOutside reports whether the file may draw on chance anywhere but in one function's text.
func (src source) rollsOutside(function string) bool {
	return len(chance.FindAllString(src.text, -1)) > len(chance.FindAllString(function, -1))
}
