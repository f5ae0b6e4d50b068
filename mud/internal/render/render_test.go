package render_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud/internal/render"
	"github.com/parlor-mud/parlor/mud/text"
)

func draw(screen render.Screen, blocks ...text.Block) string {
	return strings.ReplaceAll(string(render.Draw(nil, blocks, screen)), "\r\n", "\n")
}

func TestOneDocForEachViewer(t *testing.T) {
	doc := text.Doc{
		text.Line{{Text: "✔", Plain: "ok", Spoken: "right", Role: text.Good}, text.Str(" café")},
		text.Picture{
			Rows:   []text.Line{{{Text: "A", Plain: "[A]", Role: text.TileGood}}},
			Legend: text.Linef("key"), Spoken: []string{"A is in place."},
		},
		text.Data{Name: "Not.Shown", JSON: []byte("{}")},
	}
	for name, c := range map[string]struct {
		screen render.Screen
		want   string
	}{
		"plain":   {render.Screen{}, "ok cafe\n[A]\nkey\n"},
		"unicode": {render.Screen{Unicode: true}, "ok café\n[A]\nkey\n"},
		"16":      {render.Screen{Colors: 16}, "\x1b[1;32mok\x1b[0m cafe\n\x1b[30;42m[A]\x1b[0m\nkey\n"},
		"256":     {render.Screen{Colors: 256, Unicode: true}, "\x1b[1;38;5;71m✔\x1b[0m café\n\x1b[38;5;16;48;5;71m[A]\x1b[0m\nkey\n"},
		"true": {
			render.Screen{Colors: 1 << 24},
			"\x1b[1;38;2;95;175;95mok\x1b[0m cafe\n\x1b[38;2;0;0;0;48;2;95;175;95m[A]\x1b[0m\nkey\n",
		},
		"contrast": {render.Screen{Colors: 16, Contrast: true}, "\x1b[1;36mok\x1b[0m cafe\n\x1b[30;46m[A]\x1b[0m\nkey\n"},
		"spoken":   {render.Screen{Colors: 256, Spoken: true}, "right cafe\nA is in place.\n"},
	} {
		c.screen.Width = 80
		if got := draw(c.screen, doc...); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestGreysAt256Colours(t *testing.T) {
	for role, want := range map[text.Role]string{
		text.Faint: "38;5;245", text.Tile: "38;5;16;48;5;252", text.TileFaint: "38;5;252;48;5;238",
	} {
		if got := draw(render.Screen{Colors: 256, Width: 80}, text.Line{role.Str("x")}); got != "\x1b["+want+"mx\x1b[0m\n" {
			t.Errorf("role %d: got %q, want %s", role, got, want)
		}
	}
}

func TestLayout(t *testing.T) {
	table := text.Table{{text.Linef("a"), text.Linef("one two")}, {text.Linef("bcd"), text.Linef("three")}}
	picture := text.Picture{Rows: []text.Line{text.Linef("+ + + + + +")}, Narrow: []text.Line{text.Linef("++++++")}}
	for _, c := range []struct {
		width int
		block text.Block
		want  string
	}{
		{10, text.Linef("one two three four"), "one two\nthree four\n"},
		{10, text.Linef("  one two three"), "  one two\n  three\n"},
		{10, text.Linef("abcdefghijklm n"), "abcdefghij\nklm n\n"},
		{10, text.Linef("日本語日本語"), "日本語日本\n語\n"},
		{5, text.Linef("🇫🇷🇩🇪👩\u200d💻❤\ufe0fe\u0301x"), "🇫🇷🇩🇪\n👩\u200d💻❤\ufe0fe\u0301\nx\n"},
		{10, text.Linef("one two  \u0301three"), "one two\n \u0301three\n"},
		{10, text.Line{text.Str("Type "), text.Cmd("go on it"), text.Str(".")}, "Type\ngo on it.\n"},
		{10, text.Line{text.Str("Al: "), text.Quote.Str("x       Bo: hi")}, "Al: x\n  Bo: hi\n"},
		{10, text.Line{text.Str("Try: "), text.Cmd("go on and on and on")}, "Try: go on and on and on\n"},
		{10, text.Line{text.Example("go on and on")}, "go on and on\n"},
		{10, text.Line{text.Str("Usage: "), text.Usage("go", "ON AND ON")}, "Usage: go\nON AND ON\n"},
		{10, text.Line{text.Str("You could try "), text.Cmd("go on")}, "You could\ntry go on\n"},
		{14, table, "  a    one two\n  bcd  three\n"},
		{13, table, "  a\n    one two\n  bcd\n    three\n"},
		{11, picture, "+ + + + + +\n"},
		{10, picture, "++++++\n"},
		{20, text.Slider{Label: "Frame", Value: 2, Max: 5}, "Frame 2 of 5\n"},
		{20, text.Clip{text.Line{}, text.Linef("x")}, "\nx\n"},
	} {
		if got := draw(render.Screen{Width: c.width, Unicode: true}, c.block); got != c.want {
			t.Errorf("%v at %d: got %q, want %q", c.block, c.width, got, c.want)
		}
	}
	if got := draw(render.Screen{Width: 80, Spoken: true}, table); got != "a, one two\nbcd, three\n" {
		t.Errorf("spoken table: %q", got)
	}
}

var colour = regexp.MustCompile(`\x1b\[[0-9;]+m`)

func FuzzDraw(f *testing.F) {
	for i, s := range []string{
		"", "hello there", "\x1b[2J\x1b]0;x\x07", "\xff\xfb\x01", "a\u202eb\u009b", "one\r\nBob says", strings.Repeat("👩‍💻é\u0301日 ", 40),
		strings.Repeat("x", 200), strings.Repeat(" ", 200) + "y",
	} {
		f.Add(s, "second "+s, uint8(i*37), uint8(i))
	}
	f.Fuzz(func(t *testing.T, a, b string, width, flags uint8) {
		screen := render.Screen{Width: 20 + int(width), Colors: 256 * int(flags&1), Unicode: flags&2 != 0, Spoken: flags&4 != 0}
		line := text.Line{
			text.Name.Str(a), text.Str(" "), text.Quote.Str(b), text.Str(" "), text.Code.Str(a), text.Str(" "), text.TileGood.Str(b),
		}
		out := string(render.Draw(nil, text.Doc{
			line, text.Table{{line, line}, {text.Linef("%s", a), nil, text.Linef("%s", b)}, nil},
			text.Picture{Rows: []text.Line{line}, Legend: line, Spoken: []string{a}},
		}, screen))
		for row := range strings.SplitSeq(strings.TrimSuffix(out, "\r\n"), "\r\n") {
			if codes := colour.FindAllString(row, -1); len(codes) > 0 && (screen.Colors == 0 || codes[len(codes)-1] != "\x1b[0m") {
				t.Fatalf("unwanted or unclosed colour in %q", row)
			}
			bare := colour.ReplaceAllString(row, "")
			if !utf8.ValidString(bare) || strings.ContainsFunc(bare, func(r rune) bool {
				return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r > '~' && !screen.Unicode
			}) {
				t.Fatalf("unsafe character in %q", row)
			}
			if uniseg.StringWidth(bare) > screen.Width {
				t.Fatalf("%q is wider than %d", bare, screen.Width)
			}
		}
	})
}
