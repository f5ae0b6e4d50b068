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
	{`(mud/private/address)`, ``},
	{`(mud/private/textfile)`, `mud/text`},
	{`(mud/mudtest)`, `persist|mud|mud/telnet`},
	{`(mud/internal/doorway)`, `mud|mud/private/address`},
	{`(mud/internal/grapheme)`, ``},
	{`(mud/private/tty)`, `mud|mud/private/textfile|mud/internal/(doorway|grapheme)`},
	{`(mud/private)`, ``},
	{`(mud/telnet|mud/ssh|mud/web)`, `persist|mud|mud/text|mud/private/.*|mud/internal/(doorway|grapheme)`},
	{`mud()`, `persist|mud/text|mud/private/address|mud/internal/(grapheme|password|render)`},
	{`(behaviors/internal)`, `mud|mud/text|mud/private/textfile`},
	{`(behaviors/rooms)`, `mud|mud/text|behaviors/internal/.*`},
	{`(behaviors/(?:clock|notices))`, `mud|mud/text|behaviors/(internal/.*|rooms)`},
	{`(behaviors/talk)`, `mud|mud/text|behaviors/(internal/.*|rooms|notices)`},
	{`(behaviors/(?:finger|moderation))`, `mud|mud/text|mud/private/address|behaviors/(internal/.*|rooms|notices|talk)`},
	{`(behaviors/things)`, `mud|mud/text|behaviors/(internal/.*|rooms|clock|talk)`},
	{`(behaviors/club)`, `mud|mud/text|mud/private/address|behaviors|behaviors/internal/.*`},
	{`(behaviors/look)`, `mud|mud/text|behaviors/(internal/.*|rooms|talk|things)`},
	{`(behaviors/building)`, `persist|mud|mud/text|behaviors/(internal/.*|rooms|things)`},
	{`(behaviors)`, `mud|mud/text`},
	{`(minigames/game)`, `mud/text`},
	{`(minigames/internal/(?:grid|kit|links|calendar))`, `mud/text|minigames/game`},
	{`(minigames/internal/rules)`, `mud/text|minigames/game|minigames/internal/links`},
	{`(minigames/internal/conform)`, `mud|mud/text|minigames/game|minigames/internal/(links|rules)`},
	{`(minigames/internal/screen)`, `mud|mud/text|minigames/game|minigames/internal/(match|seating|calendar|rules)`},
	{`(minigames/internal/(?:table|cardroom|verbs|lobby|season))`,
		`persist|mud|mud/text|behaviors|behaviors/club|minigames/game|minigames/internal/.*`},
	{`(minigames/internal/[a-z]+)`, `persist|mud|mud/text|minigames/game|minigames/internal/.*`},
	{`(minigames/gametest)`, `mud/text|minigames/game|minigames/internal/conform`},
	{`(minigames/dropin/internal/guest)`, `mud/text|minigames/game|minigames/internal/rules`},
	{`(minigames/dropin)`, `mud|mud/text|mud/private/textfile|minigames|minigames/game|minigames/internal/(conform|kit|links|rules)`},
	{`(minigames/scripts)`, `mud|minigames|minigames/dropin`},
	{`(minigames/lasertag)`, `mud|mud/text|behaviors`},
	{`(minigames/[a-z]+)`, `mud/text|minigames/game|minigames/internal/grid`},
	{`minigames()`, `mud|behaviors|behaviors/club|minigames/game|minigames/internal/.*`},
	{`(minimystery)`, `mud|mud/text|minigames|minigames/game`},
	{`(cmd/parlor|cmd/mudload)`, `.*`},
	{`(cmd)`, `persist|mud|mud/text|mud/private/(textfile|tty)|behaviors|behaviors/club|minigames|minigames/dropin|minigames/scripts`},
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

// Neither bbolt nor termenv builds for WebAssembly, so a game that imports them cannot be dropped in.
func TestGamesBuildForWebAssembly(t *testing.T) {
	goTool(t, "..", []string{"GOOS=wasip1", "GOARCH=wasm"}, "build", "./minigames/whatevle", "./minigames/pinning", "./minigames/werewolf")
}
