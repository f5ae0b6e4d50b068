//go:build unix

package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// authorSite has Go, and a parlor without the race detector, under which compiling
// a guest takes ten times as long. It holds in hilo what "parlor new" writes.
func authorSite(t *testing.T) (s *site, checkout string) {
	if testing.Short() {
		t.Skip("it builds games")
	}
	t.Parallel()
	s = newSite(t)
	checkout, err := filepath.Abs("../..")
	must(t, err)
	goTool(t, ".", "build", "-o", s.path("parlor"), ".")
	s.program, s.env = []string{s.path("parlor")}, []string{"GOPROXY=off", "GOWORK=off"}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if name == "HOME" || name == "XDG_CACHE_HOME" || strings.HasSuffix(name, "CACHE") || name == "GOPATH" {
			s.env = append(s.env, variable)
		}
	}
	s.ok("new", "hilo", "hilo", "--checkout", checkout)
	must(t, os.Mkdir(s.path("games"), 0o700))
	return s, checkout
}

func (s site) withoutGo() *site {
	s.env = []string{"PATH=" + s.path("nowhere")}
	return &s
}

func contents(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // a folder has none
		all[path] = string(content)
		return err
	}))
	return all
}

func TestAStockServerGainsCoinsFromOneFile(t *testing.T) {
	author, checkout := authorSite(t)
	coins := checkout + "/docs/examples/coins"
	before := contents(t, coins)
	has(t, author.ok("game", "build", coins, "-o", "built.wasm"), "Wrote built.wasm")
	if !maps.Equal(before, contents(t, coins)) {
		t.Error("the build changed the game's folder")
	}

	s := author.withoutGo()
	s.fails("needs Go", "game", "build", coins)
	has(t, s.ok("game", "check", "built.wasm"), "ok", "Coins")
	v := s.serve("--games", "games")
	ada := v.join("Ada")
	wasm := s.read("built.wasm")
	s.write("games/coins.wasm", wasm[:len(wasm)/2])
	eventually(t, "half a file is refused", func() bool { return strings.Contains(v.log.String(), "not whole") })
	s.write("games/coins.wasm", wasm)
	eventually(t, "the game is listed", func() bool { return strings.Contains(ada.do("games"), "Coins") })
	ada.do("coins level 1")
	has(t, ada.do("coins weigh 1 1 v 2"), "1: [L](R)")
	v.stop()

	has(t, s.feed("coins board\n", "play", "--games", "games", "--name", "Ada"), "1: [L](R)")
	s.fails("games must be a folder", "play", "--games", "absent")
}

func TestAGamePlaysCompiledInAndAsAFile(t *testing.T) {
	s, checkout := authorSite(t)
	goTool(t, s.path("hilo"), "mod", "edit", "-replace", "github.com/parlor-mud/parlor=../gone") // so that --checkout is needed
	before := contents(t, s.path("hilo"))
	s.ok("game", "build", "hilo", "-o", "games/hilo.wasm", "--checkout", checkout)
	if !maps.Equal(before, contents(t, s.path("hilo"))) {
		t.Error("the build changed the game's folder")
	}
	v := s.serve("--games", "games")
	ada := v.join("Ada")
	ada.do("hilo start")
	ada.do("hilo guess 50")
	answer := find(t, ada.do("hilo giveup")+ada.do("hilo board"), `Answer: (\d+)`)
	v.stop()

	goTool(t, s.path("hilo"), "mod", "edit", "-replace", "github.com/parlor-mud/parlor="+checkout)
	goTool(t, s.path("hilo"), "test", ".")
	goTool(t, s.path("hilo"), "build", "-o", s.path("host"), "./cmd/parlor")
	s.program = []string{s.path("host")}
	v = s.serve()
	has(t, v.join("Ada").do("hilo stats"), "Played: 1")
	v.stop()
	bob := s.serve("--db", "other.db").join("Bob")
	bob.do("hilo start")
	has(t, bob.do("hilo guess "+answer), "Result: won")
}

func TestBuildAndCheckNameTheCause(t *testing.T) {
	s, checkout := authorSite(t)
	s.fails("usage: parlor game build DIR, or parlor game check FILE", "game", "hilo")
	s.fails("no such file", "game", "build", "absent")
	s.fails("no such file", "game", "check", "absent.wasm")
	s.fails("in no Go module", "game", "build", "games")
	s.fails("is a program", "game", "build", "hilo/cmd/parlor", "--checkout", checkout)
	s.fails("has no func New", "game", "build", checkout+"/minigames/game")
	s.fails("left alone", "game", "build", "hilo", "-o", "hilo/hilo.go")
	s.fails("not WebAssembly", "game", "check", "hilo/hilo.go")

	s.write("hilo/hilo.go", strings.NewReplacer(
		"game.Game[int]", "game.Game[puzzle]", "type rules struct{}", "type rules struct{}\ntype puzzle struct{ Tries, secret int }",
		"(int, error) { return 1 + deal.Pick(100)", "(puzzle, error) { return puzzle{7, 1 + deal.Pick(100)}",
		"n int)", "p puzzle)", "secret: n}", "secret: p.secret}").Replace(s.read("hilo/hilo.go")))
	s.ok("game", "build", "hilo", "--checkout", checkout)
	if _, stderr, code := s.run("", "game", "check", "hilo.wasm"); code != 1 || !strings.Contains(stderr, "puzzle.secret is lost") {
		t.Errorf("exit %d:\n%s", code, stderr)
	}
	v := s.serve("dev", "hilo", "--checkout", checkout)
	eventually(t, "dev names the field", func() bool { return strings.Contains(v.log.String(), "puzzle.secret is lost") })
}

