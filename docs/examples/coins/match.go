package coins

import (
	"context"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const weighArgs = "N COINS v COINS"

type match struct {
	puzzle
	plan plan
	ran  bool
}

func (m *match) Play(_ context.Context, move game.Move) error {
	if move.Verb == "weigh" {
		return m.weigh(move.Args)
	}
	if move.Args != "" {
		return text.Refuse(text.Str("The weighings run together. Type "), text.Cmd("coins run"))
	}
	if i := m.plan.unready(); i >= 0 {
		return text.Refusef("Weighing %d is empty. Arrange them all first.", i+1)
	}
	m.ran = true
	return nil
}

// weigh replaces one weighing, given arguments such as "2 1-3 v 4 7 9".
func (m *match) weigh(args string) error {
	number, pans := text.Cut(strings.NewReplacer(",", " ", "vs", "v").Replace(strings.ToLower(args)))
	lefts, rights, found := strings.Cut(pans, "v")
	n, err := strconv.Atoi(number)
	if err != nil || !found || n < 1 || n > m.Weighings {
		return text.Refuse(text.Strf("Give a weighing from 1 to %d and its two pans, as in ", m.Weighings),
			text.Cmd("coins weigh 1 1 v 2"))
	}
	w := make(weighing, m.Coins) // a new one, since a refusal must change nothing
	if err := w.load(left, lefts); err != nil {
		return err
	}
	if err := w.load(right, rights); err != nil {
		return err
	}
	if l, r := len(w.pan(left)), len(w.pan(right)); l != r || l == 0 {
		return text.Refusef("The pans need the same number of coins, at least one. You gave %d and %d.", l, r)
	}
	m.plan[n-1] = w
	return nil
}

// load puts a list of coins, such as "1-3 7", in one pan.
func (w weighing) load(pan side, list string) error {
	for word := range strings.FieldsSeq(list) {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.Atoi(from)
		last, errLast := strconv.Atoi(to)
		if errFirst != nil || errLast != nil || first < 1 || last < first || last > len(w) {
			return text.Refusef("Name coins from 1 to %d, singly or as a range such as 1-3.", len(w))
		}
		for n := first; n <= last; n++ {
			if w[n-1] != neither {
				return text.Refusef("Coin %d is in that weighing twice.", n)
			}
			w[n-1] = pan
		}
	}
	return nil
}
