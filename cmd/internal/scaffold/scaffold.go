// Package scaffold writes a new game: one JavaScript file, or a Go module with a test and a host.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

const parlor = "github.com/parlor-mud/parlor"

//go:embed template/*.tmpl
var templates embed.FS

var validName = regexp.MustCompile(`^[a-z]{2,16}$`)

// A Project is a module that is ready to be written. Its fields feed the templates.
type Project struct {
	Name, Title, Dir string
	Checkout         checkout
	stockMain        string
}

// Plan vets a game's name and folder, and finds Parlor's source unless
// checkoutDir names it. The host will be stockMain with one more module.
func Plan(name, dir, checkoutDir, stockMain string) (*Project, error) {
	switch {
	case !validName.MatchString(name):
		return nil, fmt.Errorf("the name %q will not do: it is the game's command, so use 2 to 16 lower-case letters", name)
	case token.IsKeyword(name) || slices.Contains([]string{"main", "init", "internal", "vendor", "testdata", "documentation"}, name):
		return nil, fmt.Errorf("the name %q means something in Go, so choose another", name)
	case regexp.MustCompile(`^(aux|con|nul|prn)$`).MatchString(name):
		return nil, fmt.Errorf("the name %q is reserved on Windows, so Go refuses it; choose another", name)
	case strings.Contains(stockMain, "/"+name+`"`) || name == "minigames":
		return nil, fmt.Errorf("the name %q is taken by one of Parlor's own packages, so choose another", name)
	case dir == "":
		return nil, errors.New("the folder's name is empty")
	}
	if entries, err := os.ReadDir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot use %s as a folder: %w", dir, errors.Unwrap(err))
	} else if len(entries) > 0 {
		return nil, fmt.Errorf("the folder %s is not empty; name a new one", dir)
	}
	source, err := findCheckout(checkoutDir)
	return &Project{name, title(name), dir, source, stockMain}, err
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// Write makes the folder and its files.
func (p *Project) Write() error {
	files := map[string]string{
		"go.mod":             fill("go.mod", p),
		p.Name + ".go":       fill("game.go", p),
		p.Name + "_test.go":  fill("game_test.go", p),
		"cmd/parlor/main.go": p.hostMain(),
	}
	if p.Checkout.Dir != "" {
		files["go.sum"] = p.Checkout.sums
	}
	if err := os.MkdirAll(filepath.Join(p.Dir, "cmd", "parlor"), 0o777); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(p.Dir, name), []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// NextSteps says what was written and what to run now.
func (p *Project) NextSteps() string { return fill("next.txt", p) }

// fill panics on a mistake in an embedded template, which any test would meet.
func fill(name string, data any) string {
	var out strings.Builder
	t := template.New(name + ".tmpl").Funcs(template.FuncMap{"shell": shellQuote})
	if err := template.Must(t.ParseFS(templates, "template/"+t.Name())).Execute(&out, data); err != nil {
		panic(err)
	}
	return out.String()
}

func (p *Project) hostMain() string {
	imports := fmt.Sprintf("\n\n\t%q", "example.com/"+p.Name)
	if engine := fmt.Sprintf("%q", parlor+"/minigames"); !strings.Contains(p.stockMain, engine) {
		imports += "\n\t" + engine
	}
	source := strings.ReplaceAll(p.stockMain, "\r\n", "\n")
	source = strings.Replace(source, "\n)\n", imports+"\n)\n", 1)
	end := "\n\t)\n"
	if last := "\n\t\tdropin.Module(),"; strings.Contains(source, last) {
		end = last
	}
	return strings.Replace(source, end, fmt.Sprintf("\n\t\tminigames.Module(%s.New()),%s", p.Name, end), 1)
}

func shellQuote(word string) string {
	if strings.HasPrefix(word, "-") {
		word = "./" + word
	}
	if regexp.MustCompile(`^[\w./:\\-]+$`).MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
