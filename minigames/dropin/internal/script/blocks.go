package script

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/kit"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A block is something to show, as prelude.js describes it. One field is set.
type block struct {
	Line   []span
	Table  [][][]span
	Grid   *grid
	Cards  *cards
	Keypad *keypad
}

type span struct {
	Text  string
	Color label
	Card  bool
}

type grid struct {
	Cells   []cell
	Columns int
	Names   kit.Naming
	Taps    []label
	Pieces  map[string]label
	Legend  [][2]label
	Lit     []label
}

type cell struct {
	Text   label
	Color  label
	Spoken label
}

// UnmarshalJSON takes a cell that is only its text, too.
func (c *cell) UnmarshalJSON(data []byte) error {
	type fields cell
	if data[0] == '{' {
		return json.Unmarshal(data, (*fields)(c))
	}
	return c.Text.UnmarshalJSON(data)
}

// A label is text or a number. Anything else is empty, so that a script can write won && "green".
type label string

// UnmarshalJSON implements [json.Unmarshaler].
func (l *label) UnmarshalJSON(data []byte) error {
	switch first := data[0]; {
	case first == '"' && !slices.Contains(data, '\\'):
		*l = label(data[1 : len(data)-1])
	case first == '"':
		return json.Unmarshal(data, (*string)(l))
	case first == '-' || first >= '0' && first <= '9':
		*l = label(data)
	}
	return nil
}

type cards struct {
	Names, Captions []string
	Lit             []label
	Hand            bool
	Label           label
}

type keypad struct {
	Verb   string
	Length int
	Rows   [][]string
	Known  map[string]label
}

// A drawer makes a doc of blocks, for a viewer who may tap some moves. The zero value's may not.
type drawer struct {
	id    string
	legal []game.Move
	// Any words will do for an open verb, and for every verb of a game whose moves are unlisted.
	open     map[string]bool
	unlisted bool
	// sharing leaves a grid only its colours.
	sharing bool
	// plain leaves out what only a browser shows.
	plain bool
}

func (d drawer) doc(blocks []block) (doc text.Doc) {
	for _, b := range blocks {
		switch {
		case b.Table != nil:
			doc = append(doc, tableOf(b.Table))
		case b.Grid != nil && d.sharing:
			doc = append(doc, d.grid(b.Grid).Share()...)
		case b.Grid != nil && d.plain:
			doc = append(doc, d.grid(b.Grid).Picture())
		case b.Grid != nil:
			doc = append(doc, d.grid(b.Grid).Draw())
		case b.Cards != nil && d.plain:
			doc = append(doc, d.cards(b.Cards).Picture())
		case b.Cards != nil:
			doc = append(doc, d.cards(b.Cards).Draw())
		case b.Keypad != nil:
			doc = append(doc, d.keypad(b.Keypad))
		default:
			doc = append(doc, lineOf(b.Line))
		}
	}
	return doc
}

func lineOf(spans []span) text.Line {
	line := text.Line{}
	for _, s := range spans {
		if s.Card {
			line = append(line, kit.Card{Name: s.Text}.InLine())
		} else if s.Text != "" {
			line = append(line, kit.Color(s.Color).Ink().Str(s.Text))
		}
	}
	return line
}

func tableOf(rows [][][]span) (table text.Table) {
	for _, cells := range rows {
		var row []text.Line
		for _, spans := range cells {
			row = append(row, lineOf(spans))
		}
		table = append(table, row)
	}
	return table
}

// tap returns the command for a move that the script has written, or "" if it cannot be made now.
func (d drawer) tap(written string) string {
	verb, args := text.Cut(written)
	open, known := d.open[verb]
	if _, legal := rules.Meant(d.legal, game.Move{Verb: verb, Args: args}); legal || open || known && d.unlisted {
		return strings.TrimSpace(d.id + " " + verb + " " + args)
	}
	return ""
}

// tapNamed returns the command for the one legal move that names a cell or a card, or "".
func (d drawer) tapNamed(name string) (command string) {
	for _, move := range d.legal {
		switch {
		case name == "" || !strings.EqualFold(move.Args, name):
		case command != "":
			return "" // a tap would not say which was meant
		default:
			command = d.id + " " + move.Verb + " " + move.Args
		}
	}
	return command
}

func (d drawer) grid(g *grid) kit.Grid {
	drawn := kit.Grid{Columns: g.Columns, Naming: g.Names, Cells: make([]kit.Cell, len(g.Cells))}
	for _, key := range g.Legend {
		drawn.Legend = append(drawn.Legend, kit.Key{Color: kit.Color(key[0]), Means: string(key[1])})
	}
	for i, c := range g.Cells {
		color, piece := g.Pieces[string(c.Text)]
		drawn.Cells[i] = kit.Cell{
			Text: string(c.Text), Color: kit.Color(cmp.Or(c.Color, color)), Piece: piece, Spoken: string(c.Spoken),
			Lit: slices.Contains(g.Lit, label(strconv.Itoa(i))),
		}
		if i < len(g.Taps) {
			drawn.Cells[i].Command = d.tap(string(g.Taps[i]))
		} else {
			drawn.Cells[i].Command = d.tapNamed(drawn.NameOf(i))
		}
	}
	return drawn
}

func (d drawer) cards(c *cards) kit.Cards {
	drawn := kit.Cards{Label: string(c.Label), Hand: c.Hand}
	for i, name := range c.Names {
		card := kit.Card{Name: name, Lit: slices.Contains(c.Lit, label(name)), Command: d.tapNamed(name)}
		if i < len(c.Captions) {
			card.Caption = c.Captions[i]
		}
		drawn.Cards = append(drawn.Cards, card)
	}
	return drawn
}

func (d drawer) keypad(k *keypad) text.Keypad {
	pad := text.Keypad{Command: d.id + " " + k.Verb, Length: k.Length}
	for _, keys := range k.Rows {
		var row text.Line
		for _, key := range keys {
			color := cmp.Or(k.Known[key], k.Known[strings.ToLower(key)], k.Known[strings.ToUpper(key)])
			row = append(row, kit.KeyOf(strings.ToUpper(key), kit.Color(color)))
		}
		pad.Rows = append(pad.Rows, row)
	}
	return pad
}
