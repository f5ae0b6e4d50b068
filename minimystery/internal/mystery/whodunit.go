package mystery

import (
	"context"
	_ "embed" // for the casebook and the poster
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const whodunit command = "whodunit"

//go:embed whodunit.json
var casebookJSON []byte

//go:embed whodunit.svg
var whodunitPoster string

// A casebook holds Whodunit's levels and its cases. A case's group is the day
// of the week that it belongs to, and its lesson sets the scene.
type casebook struct{ Levels, Cases []level }

var book = sync.OnceValue(func() (b casebook) {
	if err := json.Unmarshal(casebookJSON, &b); err != nil {
		panic("minimystery: whodunit.json: " + err.Error())
	}
	for _, list := range [][]level{b.Levels, b.Cases} {
		for i := range list {
			list[i].Rules.Case = list[i].ID
		}
	}
	for i := range b.Cases {
		b.Cases[i].isCase = true
	}
	return b
})

// Whodunit is the game whose cast, size and twists change from day to day.
type Whodunit struct{}

// Info implements [game.Game].
func (Whodunit) Info() game.Info {
	info := whodunit.info(book().Levels)
	info.Title, info.Poster = "Whodunit", whodunitPoster
	info.Blurb = "A different murder every day, with new suspects and new rules for your tiny robots."
	info.Credit = "After Mini Mystery, by NotAYoutuberYT: github.com/NotAYoutuberYT/board-game"
	return info
}

// Deal implements [game.Game].
func (Whodunit) Deal(ctx context.Context, deal game.Deal) (village.Puzzle, error) {
	levels := book().Levels
	switch {
	case deal.Day != 0:
		return dealFair(ctx, caseFor(deal).Rules, deal.Rand())
	case deal.Level == 0:
		return village.Deal(caseFor(deal).Rules, deal.Rand()), nil
	case deal.Level < 0 || deal.Level > len(levels):
		return village.Puzzle{}, fmt.Errorf("there is no level %d", deal.Level)
	}
	return village.Deal(levels[deal.Level-1].Rules, deal.Rand()), nil
}

// dealFair deals until the detective can win, so that a streak never rests on
// coins that good play cannot outrun. That is nearly always the first time.
func dealFair(ctx context.Context, rules village.Rules, dice *rand.Rand) (village.Puzzle, error) {
	for {
		puzzle := village.Deal(rules, dice)
		c, err := village.NewCase(puzzle)
		if err != nil {
			return puzzle, err
		}
		if ending, err := detective.Solve(ctx, rules, senderTo(c)); err != nil || ending == village.Solved {
			return puzzle, err
		}
	}
}

// caseFor draws a case. Each weekday has its own, which take turns by the week,
// so no case comes twice in seven days. Practice can be any.
func caseFor(deal game.Deal) level {
	cases := book().Cases
	if deal.Day == 0 {
		deal.Seed[0]++ // so that the case says nothing of the seating
		return cases[deal.Pick(len(cases))]
	}
	weekday := time.Unix(0, 0).UTC().AddDate(0, 0, deal.Day).Weekday().String()
	cases = slices.DeleteFunc(slices.Clone(cases), func(l level) bool { return l.Group != weekday })
	deal.Day /= 7
	return cases[deal.Pick(len(cases))]
}

// Start implements [game.Game]. A puzzle holds its own rules, so it outlives its case.
func (Whodunit) Start(_ context.Context, puzzle village.Puzzle) (game.Match, error) {
	for _, list := range [][]level{book().Levels, book().Cases} {
		if i := slices.IndexFunc(list, func(l level) bool { return l.ID == puzzle.Case }); i >= 0 {
			return whodunit.start(puzzle, list[i])
		}
	}
	return whodunit.start(puzzle, level{})
}

// Answer implements [game.Answerer], for the verbs that need no game.
func (Whodunit) Answer(_ context.Context, question game.Move) (text.Doc, error) {
	return testBench{command: whodunit}.answer(question)
}
