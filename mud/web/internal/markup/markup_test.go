package markup_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

func TestDraw(t *testing.T) {
	full := mud.Terminal{Colors: 256, Unicode: true}
	mono := mud.Terminal{Unicode: true}
	spoken := mud.Terminal{Colors: 256, Unicode: true, ScreenReader: true}
	tile := text.Span{Text: "A", Plain: "[A]", Spoken: "A in place", Role: text.TileGood}
	square := text.Span{Text: "🟩", Plain: "#"}
	pipe := text.Span{Text: "|", Command: "close ab"}
	board := text.Picture{Rows: []text.Line{{pipe, pipe, text.Str("é")}, {pipe}}, Spoken: []string{"One pipe."}}
	twoForms := text.Picture{Rows: []text.Line{text.Linef("%60s", "wide!")}, Narrow: []text.Line{text.Linef("thin!")}}
	for name, c := range map[string]struct {
		block        text.Block
		viewer       mud.Terminal
		want, absent string
	}{
		"command": {text.Line{text.Usage("say", "TEXT")}, full, `data-command="say ">say TEXT</button>`, ""},
		"quote": {
			text.Line{{Text: "<b>\x1b\u202e", Role: text.Quote, Command: "quit"}}, full,
			`<p class="said"><bdi class="quote">&lt;b&gt;</bdi>`, "quit",
		},
		"quote on a board": {text.Picture{Rows: []text.Line{{{Text: "x", Role: text.Quote, Command: "quit"}}}}, full, ">x<", "quit"},
		"indent":           {text.Linef("  a  b"), full, `<p class="in2">a  b</p>`, ""},
		"tile": {
			text.Line{tile}, full, `class="tile t-good w3" aria-hidden="true">A</span><span class="unseen">A in place`, "[A]",
		},
		"tile without colour": {text.Line{tile}, mono, `>A</span>`, "[A]"},
		"tile in ASCII":       {text.Line{tile}, mud.Terminal{Colors: 16}, `>[A]</span>`, ""},
		"tile spoken":         {text.Line{tile}, spoken, "<p>A in place</p>", ""},
		"mark without colour": {text.Line{square}, mono, "<p>#</p>", ""},
		"neighbours": {
			board, full, `aria-label="close ab"><span aria-hidden="true">||</span></button><span aria-hidden="true"><i>é</i></span>`, "",
		},
		"tall piece":     {board, full, `tabindex="-1" aria-hidden="true"><span aria-hidden="true">|</span>`, ""},
		"sentences":      {board, full, `<div class="unseen"><p>One pipe.</p>`, ""},
		"board spoken":   {board, spoken, `<p>One pipe.</p><div class="picture">`, "unseen"},
		"drawing spoken": {twoForms, spoken, "", "!"},
		"two forms":      {twoForms, full, `wide!</div></div><div class="rows narrow" data-columns="5"`, ""},
		"chosen width":   {twoForms, mud.Terminal{Width: 50}, "thin!", "wide!"},
		"clip":           {text.Clip{text.Linef(`"Won"`), text.Line{square, tile}}, full, "data-copy=\"&#34;Won&#34;\n🟩[A]\"", ""},
		"slider": {
			text.Slider{Label: "Frame", Value: 2, Max: 5, Command: "go "}, full,
			`max="5" value="2" aria-label="Frame" data-prefix="go "`, "",
		},
	} {
		got := markup.Draw(text.Doc{c.block}, c.viewer)
		if !strings.Contains(got, c.want) || c.absent != "" && strings.Contains(got, c.absent) {
			t.Errorf("%s: got %s\nwant %s without %q", name, got, c.want, c.absent)
		}
	}
}

// Whatever its strings hold, a Doc becomes well-formed markup of known parts.
func TestNoStringBecomesMarkup(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"<script>", "</p>", `" onclick="x`, "'", "&", "&lt;", " ", "a", "│", "界", "\u0301", "\n", "\x00", "\xff", "\u202e",
	})
	str := rapid.Map(rapid.SliceOfN(pieces, 0, 5), func(s []string) string { return strings.Join(s, "") })
	span := rapid.Custom(func(t *rapid.T) text.Span {
		return text.Span{
			Text: str.Draw(t, "text"), Plain: str.Draw(t, "plain"), Spoken: str.Draw(t, "spoken"),
			Command: str.Draw(t, "command"), Role: text.Role(rapid.Uint8Range(0, 40).Draw(t, "role")),
		}
	})
	lines := rapid.SliceOfN(rapid.Map(rapid.SliceOfN(span, 0, 4), func(s []text.Span) text.Line { return s }), 1, 3)
	known := strings.Fields("p div span bdi i button input table tr td " +
		"class type role tabindex min max value aria-label aria-hidden data-command data-columns data-prefix data-copy")

	draw := rapid.Custom(func(t *rapid.T) string {
		l, s := lines.Draw(t, "lines"), str.Draw(t, "string")
		doc := text.Doc{l[0], text.Table{l, nil}, text.Slider{Label: s, Command: s},
			text.Picture{Rows: l, Narrow: l[1:], Legend: l[0], Spoken: []string{s}}}
		return markup.Draw(append(doc, text.Clip(doc)), rapid.Make[mud.Terminal]().Draw(t, "viewer"))
	})
	for seed := range 500 {
		drawn := draw.Example(seed)
		if strings.Contains(drawn, "\u202e") {
			t.Fatalf("a direction override in %q", drawn)
		}
		parser := xml.NewDecoder(strings.NewReader(drawn))
		parser.AutoClose = []string{"input"}
		parser.Strict = false // for <input>, which has no end tag
		for {
			token, err := parser.Token()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%v in %q", err, drawn)
			}
			if element, ok := token.(xml.StartElement); ok {
				for _, part := range append(element.Attr, xml.Attr{Name: element.Name}) {
					if !slices.Contains(known, part.Name.Local) {
						t.Fatalf("%q in %q", part.Name.Local, drawn)
					}
				}
			}
		}
	}
}
