// Package nim is Nim and Kayles: take coins from heaps and pins from rows, and
// be the one who takes the last. It is played against a perfect opponent, or by
// two people at a table.
package nim

//go:generate go run ./internal/genpack

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

var (
	//go:embed levels.json
	levelsJSON []byte
	//go:embed book.txt
	bookText string
	//go:embed poster.svg
	poster string
)

var shippedBook = sync.OnceValues(func() (rules.Book, error) { return rules.ParseBook(bookText) })

type nim struct{ levels []rules.Level }

type puzzle struct {
	Rows []rules.Row `json:"rows"`
	// Duel says that two people play, so the book makes no reply.
	Duel bool `json:"duel,omitempty"`
}

// New returns the game.
func New() game.Game[puzzle] {
	var g nim
	if err := json.Unmarshal(levelsJSON, &g.levels); err != nil {
		panic(fmt.Errorf("nim: embedded levels.json: %w", err))
	}
	return g
}

func (g nim) Info() game.Info {
	info := game.Info{
		ID:     "nim",
		Title:  "Nim",
		Blurb:  "Take the last piece from an opponent who never slips.",
		Credit: "Nim was solved by Charles Bouton, and Kayles is Henry Dudeney's. The theorem is Roland Sprague's and Patrick Grundy's.",
		Rules:  rulesText(),
		Poster: poster,
		Unit:   "moves",
		Verbs: []game.Verb{{
			Name: "take", Args: "ROW N", Example: "A 1",
			Help: "Take N coins from a heap, or pin N from a row (3-4 takes two pins)",
		}},
		RulesNumber: 1,
		Seats:       2,
		Abilities:   game.Undo | game.Hints,
	}
	for _, level := range g.levels {
		info.Levels = append(info.Levels, game.Level{Group: level.Group, Label: level.Label, Par: level.Par})
	}
	return info
}

func (g nim) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	if deal.Level < 0 || deal.Level > len(g.levels) {
		return puzzle{}, fmt.Errorf("nim has no level %d", deal.Level)
	}
	index := deal.Level - 1
	if deal.Level == 0 {
		index = deal.Pick(len(g.levels))
	}
	return puzzle{Rows: g.levels[index].Rows, Duel: deal.Seats > 1}, nil
}

func (nim) Start(ctx context.Context, p puzzle) (game.Match, error) {
	opening, ok := rules.Opening(p.Rows)
	if !ok {
		return nil, fmt.Errorf("nim cannot be played with the rows %v", p.Rows)
	}
	book, err := shippedBook()
	if err != nil {
		return nil, err
	}
	if _, known := book[opening.Key()]; !known {
		// Another pack dealt this puzzle. The same search gives the same replies.
		book = rules.Book{}
		if _, err := book.Learn(ctx, opening); err != nil {
			return nil, err
		}
	}
	return &match{book: book, duel: p.Duel, opening: opening, now: opening}, nil
}

func rulesText() text.Doc {
	return text.Doc{
		text.Linef("Take turns to take from one row. Whoever takes the last piece on the board wins."),
		text.Table{
			{
				{text.Example("nim take A 3")},
				text.Linef("Three coins from heap A. Take as many as you like, unless the heap says \"up to %d\".", rules.Cap),
			},
			{{text.Example("nim take B 3")}, text.Linef("Pin 3 from row B. The gap splits the row in two.")},
			{{text.Example("nim take B 3-4")}, text.Linef("Two pins, which must stand side by side.")},
		},
		text.Linef("You can win every level, but one slip is all that your opponent needs. " +
			"Undo is free. Par is the fewest moves that win."),
		text.Line{},
		text.Line{text.Title.Str("The secret")},
		text.Linef("Every row is worth a plain heap of some size: that is the Sprague-Grundy theorem. " +
			"A heap is worth its coins, and an \"up to 3\" heap its remainder after dividing by 4. " +
			"Unbroken runs of 1 to 9 pins are worth 1, 2, 3, 1, 4, 3, 2, 1 and 4."),
		text.Linef("Break each value into different powers of two: 7 is 4 + 2 + 1. " +
			"If all the 1s, 2s, 4s and 8s pair off (their xor is 0), the board is balanced. " +
			"Any move upsets a balanced board, and some move balances any other. So always leave it balanced."),
	}
}
