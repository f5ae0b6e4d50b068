//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

// scriptSite has neither Go nor Node, and holds what "parlor new box.js" writes.
func scriptSite(t *testing.T) *site {
	t.Parallel()
	s := newSite(t).withoutGo()
	has(t, s.ok("new", "box.js"), "parlor dev box.js", `"box start"`, "parlor game check box.js")
	return s
}

// spending is on line 34 of a new script, in play.
const spending = "s.pips -= "

func TestANewScriptPassesTheCheckAndPlays(t *testing.T) {
	s := scriptSite(t)
	s.holdsOnly("box.js", "jsconfig.json", "parlor.d.ts")
	has(t, s.ok("game", "check", "box.js"), "ok: box.js is Box, with the command box")
	s.fails("needs no building", "game", "build", "box.js")

	has(t, s.ok("new", "my games/Crate.JS"), "parlor dev 'my games/Crate.JS'")
	ada := s.serve("--games", "my games").join("Ada")
	has(t, ada.do("crate start"), "Shut all nine tiles")
	has(t, ada.do("crate shut 2"), "You cannot shut now")
	has(t, ada.do("crate roll"), "You roll", "Rolls left: 9")
	has(t, ada.do("crate shut 2"), "Pips to spend")
}

func TestANewScriptOverwritesNothingOfTheAuthors(t *testing.T) {
	s := scriptSite(t)
	for name, want := range map[string]string{
		"x.js": "2 to 16 letters", "my-game.js": "2 to 16 letters", ".js": "2 to 16 letters", "dice": "usage: parlor new NAME.js",
		"say.js": "taken", "nim.js": "taken", "hearts.js": "taken",
	} {
		s.fails(want, "new", name)
	}
	s.holdsOnly("box.js", "jsconfig.json", "parlor.d.ts")
	types := s.read("parlor.d.ts")
	s.write("parlor.d.ts", types[:200])
	lacks(t, s.ok("new", "second.js"), "Your own")
	s.write("box.js", "mine")
	s.write("jsconfig.json", "{}")
	s.fails("left alone", "new", "box.js")
	has(t, s.ok("new", "third.js"), "Your own jsconfig.json is left")
	if s.read("box.js") != "mine" || s.read("jsconfig.json") != "{}" || s.read("parlor.d.ts") != types {
		t.Error("the author's files should be as they were, and the types up to date")
	}
}

func TestCheckSpeaksToAScriptsAuthor(t *testing.T) {
	s := scriptSite(t)
	for _, c := range []struct{ old, changed, want string }{
		{spending, "s.pips = = ", "bad.js:34: Unexpected token =\n"},
		{spending, "s.no.pips = ", "bad.js:34: Cannot "},
		{spending, "(function f() { f(); })(); " + spending, "bad.js:34: it recursed too deeply\n"},
		{spending, `refuse("No."); ` + spending, "bad.js: every move that moves lists must be accepted\n"},
		{"rolled: 0", "rolled: zero", "bad.js:20: ReferenceError: zero is not defined\n"},
		{"unit:", `poster: "x", unit:`, `bad.js: the poster must be the text of an SVG image, but is "x"` + "\n"},
		{`"Box"`, `"` + strings.Repeat("a ", 50) + `"`, "bad.js:9: the game needs a title of up to 80"},
	} {
		s.write("bad.js", strings.Replace(s.read("box.js"), c.old, c.changed, 1))
		_, stderr, code := s.run("", "game", "check", "bad.js")
		if code != 1 || !strings.HasPrefix(stderr, c.want) || strings.Count(stderr, c.want) != 1 {
			t.Errorf("exit %d, and it should begin with %q, once:\n%s", code, c.want, stderr)
		}
	}

	s.write("loud.js", strings.Replace(s.read("box.js"), spending, `console.log("spent", args, s); `+spending, 1))
	_, stderr, code := s.run("", "game", "check", "loud.js")
	if code != 0 || strings.Count(stderr, "loud.js:34: spent ") != 5 || strings.Count(stderr, "\n") != 6 {
		t.Errorf("exit %d, and it should show five lines and count the rest:\n%s", code, stderr)
	}
}

func TestDevFollowsAScript(t *testing.T) {
	s := scriptSite(t)
	s.fails("parlor new", "dev", "absent.js")
	v := s.serve("dev", "box.js")
	ada := v.join("Ada")
	eventually(t, "the game is loaded", func() bool { return strings.Contains(ada.do("box start"), "Pips to spend") })
	ada.do("box roll")
	source := s.read("box.js")
	save := func(old, changed, until string) string { // by rename, as many editors do
		s.write("box.js~", strings.Replace(source, old, changed, 1))
		must(t, os.Rename(s.path("box.js~"), s.path("box.js")))
		got, err := ada.until(until)
		must(t, err)
		return got
	}
	has(t, save(spending, "s.pips = = ", "It was not loaded."), "box.js:34: Unexpected token =")
	has(t, ada.do("box board"), "Rolls left: 9")
	save(spending, `console.log("spending", args); throw new Error("oops"); `+spending, "Loaded Box.")
	has(t, ada.do("box shut 2"), "box.js:34: Error: oops", "nothing has changed")
	save("Rolls left", "Throws to go", "Loaded Box.")
	has(t, ada.do("box board"), "Throws to go: 9")
	v.stop()
	if got, want := v.log.String(), "box.js:34: spending 2\nbox.js:34: Error: oops\n"; got != want {
		t.Errorf("it printed\n%s\nand not just\n%s", got, want)
	}
}

func TestTheGuidesTableGamePlaysAgainstABot(t *testing.T) {
	s := scriptSite(t)
	s.write("sticks.js", find(t, readDoc(t, "scripts.md"), "(?s)```js\n(game\\(.*?)```"))
	has(t, s.ok("game", "check", "sticks.js"), "ok: sticks.js")
	ada := s.serve("--games", ".").join("Ada")
	ada.do("sit sticks sticks=21")
	has(t, ada.do("sticks bot"), "Sticks left: 21.")
}
