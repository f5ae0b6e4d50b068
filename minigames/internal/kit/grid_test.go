package kit_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/internal/kit"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestNames(t *testing.T) {
	for naming, want := range map[kit.Naming]string{"": "", "numbers": "6", "columns": "2", "chess": "b2", "other": ""} {
		g := pieces(naming, 4, "............")
		if got := g.NameOf(5); got != want || g.NameOf(-1) != "" || g.NameOf(12) != "" {
			t.Errorf("by %q, cell 5 is %q, want %q and no name off the board", naming, got, want)
		}
	}
}

func TestColumns(t *testing.T) {
	const empty = "  .  .  .  .  .  .  ."
	block := four().Draw()
	wantShown(t, plain, block, "  1  2  3  4  5  6  7", empty, empty, empty, empty, "  .  .  . *O* .  .  .", "  X  .  .  X  O  .  .")
	wantShown(t, spoken, block, "Columns, from the bottom up.", "Column 1: X.", "Column 4: X, O.", "Column 5: O.",
		"Empty columns: 2, 3, 6, 7.", "Marked: column 4 row 2.")
	columns := targets(drawing(t, block))
	if len(columns) != 7 {
		t.Fatalf("there are %d targets, want one for each column", len(columns))
	}
	if w, h := size(columns[3]); h < 6*w || columns[3].Command != "show put 4" || columns[3].Text != "column 4" {
		t.Errorf("the fourth target is %+v", columns[3])
	}
}

func TestNumbers(t *testing.T) {
	block := pieces("numbers", 3, "x...o...x").Draw()
	wantShown(t, plain, block, "  X  2  3", "  4  O  6", "  7  8  X")
}

func TestNumbersAreNotMistakenForTiles(t *testing.T) {
	g := kit.Grid{Columns: 2, Naming: "numbers", Cells: []kit.Cell{{Text: "3"}, {}, {Text: "1"}, {Text: "2"}}}
	wantShown(t, plain, g.Draw(), "1:  3  .", "3:  1  2")
}

func TestChess(t *testing.T) {
	g := pieces("chess", 3, "x.x....o.")
	g.Cells[4].Command = "show put b2"
	wantShown(t, plain, g.Draw(), "3  X  .  X", "2  .  +  .", "1  .  O  .", "   a  b  c")
	wantShown(t, spoken, g.Draw(), "3 columns, 3 rows.", "X at a3 and c3.", "O at b1.", "You may play: b2.")
}

func TestACommandDoesNotCoverCellsThatLackIt(t *testing.T) {
	g := pieces("chess", 2, "....")
	g.Cells[0].Command, g.Cells[3].Command = "show put a", "show put a"
	if got := targets(drawing(t, g.Draw())); len(got) != 2 {
		t.Errorf("two cells on a diagonal have the targets %+v", got)
	}
}

func TestTiles(t *testing.T) {
	g := kit.Grid{
		Columns: 6, Cells: append(tiles("A", "Ñ", "E", "J", "O", "S"), make([]kit.Cell, 6)...),
		Legend: []kit.Key{{Color: "green", Means: "in place"}, {Color: "yellow", Means: "elsewhere"}, {Color: "grey", Means: "absent"}},
	}
	const empty, legend = "  .  .  .  .  .  .", "[ ] in place  ( ) elsewhere  : : absent  < > red  { } blue"
	wantShown(t, mud.Terminal{Width: 80}, g.Draw(), " [A](N):E:<J>{O} S", empty, legend)
	wantShown(t, mud.Terminal{Width: 80, Unicode: true}, g.Draw(), " [A](Ñ):E:<J>{O} S", empty, legend)
	wantShown(t, spoken, g.Draw(), "Row 1: A in place, N elsewhere, E absent, J red, O blue, S.", "Empty rows: 2.")
	pic, _ := g.Draw().(text.Picture)
	if len(pic.Tiles) != 2 || pic.Tiles[0][1] != text.TileNear.Str("Ñ") || pic.Tiles[1][0] != text.Tile.Str("") {
		t.Errorf("the tiles for a keypad are %+v", pic.Tiles)
	}
}

func TestAWideBoardIsPacked(t *testing.T) {
	wantShown(t, plain, pieces("columns", 19, "xO"+strings.Repeat(".", 16)+"x").Draw(),
		"                   1 1 1 1 1 1 1 1 1 1",
		" 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9",
		" X*O . . . . . . . . . . . . . . . . X")
}
