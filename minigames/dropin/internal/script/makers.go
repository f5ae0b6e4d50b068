package script

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/internal/kit"
)

// These are the globals that make something to show. minigames/scripts/parlor.d.ts describes them.

func (m *machine) makers() map[string]func(goja.FunctionCall) block {
	return map[string]func(goja.FunctionCall) block{
		"line": m.line, "color": m.color, "face": m.face, "table": m.table, "keypad": m.keypad, "grid": m.grid,
		"cards": func(call goja.FunctionCall) block { return m.cards("cards", call) },
		"hand":  func(call goja.FunctionCall) block { return m.cards("hand", call) },
	}
}

func (m *machine) line(call goja.FunctionCall) block { return block{line: m.spans(call.Arguments...)} }

func (m *machine) color(call goja.FunctionCall) block {
	color, line := m.checkColor(call.Argument(0)), m.spans(call.Argument(1))
	for i := range line {
		line[i] = span{text: line[i].text, color: color}
	}
	return block{line: line}
}

func (m *machine) face(call goja.FunctionCall) (b block) {
	for i, card := range flat(call.Argument(0)) {
		if i > 0 {
			b.line = append(b.line, span{text: ", "})
		}
		b.line = append(b.line, span{text: m.checkCard(card), card: true})
	}
	return b
}

func (m *machine) table(call goja.FunctionCall) block {
	rows := [][][]span{}
	for _, cells := range m.items("table", call.Argument(0)) {
		var row [][]span
		for _, cell := range m.items("a table's row", cells) {
			row = append(row, m.spans(cell))
		}
		rows = append(rows, row)
	}
	return block{table: rows}
}

func (m *machine) cards(what string, call goja.FunctionCall) block {
	options := m.only(what, call.Argument(1), "label", "captions", "lit")
	lit, captions := labels(flat(property(options, "lit"))), flat(property(options, "captions"))
	row := &kit.Cards{Label: label(property(options, "label")), Hand: what == "hand"}
	for i, v := range m.items(what, call.Argument(0)) {
		var card kit.Card
		if label(v) == "?" {
			card.Name = "?"
		} else if v.ToBoolean() {
			card.Name = m.checkCard(v)
		}
		if i < len(captions) {
			card.Caption = m.plainText(captions[i])
		}
		card.Lit = card.Name != "" && slices.Contains(lit, card.Name)
		row.Cards = append(row.Cards, card)
	}
	return block{cards: row}
}

func (m *machine) keypad(call goja.FunctionCall) block {
	length, ok := whole(call.Argument(1))
	if !ok {
		m.throw("keypad needs the length of a word as a whole number, and was given %s", m.describe(call.Argument(1)))
	}
	pad := &keypad{verb: label(call.Argument(0)), length: length, known: m.colors(call.Argument(3))}
	for _, keys := range m.items("keypad", call.Argument(2)) {
		if goja.IsString(keys) {
			pad.rows = append(pad.rows, strings.Split(keys.String(), ""))
		} else {
			pad.rows = append(pad.rows, labels(m.items("a keypad's row", keys)))
		}
	}
	return block{keypad: pad}
}

func (m *machine) grid(call goja.FunctionCall) block {
	squares := m.items("grid", call.Argument(0))
	options := m.only("grid", call.Argument(1), "columns", "names", "tap", "pieces", "legend", "lit")
	g := &grid{Grid: kit.Grid{Columns: m.columns(squares, property(options, "columns"))}}
	if names := property(options, "names"); names.ToBoolean() {
		g.Naming = kit.Naming(label(names))
		if !g.Naming.Known() {
			m.throw(`a grid's names are "numbers", "columns" or "chess"`)
		}
	}
	if legend := property(options, "legend"); !goja.IsUndefined(legend) {
		means := legend.ToObject(m.vm)
		for _, color := range means.Keys() {
			g.Legend = append(g.Legend, kit.Key{Color: m.checkColor(m.vm.ToValue(color)), Means: label(property(means, color))})
		}
	}
	g.Cells = m.cells(flat(squares...), m.colors(property(options, "pieces")))
	for _, lit := range flat(property(options, "lit")) {
		if i, err := strconv.Atoi(label(lit)); err == nil && i >= 0 && i < len(g.Cells) {
			g.Cells[i].Lit = true
		}
	}
	if given := property(options, "tap"); given.ToBoolean() {
		tap, ok := goja.AssertFunction(given)
		if !ok {
			m.throw("a grid's tap is a function from a cell's index to a move, and was given %s", m.describe(given))
		}
		for i := range g.Cells {
			g.taps = append(g.taps, label(must(tap(goja.Undefined(), m.vm.ToValue(i)))))
		}
	}
	return block{grid: g}
}

func (m *machine) columns(squares []goja.Value, given goja.Value) int {
	if goja.IsUndefined(given) && len(squares) > 0 && asList(squares[0]) != nil {
		given = property(asList(squares[0]), "length")
	}
	n, ok := whole(given)
	if !ok || n < 1 || n > 26 {
		m.throw("grid needs a list of rows, or from 1 to 26 columns, as in grid(cells, { columns: 3 })")
	}
	return n
}

func (m *machine) cells(squares []goja.Value, pieces map[string]kit.Color) []kit.Cell {
	cells := make([]kit.Cell, len(squares))
	for i, v := range squares {
		cell := &cells[i]
		if isObject(v) {
			given := m.only("a cell", v, "text", "color", "spoken")
			v, cell.Color, cell.Spoken = property(given, "text"), m.checkColor(property(given, "color")), label(property(given, "spoken"))
		}
		cell.Text = label(v)
		color, piece := pieces[cell.Text]
		cell.Piece, cell.Color = piece, cmp.Or(cell.Color, color)
	}
	return cells
}
