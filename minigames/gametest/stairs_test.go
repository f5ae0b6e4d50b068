package gametest_test

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// stairs is a game with every ability: climb 1 to 3 steps at a time, and reach
// the top first. It is sound unless it is given a flaw.
type stairs struct {
	flaw   string
	hidden bool
	shared *int // state that a sound game would not have
}

type flight struct {
	Steps []int
	Seats int
	tread int
}

type climb struct {
	stairs
	flight
	height, moves, looks int
	note                 string
}

func newStairs(flaw string) game.Game[flight] { return stairs{flaw: flaw, shared: new(int)} }

func pick[T any](flawed bool, bad, good T) T {
	if flawed {
		return bad
	}
	return good
}

func (s stairs) Info() game.Info {
	abilities := game.Undo | game.Hints | game.Replay | game.Solutions | game.Par
	return game.Info{
		ID: pick(s.flaw == "bad id", "Stairs 2", "stairs"), Title: "Stairs", Unit: "moves",
		Rules:       text.Doc{text.Linef("Climb %s.", pick(s.flaw == "emoji in rules", "🪜", "the stairs — all of them"))},
		RulesNumber: pick(s.flaw == "next rules", 2, 1),
		Verbs: []game.Verb{
			{Name: "up", Args: "N", Help: "Climb", Example: "2"},
			{Name: "note", Args: "TEXT", Help: "Keep a note", Example: "mind the gap", Kind: game.Note, Body: true},
			{Name: "left", Help: "Count the steps left", Kind: game.Query},
			{Name: "half", Args: "N", Help: "Halve a number", Example: "8", Kind: pick(s.flaw == "undeclared tool", game.Review, game.Tool)},
		},
		Daily: true, Seats: 2, Hidden: s.hidden,
		Levels:    []game.Level{{Label: "Stoop", Par: 2}, {Label: "Porch", Par: pick(s.flaw == "low par", 2, 3)}, {Label: "Tower"}},
		Abilities: pick(s.flaw == "undeclared hints", abilities&^game.Hints, abilities),
	}
}

func (s stairs) Deal(_ context.Context, d game.Deal) (flight, error) {
	steps := pick(d.Level > 0, 3+3*d.Level, 7+d.Pick(5))
	switch s.flaw {
	case "unseeded deal":
		*s.shared++
		steps += *s.shared % 2
	case "deal fails":
		return flight{}, errors.New("out of wood")
	}
	return flight{Steps: []int{steps, 0}, Seats: d.Seats, tread: pick(s.flaw == "unexported field", 1, 0)}, nil
}

func (s stairs) Start(_ context.Context, f flight) (game.Match, error) {
	c := &climb{stairs: s, flight: f, height: pick(s.flaw == "over at once", f.Steps[0], 0)}
	switch s.flaw {
	case "start panics":
		panic("no stairs")
	case "missing hinter":
		return struct{ game.Match }{c}, nil
	}
	return c, nil
}

func (s stairs) Answer(_ context.Context, q game.Move) (text.Doc, error) {
	n, err := strconv.Atoi(q.Args)
	if err != nil {
		return nil, pick(s.flaw == "tool error", err, text.Refusef("Give a number."))
	}
	return text.Doc{text.Linef("%d", n/2)}, nil
}

func (c *climb) left() int { return c.Steps[0] - c.height }

func (c *climb) Play(_ context.Context, m game.Move) error {
	if m.Verb == "note" {
		c.note = m.Body
		return nil
	}
	n, err := strconv.Atoi(m.Args)
	switch {
	case c.flaw == "junk panics" && m.Args[0] == '#':
	case c.flaw == "junk error" && err != nil:
		return err
	case c.flaw == "no threes" && n == 3, n < 1 || n > min(3, c.left()):
		c.moves += pick(c.flaw == "refusal costs", 1, 0)
		odd := map[string]string{"mute refusal": " ", "emoji refusal": "🚫"}[c.flaw]
		return text.Refusef("%s", odd+pick(c.flaw == "mute refusal", "", "Climb 1 to 3."))
	}
	c.height += n
	c.moves++
	*c.shared += pick(c.flaw == "leak", 1, 0)
	c.Steps[1] += pick(c.flaw == "changes puzzle", 1, 0)
	return nil
}

