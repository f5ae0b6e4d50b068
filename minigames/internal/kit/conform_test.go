package kit_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/internal/kit"
	"github.com/parlor-mud/parlor/mud/text"
)

// A show is a game that is won in one move, and then shows a board.
type show struct {
	board text.Doc
	won   bool
}

func (show) Info() game.Info {
	return game.Info{
		ID: "show", Title: "Show", Blurb: "Look.", Credit: "Nobody.", Unit: "moves", Rules: text.Doc{text.Linef("Look.")},
		RulesNumber: 1, Levels: []game.Level{{Label: "All"}}, Verbs: []game.Verb{{Name: "put", Args: "IT", Help: "Put it", Example: "it all"}},
	}
}

func (show) Deal(context.Context, game.Deal) (int, error) { return 1, nil }

func (s show) Start(context.Context, int) (game.Match, error) { return &s, nil }

func (s *show) Play(_ context.Context, move game.Move) error {
	if move.Args != "it all" {
		return text.Refusef("No.")
	}
	s.won = true
	return nil
}

func (s show) View(context.Context, int) (game.View, error) {
	v := game.View{Goal: text.Linef("Look."), Board: text.Doc{text.Linef("Wait.")}, Next: text.Linef("Put it."), Summary: "at once"}
	if s.won {
		v.Board, v.Outcome = s.board, game.Won
	}
	return v, nil
}

func TestEveryGridKeepsTheContract(t *testing.T) {
	odd := tiles("A", "é", "2048", strings.Repeat("long ", 20), "a\nb\x1b", "")
	odd = append(odd, kit.Cell{Piece: true, Lit: true}, kit.Cell{Text: "X", Color: "mauve", Spoken: "a\tb", Command: "show put 1"})
	lit := slices.Repeat(tiles("A", "B", "C"), 10)
	lit[0].Lit = true
	board := text.Doc{four().Draw(), pieces("chess", 19, strings.Repeat("xO.", 121)).Draw()}
	for _, naming := range []kit.Naming{"", "numbers", "columns", "chess", "other"} {
		for _, columns := range []int{-1, 1, 3, 8, 13, 19, 26, 99} {
			for _, cells := range [][]kit.Cell{nil, odd, lit, pieces("", 1, strings.Repeat("xO.", 10)).Cells} {
				legend := []kit.Key{{Color: "green", Means: "a\nb"}, {Color: "red", Means: ""}, {Means: strings.Repeat("long ", 20)}}
				board = append(board, kit.Grid{Cells: cells, Columns: columns, Naming: naming, Legend: legend}.Draw())
			}
		}
	}
	gametest.Check(t, show{board: board})
}

func TestAllCardsKeepTheContract(t *testing.T) {
	long := strings.Repeat("long\n", 20)
	board := text.Doc{trick().Draw()}
	for _, c := range []kit.Cards{
		{}, trick(), hand(thirteen, "D"), hand(strings.Repeat("10H ", 26), "H"), hand(strings.Repeat(strings.Join(pack(), " ")+" ", 8), "S"),
		{Label: long, Cards: []kit.Card{{Name: long, Caption: long, Lit: true, Command: "show put 1"}, {Name: "é", Command: "show put 2"}}},
	} {
		for _, c.Hand = range []bool{false, true} {
			board = append(board, c.Draw())
		}
	}
	gametest.Check(t, show{board: board})
}
