package docs

import (
	"regexp"
	"strings"
	"testing"
)

// The graph of architecture.md. The first row that matches a package says what
// it may import of the project, beyond its own folder's packages, which the group names.
var layers = []struct{ from, to string }{
	{`(persist)`, ``},
	{`(mud/text)`, ``},
	{`(mud/mudtest)`, `persist|mud|mud/telnet`},
	{`(mud/telnet|mud/web)`, `mud|mud/text`},
	{`mud()`, `persist|mud/text|mud/internal/.*`},
	{`(behaviors)`, `mud|mud/text`},
	{`(minigames/game)`, `mud/text`},
	{`(minigames/internal/[a-z]+)`, `mud/text|minigames/game`},
	{`(minigames/gametest)`, `mud|mud/text|minigames/game|minigames/internal/rules`},
	{`(minigames/[a-z]+)`, `mud/text|minigames/game|minigames/internal/grid`},
	{`minigames()`, `persist|mud|mud/text|behaviors|minigames/game|minigames/internal/rules`},
	{`(minimystery)`, `mud|mud/text|minigames|minigames/game`},
	{`(cmd/parlor|cmd/mudload)`, `.*`},
	{`(cmd)`, `persist|mud|mud/text`},
	{`(docs)`, ``},
}

func TestImportsRunOneWay(t *testing.T) {
	listing := goTool(t, "..", nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(listing) {
		paths := strings.Fields(line)
		from := strings.TrimPrefix(paths[0], module+"/")
		allowed := allowedTo(t, from)
		for _, path := range paths[1:] {
			to, ours := strings.CutPrefix(path, module+"/")
			thirdParty := !ours && strings.Contains(strings.Split(path, "/")[0], ".")
			if ours && !allowed.MatchString(to) || thirdParty && (from == "mud/text" || from == "minigames/game") {
				t.Errorf("%s must not import %s", from, to)
			}
		}
	}
}

func allowedTo(t *testing.T, from string) *regexp.Regexp {
	for _, layer := range layers {
		if match := regexp.MustCompile(`^` + layer.from + `(/.*)?$`).FindStringSubmatch(from); match != nil {
			return regexp.MustCompile(`^(` + layer.to + `|` + match[1] + `(/.*)?)$`)
		}
	}
	t.Fatalf("%s has no place in the graph", from)
	return nil
}

// Neither bbolt nor termenv builds for WebAssembly. That games do keeps a sandbox possible.
func TestGamesBuildForWebAssembly(t *testing.T) {
	goTool(t, "..", []string{"GOOS=wasip1", "GOARCH=wasm"}, "build", "./minigames/game", "./minigames/whatevle")
}
