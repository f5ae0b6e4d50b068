package kit_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/internal/kit"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const thirteen = "QS 10H 2C AD 3C 9C JD 4D 5S AS 2H KH 7H"

// pieces makes a grid in which x and o are pieces, lit if they are capitals.
func pieces(naming kit.Naming, columns int, cells string) kit.Grid {
	g := kit.Grid{Columns: columns, Naming: naming}
	for _, r := range cells {
		name := strings.ToUpper(string(r))
		cell := kit.Cell{Text: name, Piece: true, Lit: name == string(r), Color: map[string]kit.Color{"X": "red", "O": "yellow"}[name]}
		if r == '.' {
			cell = kit.Cell{}
		}
		g.Cells = append(g.Cells, cell)
	}
	return g
}

func four() kit.Grid {
	g := pieces("columns", 7, strings.Repeat(".", 28)+"...O..."+"x..xo..")
	for i := range g.Cells {
		g.Cells[i].Command = "show put " + g.NameOf(i)
	}
	return g
}

// tiles makes a row of tiles, one in each colour and one in none.
func tiles(texts ...string) (cells []kit.Cell) {
	for i, s := range texts {
		cells = append(cells, kit.Cell{Text: s, Color: []kit.Color{"green", "yellow", "grey", "red", "blue", ""}[i%6]})
	}
	return cells
}

// hand makes a hand in which the cards of some suits may be played.
func hand(names, legalSuits string) kit.Cards {
	c := kit.Cards{Label: "Your hand", Hand: true}
	for name := range strings.FieldsSeq(names) {
		card := kit.Card{Name: name}
		if strings.ContainsAny(name, legalSuits) {
			card.Command = "show put " + name
		}
		c.Cards = append(c.Cards, card)
	}
	return c
}

func trick() kit.Cards {
	return kit.Cards{Label: "On the table", Cards: []kit.Card{
		{Name: "10D", Caption: "Guest12 26"}, {Name: "KS", Caption: "Bartholomewsmith 100", Lit: true},
		{Name: "?", Caption: "Ann 0"}, {Caption: "You 3"},
	}}
}

func pack() (names []string) {
	for _, suit := range "CDSH" {
		for n := 2; n <= 10; n++ {
			names = append(names, strconv.Itoa(n)+string(suit))
		}
		for _, rank := range "JQKA" {
			names = append(names, string(rank)+string(suit))
		}
	}
	return names
}

var (
	plain  = mud.Terminal{Width: 40}
	spoken = mud.Terminal{Width: 500, ScreenReader: true}
)

func wantShown(t *testing.T, screen mud.Terminal, block text.Block, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(string(screen.Draw(nil, text.Doc{block}))) {
		got = append(got, strings.TrimRight(line, " \r\n"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func drawing(t *testing.T, block text.Block) text.Drawing {
	t.Helper()
	d, ok := block.(text.Drawing)
	if !ok {
		t.Fatalf("got a %T, want a drawing", block)
	}
	return d
}

func targets(d text.Drawing) []text.Shape {
	return slices.DeleteFunc(slices.Clone(d.Shapes), func(s text.Shape) bool { return s.Command == "" })
}

func size(s text.Shape) (width, height float64) {
	var xs, ys []float64
	for _, p := range s.Points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	return slices.Max(xs) - slices.Min(xs), slices.Max(ys) - slices.Min(ys)
}
