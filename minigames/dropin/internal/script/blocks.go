package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/kit"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A block is something to show, before it is known who may tap what. One field is set, or none for a blank line.
type block struct {
	line   []span
	table  [][][]span
	grid   *grid
	cards  *kit.Cards
	keypad *keypad
}

func (b *block) isLine() bool {
	return b.table == nil && b.grid == nil && b.cards == nil && b.keypad == nil
}

type span struct {
	text  string
	color kit.Color
	card  bool
}

type grid struct {
	kit.Grid
	taps []string // a move for each cell, if the script gives them
}

type keypad struct {
	verb   string
	length int
	rows   [][]string
	known  map[string]kit.Color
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
		case b.table != nil:
			doc = append(doc, tableOf(b.table))
		case b.grid != nil && d.sharing:
			doc = append(doc, d.grid(b.grid).Share()...)
		case b.grid != nil && d.plain:
			doc = append(doc, d.grid(b.grid).Picture())
		case b.grid != nil:
			doc = append(doc, d.grid(b.grid).Draw())
		case b.cards != nil && d.plain:
			doc = append(doc, d.cards(b.cards).Picture())
		case b.cards != nil:
			doc = append(doc, d.cards(b.cards).Draw())
		case b.keypad != nil:
			doc = append(doc, d.keypad(b.keypad))
		default:
			doc = append(doc, lineOf(b.line))
		}
	}
	return doc
}

func lineOf(spans []span) text.Line {
	line := text.Line{}
	for _, s := range spans {
		if s.card {
			line = append(line, kit.Card{Name: s.text}.InLine())
		} else if s.text != "" {
			line = append(line, s.color.Ink().Str(s.text))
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
	drawn := g.Grid
	if len(d.legal) == 0 && len(d.open) == 0 {
		return drawn
	}
	drawn.Cells = slices.Clone(g.Cells)
	for i := range drawn.Cells {
		if g.taps != nil {
			drawn.Cells[i].Command = d.tap(g.taps[i])
		} else {
			drawn.Cells[i].Command = d.tapNamed(drawn.NameOf(i))
		}
	}
	return drawn
}

func (d drawer) cards(c *kit.Cards) kit.Cards {
	drawn := *c
	drawn.Cards = slices.Clone(c.Cards)
	for i, card := range drawn.Cards {
		drawn.Cards[i].Command = d.tapNamed(card.Name)
	}
	return drawn
}

func (d drawer) keypad(k *keypad) text.Keypad {
	pad := text.Keypad{Command: d.id + " " + k.verb, Length: k.length}
	for _, keys := range k.rows {
		var row text.Line
		for _, key := range keys {
			color := cmp.Or(k.known[key], k.known[strings.ToLower(key)], k.known[strings.ToUpper(key)])
			row = append(row, kit.KeyOf(strings.ToUpper(key), color))
		}
		pad.Rows = append(pad.Rows, row)
	}
	return pad
}