func TestCheckAndDevWarnOfATakenIDAndDevNeverSetsAside(t *testing.T) {
	s, checkout := authorSite(t)
	edit := strings.NewReplacer(`"hilo`, `"nim`, "m.last, m.tries =", `if n == 97 { return context.Canceled }; m.last, m.tries =`)
	s.write("hilo/hilo.go", edit.Replace(s.read("hilo/hilo.go")))
	s.ok("game", "build", "hilo", "--checkout", checkout)
	const warning = `would refuse the game's id: the name "nim" is taken`
	if _, stderr, code := s.run("", "game", "check", "hilo.wasm"); code != 0 || !strings.Contains(stderr, warning) {
		t.Errorf("exit %d:\n%s", code, stderr)
	}
	v := s.serve("dev", "hilo", "--checkout", checkout, "--db", "mine.db")
	eventually(t, "dev warns", func() bool { return strings.Contains(v.log.String(), warning) })
	has(t, v.log.String(), "db (mine.db) is ignored")
	ada := v.join("Ada")
	ada.do("nim start")
	for range 8 {
		has(t, ada.do("nim guess 97"), "went wrong")
	}
}

func TestCheckWarnsOfAVerbThatIsACommand(t *testing.T) {
	s, checkout := authorSite(t)
	s.write("hilo/hilo.go", strings.NewReplacer(`"guess"`, `"say"`, "hilo guess", "hilo say").Replace(s.read("hilo/hilo.go")))
	s.ok("game", "build", "hilo", "--checkout", checkout)
	stdout, stderr, code := s.run("", "game", "check", "hilo.wasm")
	if code != 0 {
		t.Fatalf("exit %d:\n%s", code, stderr)
	}
	has(t, stdout, "ok: hilo.wasm")
	has(t, stderr, `warning: the verb "say"`, `players must type "hilo say"`)
}

func TestDevSwapsOnEachSaveAndKeepsItsPlayers(t *testing.T) {
	s, checkout := authorSite(t)
	v := s.serve("dev", "hilo", "--checkout", checkout)
	ada := v.join("Ada")
	eventually(t, "the game is built", func() bool { return strings.Contains(ada.do("hilo start"), "Guesses used") })
	ada.do("hilo guess 50")
	source := s.read("hilo/hilo.go")
	save := func(source, until string) string {
		s.write("hilo/hilo.go", source)
		got, err := ada.until(until)
		must(t, err)
		_, err = ada.until("> ")
		must(t, err)
		return got
	}
	has(t, save(source+"var _ = missing\n", "The build failed."), "hilo.go:61", "undefined: missing")
	has(t, ada.do("hilo board"), "Guesses used: 1")
	edit := strings.NewReplacer("Guesses used", "Tries spent", "m.last, m.tries =", `println("trying", n); m.last, m.tries =`)
	save(edit.Replace(source), "Built Hilo.")
	has(t, ada.do("hilo board"), "Tries spent: 1")
	v.stop()
	has(t, v.log.String(), "trying 50")
	if _, err := os.Stat(find(t, v.welcome, `Database +(\S+)`)); err == nil {
		t.Error("the database was kept")
	}
	s.holdsOnly("games", "hilo", "parlor")
}

func TestAGoGuestCollectsItsGarbage(t *testing.T) {
	s, checkout := authorSite(t)
	s.write("hilo/hilo.go", strings.Replace(s.read("hilo/hilo.go"), "m.last, m.tries =", "churn(); m.last, m.tries =", 1)+`
var kept [1 << 14]*[32]*int

func churn() {
	for i := range 1 << 20 { // 256 MiB in all
		kept[i%len(kept)] = new([32]*int)
	}
}
`)
	s.ok("game", "build", "hilo", "-o", "games/hilo.wasm", "--checkout", checkout)
	s.write("slow.toml", "[limits]\ngame_time = \"80s\"\n")
	has(t, s.feed("hilo start\nhilo guess 50\n", "play", "--games", "games", "--config", "slow.toml"), "Guesses used: 1")
}
