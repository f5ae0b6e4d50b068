package kit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

const emptyWord = "empty"

func (g Grid) spoken() []string {
	var sentences []string
	switch {
	case !slices.ContainsFunc(g.Cells, func(c Cell) bool { return g.say(c) != emptyWord }):
		sentences = []string{fmt.Sprintf("The board is empty: %s, %s.", text.Count(g.columns(), "column"), text.Count(g.rows(), "row"))}
	case g.Naming == byColumn:
		sentences = g.spokenColumns()
	case g.Naming == bySquare || g.Naming == byNumber:
		sentences = g.spokenByKind()
	default:
		sentences = g.spokenRows()
	}
	sentences = append(sentences, listed("Marked", g.places(func(c Cell) bool { return c.Lit }))...)
	if g.Naming == byNumber && !g.showsMoves() {
		return append(sentences, listed("Empty", g.places(Cell.isEmpty))...)
	}
	if g.Naming != "" && g.showsMoves() {
		return append(sentences, listed("You may play", g.places(Cell.isLegal))...)
	}
	return sentences
}

// say returns what a cell holds.
func (g Grid) say(c Cell) string {
	switch {
	case c.Spoken != "":
		return c.Spoken
	case c.isEmpty():
		return emptyWord
	case c.isPiece():
		return c.Text
	}
	return strings.TrimSpace(c.Text + " " + g.means(c.Color))
}

// means returns what the legend says of a colour, or else its name.
func (g Grid) means(color Color) string {
	if i := slices.IndexFunc(g.Legend, func(key Key) bool { return key.Color == color }); i >= 0 {
		return text.Clean(g.Legend[i].Means)
	}
	return color.look().name
}

// place says where a cell is.
func (g Grid) place(i int) string {
	x, y := i%g.columns(), i/g.columns()
	if g.Naming == byColumn {
		return fmt.Sprintf("column %d row %d", x+1, g.rows()-y)
	}
	return cmp.Or(g.NameOf(i), fmt.Sprintf("row %d column %d", y+1, x+1))
}

func (g Grid) places(wanted func(Cell) bool) (places []string) {
	for i, c := range g.Cells {
		if wanted(c) {
			places = append(places, g.place(i))
		}
	}
	return places
}

// listed returns a sentence, or none if there are no items.
func listed(title string, items []string) []string {
	if len(items) == 0 {
		return nil
	}
	return []string{title + ": " + strings.Join(items, ", ") + "."}
}

func (g Grid) spokenColumns() []string {
	sentences := []string{"Columns, from the bottom up."}
	var empty []string
	for x := range g.columns() {
		var words []string
		for i := x; i < len(g.Cells); i += g.columns() {
			if word := g.say(g.Cells[i]); word != emptyWord || len(words) > 0 {
				words = append(words, word)
			}
		}
		slices.Reverse(words)
		switch len(words) {
		case 0:
			empty = append(empty, g.columnName(x))
		case g.rows():
			sentences = append(sentences, listed("Column "+g.columnName(x)+", full", words)...)
		default:
			sentences = append(sentences, listed("Column "+g.columnName(x), words)...)
		}
	}
	return append(sentences, listed("Empty columns", empty)...)
}

// spokenByKind says where each kind of thing is, as a chess player would.
func (g Grid) spokenByKind() []string {
	sentences := []string{fmt.Sprintf("%s, %s.", text.Count(g.columns(), "column"), text.Count(g.rows(), "row"))}
	var kinds []string
	places := map[string][]string{}
	for i, c := range g.Cells {
		kind := g.say(c)
		if kind != emptyWord && places[kind] == nil {
			kinds = append(kinds, kind)
		}
		places[kind] = append(places[kind], g.place(i))
	}
	for _, kind := range kinds {
		sentences = append(sentences, kind+" at "+text.List(places[kind], "and")+".")
	}
	return sentences
}

func (g Grid) spokenRows() (sentences []string) {
	var empty []string
	for y := range g.rows() {
		var words []string
		for _, c := range g.row(y) {
			words = append(words, g.say(c))
		}
		if slices.ContainsFunc(words, func(word string) bool { return word != emptyWord }) {
			sentences = append(sentences, listed("Row "+g.rowName(y), words)...)
		} else {
			empty = append(empty, g.rowName(y))
		}
	}
	return append(sentences, listed("Empty rows", empty)...)
}
