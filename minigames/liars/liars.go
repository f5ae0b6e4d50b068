// Package liars is Liar's Dice, for two to six people or bots at a table: bid on
// everyone's hidden dice, or call the last bid a lie.
package liars

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id       = "liars"
	bidVerb  = "bid"
	callVerb = "call"

	leastSeats, mostSeats = 2, 6
	usualDice             = 5
	faces                 = 6
	wild                  = 1
	turnLimit             = 90 * time.Second
)

//go:embed poster.svg
var poster string

type liars struct{}

type puzzle struct {
	counting
	Seats int `json:"seats"`
	// Dice is how many each player begins with, or 0 for the usual number.
	Dice int `json:"dice,omitempty"`
	// Seed rolls the dice of every round.
	Seed [2]uint64 `json:"seed"`
}

// New returns the game.
func New() game.Game[puzzle] { return liars{} }

func (liars) Info() game.Info {
	return game.Info{
		ID:     id,
		Title:  "Liar's Dice",
		Blurb:  "Bid on dice that you cannot see, and call your friends liars.",
		Credit: "A traditional game, known in South America as Dudo.",
		Rules:  rulesText(),
		Poster: poster,
		Verbs: []game.Verb{
			{Name: bidVerb, Args: "COUNT FACE", Example: "2 5", Help: "Say that at least COUNT of all the dice show FACE", Reported: true},
			{Name: callVerb, Help: "Call the last bid a lie", Reported: true},
		},
		Options: []game.Option{
			{Name: "wild", Help: "1s count as any face", Choices: []string{"on", "off"}},
			{Name: "dice", Help: "Dice for each player", Choices: []string{"5", "3"}},
		},
		RulesNumber: 2,
		Hidden:      true,
		MinSeats:    leastSeats,
		Seats:       mostSeats,
		Abilities:   game.Bots,
	}
}

func (liars) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	dice := deal.Rand()
	p := puzzle{Seats: deal.Seats, Seed: [2]uint64{dice.Uint64(), dice.Uint64()}}
	p.Tame = deal.Option("wild") == "off"
	if deal.Option("dice") == "3" {
		p.Dice = 3
	}
	return p, nil
}

func (liars) Start(_ context.Context, p puzzle) (game.Match, error) {
	if p.Seats < leastSeats || p.Seats > mostSeats {
		return nil, fmt.Errorf("liars cannot be played by %d", p.Seats)
	}
	return newMatch(p), nil
}

func rulesText() text.Doc {
	return text.Doc{
		text.Linef("Everyone rolls five dice and sees only their own. " +
			"In turn, either raise the bid on all the dice at the table, or call it a lie."),
		text.Table{
			{
				{text.Example("liars bid 3 5")},
				text.Linef("There are at least three 5s. To raise, bid more dice, or as many of a higher face."),
			},
			{{text.Example("liars call")}, text.Linef("The cups come up. If the bid was true you lose a die; if not, the bidder does.")},
		},
		text.Linef("1s are wild: they count as any face. A bid on 1s counts only the 1s."),
		text.Linef("Whoever lost a die opens the next round, and the last player with dice wins. "+
			"You have %.0f seconds for a turn. After that you call, or open with one 2.", turnLimit.Seconds()),
		text.Line{text.Str("A table can play with no wild 1s, or with three dice for a quick game: see "), text.Cmd("liars options"), text.Str(".")},
		text.Line{},
		text.Line{text.Title.Str("The odds")},
		text.Linef("With 1s wild, about a third of the dice that you cannot see match any face; without, a sixth. " +
			"Add your own: with two 4s in hand and nine dice hidden, expect five 4s. " +
			"A bid also hints at what the bidder holds, which is why it pays to lie now and then."),
	}
}
