package tty_test

import (
	"strings"
	"testing"
)

const (
	coder   = "👩\u200d💻"
	france  = "🇫🇷"
	germany = "🇩🇪"
	heart   = "❤\ufe0f"
	cutWord = "\x17"
)

// clusters have several runes each, and take so many columns.
func clusters() map[string]int {
	return map[string]int{
		coder: 2, france: 2, heart: 2, "👍🏽": 2, "👨\u200d👩\u200d👧\u200d👦": 2, "\u1112\u1161\u11ab": 2,
		"e\u0301": 1, "⌚\ufe0e": 1, "z" + strings.Repeat("\u0301", 20): 1,
	}
}

// typeSlowly sends one rune at a time, so that the screen shows every step.
func (d *terminal) typeSlowly(keys string) {
	d.t.Helper()
	for _, r := range keys {
		d.want(string(r))
	}
}

// wantTyped checks the line that keys make, on the screen and once entered. In want, | is the cursor.
func wantTyped(t *testing.T, keys, want string) {
	t.Helper()
	d := newTerminal(t, 80)
	d.typeSlowly(keys)
	d.shows("> " + want)
	d.want("\r", strings.Replace(want, "|", "", 1))
}

func TestKeysTakeAClusterWhole(t *testing.T) {
	for c := range clusters() {
		for keys, want := range map[string]string{
			"a" + c + rub:                        "a|",
			c + c + rub:                          c + "|",
			"a" + c + "b" + left + left:          "a|" + c + "b",
			c + c + home + right + "x":           c + "x|" + c,
			c + c + "b" + home + del:             "|" + c + "b",
			"a " + c + c + " " + cutWord:         "a |",
			c + " " + c + home + "\x1bf":         c + "| " + c,
			"a" + c + left + c + "b" + end + "c": "a" + c + "b" + c + "c|",
		} {
			wantTyped(t, keys, want)
		}
	}
}

func TestAClusterWrapsWhole(t *testing.T) {
	for c, width := range clusters() {
		d := newTerminal(t, 8)
		d.typeSlowly("abcde" + c + "f")
		if width == 2 {
			d.shows("> abcde\n" + c + "f|")
		} else {
			d.shows("> abcde" + c + "\nf|")
		}
		d.want(rub + rub)
		d.shows("> abcde|")
		d.typeSlowly(c + home + del + del)
		d.shows("> |cde" + c)
	}
}

func TestClustersThatFormInTheMiddleOfALine(t *testing.T) {
	for keys, want := range map[string]string{
		germany + home + france:                    france + "|" + germany,
		"👩💻" + left + "\u200d":                     coder + "|",
		"👩💻" + left + "\u200d" + rub:               "|",
		"a👩\u200dx💻" + left + rub + "b":            "a" + coder + "b|",
		"🇫x🇷!" + home + right + del + rub:          "|!",
		"🇫 x🇷" + left + cutWord + rub + left + "a": "a|" + france,
		"a \u0301b" + cutWord:                      "|",
	} {
		wantTyped(t, keys, want)
	}
}

func TestHistoryReplacesClustersWhole(t *testing.T) {
	d := newTerminal(t, 80)
	d.want("a"+france+"\ra🇫🇮\r", "a"+france, "a🇫🇮")
	d.typeSlowly(up + up)
	d.shows("> a" + france + "\n> a🇫🇮\n> a" + france + "|")
	d.want(rub+"\r", "a")
}

func TestATerminalWithOtherWidthsKeepsItsCursor(t *testing.T) {
	for c := range clusters() {
		d, fresh := newTerminal(t, 80), newTerminal(t, 80)
		d.screen.byRune, fresh.screen.byRune = true, true
		d.typeSlowly("a" + c + "b" + c + c + rub + left + left + rub + c + end)
		fresh.want("a" + c + "b" + c)
		d.shows(fresh.screen.String())
	}
}