func (c *climb) View(_ context.Context, seat int) (game.View, error) {
	if c.flaw == "no spectator" && seat == game.Spectator {
		return game.View{}, errors.New("no such seat")
	}
	c.looks += pick(c.flaw == "view changes", 1, 0)
	board := text.Picture{
		Rows:   []text.Line{{{Text: strings.Repeat("🟩", c.height), Plain: strings.Repeat("#", c.height)}, text.Str("|")}},
		Spoken: []string{text.Count(c.left(), "step") + " to go."},
	}
	v := game.View{
		Report: text.Doc{text.Line{text.Quote.Str(c.note)}, text.Picture{Rows: []text.Line{{text.Faint.Str("~~~")}}}},
		Status: text.Linef("%d %d %d", c.moves, c.looks, pick(c.flaw == "leak", *c.shared, 0)),
		Turn:   c.moves % c.Seats, Score: c.moves + pick(c.flaw == "rescored", 1, 0),
		Share: text.Doc{text.Linef("%d moves", c.moves)},
	}
	if c.left() == 0 {
		v.Outcome = pick(c.Seats == 1 || seat != v.Turn || c.flaw == "both win", game.Won, game.Lost)
	}
	c.spoil(&v, &board, seat)
	v.Board = text.Doc{board}
	return v, nil
}

func (c *climb) spoil(v *game.View, board *text.Picture, seat int) {
	tooWide := []text.Line{text.Linef("%s", strings.Repeat("= ", 20)+"=")}
	switch c.flaw {
	case "wide picture":
		board.Rows = tooWide
	case "wide in unicode":
		board.Rows = []text.Line{{{Text: strings.Repeat("🟩", 21), Plain: "#"}}}
	case "narrow form":
		board.Rows, board.Narrow = tooWide, board.Rows
	case "silent picture":
		board.Spoken = nil
	case "no plain form":
		board.Rows[0][0].Plain = ""
	case "unicode plain form":
		board.Rows[0][0].Plain = "■"
	case "newline":
		v.Goal = text.Linef("up\nand up")
	case "long word":
		v.Report = text.Doc{text.Table{{text.Linef("%s", strings.Repeat("#", 41))}}}
	case "wide share":
		v.Share = text.Doc{tooWide[0]}
	case "long share":
		v.Share = text.Doc{make(text.Table, 13)}
	case "own turn":
		v.Turn = max(seat, 0)
	case "odd outcome":
		v.Outcome = pick(c.left() == 0, "done", v.Outcome)
	}
}

func (c *climb) Answer(context.Context, game.Move) (text.Doc, error) {
	c.looks += pick(c.flaw == "answer changes", 1, 0)
	return text.Doc{text.Linef("%d", c.left())}, nil
}

func up(n int) game.Move { return game.Move{Verb: "up", Args: strconv.Itoa(n)} }

func (c *climb) Hint(context.Context, int) (game.Hint, error) {
	c.looks += pick(c.flaw == "hint changes", 1, 0)
	hint := game.Hint{Text: text.Doc{text.Linef("Go up.")}, Try: up(min(2, c.left()))}
	switch c.flaw {
	case "hints stop":
		hint.Try = pick(c.moves > 0, game.Move{}, hint.Try)
	case "illegal hint":
		hint.Try = up(4)
	case "hint finishes":
		hint.Play, hint.Try = []game.Move{hint.Try}, game.Move{}
	case "emoji hint":
		hint.Text = text.Doc{text.Clip{text.Linef("👆")}}
	}
	return hint, nil
}

func (c *climb) Frames(context.Context) ([]text.Doc, error) {
	width := pick(c.flaw == "wide frame", 41, 40)
	return []text.Doc{{text.Picture{Rows: []text.Line{text.Linef("%*s", width, "o")}, Spoken: []string{"Top."}}}}, nil
}

func (c *climb) Solutions(context.Context) ([][]game.Move, error) {
	var moves []game.Move
	for left := pick(c.flaw == "solves from here", c.left(), c.Steps[0]); left > 0; left -= 3 {
		moves = append(moves, up(min(3, left)))
	}
	switch c.flaw {
	case "no solutions":
		return nil, nil
	case "short solution":
		return [][]game.Move{moves, moves[1:]}, nil
	}
	return [][]game.Move{moves}, nil
}

func (c *climb) Par(context.Context) (int, error) {
	return (c.Steps[0]+2)/3 + pick(c.flaw == "high rating", 1, 0), pick(c.flaw == "par fails", errors.New("tired"), nil)
}
