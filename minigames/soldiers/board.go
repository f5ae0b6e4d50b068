package soldiers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

// margin is as wide as a cell, and as the row numbers.
const margin = "   "

// A mark is how one kind of cell is drawn, and what the legend calls it.
type mark struct {
	cells  field.Set
	span   text.Span
	legend string
}

// marks lists the kinds of cell. The first that holds a cell draws it.
func (m *match) marks() []mark {
	tile := func(role text.Role, glyph, plain string) text.Span {
		return text.Span{Text: glyph, Plain: plain, Role: role}
	}
	var landed, jumped, started field.Set
	if n := len(m.jumps); m.won() {
		started = m.army
	} else if n > 0 {
		landed, jumped = landed.With(m.jumps[n-1].To), jumped.With(m.jumps[n-1].Over())
	}
	return []mark{
		{m.now.Common(m.Flags), tile(text.TileGood, "★", "(*)"), "flag taken"},
		{started, tile(text.TileCool, "○", "( )"), "army as placed"},
		{landed, tile(text.Tile, "◉", "[O]"), "landed"},
		{m.now, tile(text.TileCool, "●", "(O)"), "soldier"},
		{jumped, tile(text.TileFaint, "×", " x "), "jumped"},
		{m.Flags, tile(text.TileNear, "⚑", " * "), "flag"},
		{m.Rocks, text.Faint.Str("###"), "rock"},
		{m.Open, tile(text.TileFaint, "·", " . "), ""},
	}
}

func (m *match) picture() text.Picture {
	pic := text.Picture{Spoken: m.spoken()}
	marks := m.marks()
	for row := m.Height - 1; row >= 0; row-- {
		if row == m.Line-1 {
			pic.Rows = append(pic.Rows, text.Line{text.Str(margin), text.Title.Str(strings.Repeat("═", 3*m.Width))})
		}
		line := text.Line{text.Faint.Strf("%2d ", row+1)}
		for column := range m.Width {
			line = append(line, draw(marks, field.At(column, row)))
		}
		pic.Rows = append(pic.Rows, line)
	}
	letters := margin
	for column := range m.Width {
		letters += fmt.Sprintf(" %c ", 'a'+column)
	}
	pic.Rows = append(pic.Rows, text.Line{text.Faint.Str(strings.TrimRight(letters, " "))})
	// The key goes beside the board if there is room, and otherwise under it.
	key := legend(marks)
	pic.Narrow = slices.Clone(pic.Rows)
	for pair := range slices.Chunk(key, 2) {
		pic.Narrow = append(pic.Narrow, slices.Concat(pair...))
	}
	for i, entry := range key[:min(len(key), len(pic.Rows)-1)] {
		pic.Rows[i] = slices.Concat(pic.Rows[i], entry)
	}
	return pic
}

func draw(marks []mark, c field.Cell) text.Span {
	for _, k := range marks {
		if k.cells.Has(c) {
			return k.span
		}
	}
	return text.Str(margin)
}

// legend explains just the marks that are on show.
func legend(marks []mark) []text.Line {
	var entries []text.Line
	var drawn field.Set
	for _, k := range marks {
		if k.legend != "" && !k.cells.Within(drawn) {
			entries = append(entries, text.Line{text.Str(margin), k.span, text.Faint.Str(" " + k.legend)})
		}
		drawn = drawn.Union(k.cells)
	}
	return entries
}

// click returns what clicking a cell does. While placing, the camp's cells come
// and go; otherwise a click makes the only jump that starts or lands there.
func (m *match) click(c field.Cell, legal []field.Jump) string {
	if len(m.jumps) == 0 && m.Camp.Has(c) {
		if m.now.Has(c) {
			return "soldiers remove " + c.String()
		}
		return "soldiers place " + c.String()
	}
	ways := slices.DeleteFunc(slices.Clone(legal), func(jump field.Jump) bool { return jump.From != c && jump.To != c })
	if len(ways) == 1 {
		return jumpCommand(ways[0])
	}
	return ""
}

func (m *match) spoken() []string {
	sentences := []string{
		fmt.Sprintf("Columns a to %c, rows 1 to %d, counting up. Rows 1 to %d are behind the line.", 'a'+m.Width-1, m.Height, m.Line),
	}
	list := func(heading string, cells field.Set) {
		if cells.Len() > 0 {
			sentences = append(sentences, heading+": "+sayCells(cells)+".")
		}
	}
	var missing field.Set
	for i := range m.Width * m.Height {
		missing = missing.With(field.At(i%m.Width, i/m.Width))
	}
	list("Flags", m.Flags)
	list("Rocks", m.Rocks)
	list("Off the field", missing.Minus(m.Open).Minus(m.Rocks))
	list("Soldiers", m.now)
	if m.won() {
		list("Army as placed", m.army)
	}
	return sentences
}
