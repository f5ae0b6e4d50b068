// Package four is Four in a Row as an author would write it in Go, to be measured as a .wasm file.
package four

import (
	"context"
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const columns, rows = 7, 6

type four struct{}

// New returns the game. Every match begins alike, so its puzzle is empty.
func New() game.Game[struct{}] { return four{} }

func (four) Info() game.Info {
	return game.Info{
		ID: "gofour", Title: "Four in Go", Blurb: "Line up four discs.", Seats: 2, Abilities: game.Moves,
		Verbs: []game.Verb{{Name: "drop", Args: "COLUMN", Help: "Drop a disc into a column"}},
	}
}

func (four) Deal(context.Context, game.Deal) (struct{}, error) { return struct{}{}, nil }

func (four) Start(context.Context, struct{}) (game.Match, error) { return &match{}, nil }

type match struct {
	cells [rows][columns]int // 0, or a seat and 1
	moves int
	won   bool
}

func (m *match) Moves(context.Context, int) (moves []game.Move, err error) {
	for x, top := range m.cells[0] {
		if top == 0 {
			moves = append(moves, game.Move{Verb: "drop", Args: strconv.Itoa(x + 1)})
		}
	}
	return moves, nil
}

func (m *match) Play(_ context.Context, move game.Move) error {
	column, err := strconv.Atoi(move.Args)
	if err != nil || column < 1 || column > columns || m.cells[0][column-1] != 0 {
		return text.Refusef("There is no room for a disc there.")
	}
	x, y := column-1, rows-1
	for m.cells[y][x] != 0 {
		y--
	}
	m.cells[y][x] = move.Seat + 1
	m.moves++
	m.won = slices.ContainsFunc([][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}, func(d [2]int) bool {
		return m.run(x, y, d[0], d[1])+m.run(x, y, -d[0], -d[1]) >= 3
	})
	return nil
}

// run counts the discs like one that follow it in a direction.
func (m *match) run(x, y, dx, dy int) (n int) {
	disc := m.cells[y][x]
	for x, y = x+dx, y+dy; x >= 0 && x < columns && y >= 0 && y < rows && m.cells[y][x] == disc; x, y = x+dx, y+dy {
		n++
	}
	return n
}

func (m *match) View(_ context.Context, seat int) (game.View, error) {
	discs := [...]text.Span{text.Faint.Str("  ."), text.Bad.Str("  X"), text.Near.Str("  O")}
	board := text.Picture{Rows: make([]text.Line, 1+rows)}
	board.Rows[0] = text.Line{text.Faint.Str("  1  2  3  4  5  6  7")}
	for y, row := range m.cells {
		board.Rows[1+y] = make(text.Line, columns)
		for x, cell := range row {
			board.Rows[1+y][x] = discs[cell]
		}
	}
	v := game.View{Goal: text.Linef("Line up four: across, down or on a slant."), Board: text.Doc{board}, Turn: m.moves % 2}
	switch {
	case m.won && seat == v.Turn:
		v.Outcome = game.Lost
	case m.won:
		v.Outcome = game.Won
	case m.moves == rows*columns:
		v.Outcome = game.Drawn
	}
	return v, nil
}
