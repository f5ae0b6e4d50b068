package liars

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"

	"github.com/parlor-mud/parlor/minigames/game"
)

const (
	// bluffRate is how often the bot bids as if it held other dice.
	bluffRate = 0.2
	// honesty is how likely it thinks a bidder is to hold a die of the face bid.
	honesty = 0.6
	// nerve is how much chance of being right it gives up for each die more that
	// it bids, which leaves the next player less room.
	nerve = 0.05
	// whim is the most by which chance sways its opinion of a bid.
	whim = 0.06
)

// facts is what a seat knows.
type facts struct {
	counting
	Dice   []int `json:"dice"`
	Hidden int   `json:"hidden"` // how many dice the others have
	Bid    bid   `json:"bid"`
	// Named counts, for each face, the others whose latest bid is on it.
	Named [faces + 1]int `json:"named"`
}

func (m *match) facts(viewer int) facts {
	f := facts{counting: m.counting, Dice: m.players[viewer].dice, Hidden: m.total() - len(m.players[viewer].dice), Bid: m.bid}
	for seat, p := range m.players {
		if seat != viewer && p.bid != (bid{}) {
			f.Named[p.bid.Face]++
		}
	}
	return f
}

// Choose calls when the bid is more likely false than the best raise is true.
func (liars) Choose(_ context.Context, _ int, known json.RawMessage, dice *rand.Rand) (game.Move, error) {
	var f facts
	if err := json.Unmarshal(known, &f); err != nil {
		return game.Move{}, err
	}
	raise, possible := f.bestRaise(dice)
	if !possible || f.Bid != (bid{}) && 1-f.chance(f.Bid) > f.chance(raise) {
		return game.Move{Verb: callVerb}, nil
	}
	if dice.Float64() < bluffRate {
		pretended := f
		pretended.Dice = make([]int, len(f.Dice))
		for i := range pretended.Dice {
			pretended.Dice[i] = 1 + dice.IntN(faces)
		}
		raise, _ = pretended.bestRaise(dice)
	}
	return game.Move{Verb: bidVerb, Args: raise.args()}, nil
}

func (f facts) bestRaise(dice *rand.Rand) (best bid, possible bool) {
	most := math.Inf(-1)
	for face := 1; face <= faces; face++ {
		for b := f.Bid.raisedTo(face); b.Count <= len(f.Dice)+f.Hidden; b.Count++ {
			chance := f.chance(b)
			if worth := chance*(1+nerve*float64(b.Count)) + whim*dice.Float64(); worth > most {
				best, most, possible = b, worth, true
			}
			if chance < 0.5 {
				break
			}
		}
	}
	return best, possible
}

// chance is the probability that a bid is true.
func (f facts) chance(b bid) float64 {
	each := 2.0 / faces
	if b.Face == wild || f.Tame {
		each = 1.0 / faces
	}
	// exactly[n] is the chance of n matches among the hidden dice so far.
	exactly := make([]float64, f.Hidden+1)
	exactly[0] = 1
	for die := range f.Hidden {
		p := each
		if die < f.Named[b.Face] {
			p += honesty * (1 - each)
		}
		for n := die; n >= 0; n-- {
			exactly[n+1] += exactly[n] * p
			exactly[n] *= 1 - p
		}
	}
	sum := 0.0
	for n := max(b.Count-f.matching(f.Dice, b.Face), 0); n <= f.Hidden; n++ {
		sum += exactly[n]
	}
	return sum
}
