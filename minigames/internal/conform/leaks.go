package conform

import (
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

const (
	ruleLeak = "a secret move must not show in what others see, until the game reveals it"
	leakHelp = "show only that a move was made, or make the verb Reported and not Secret; " +
		"the game may tell a team, or tell all with a new Party.Phase"
	// rivalMoves is how many secret moves of a kind are compared at one position.
	rivalMoves = 3
)

// checkLeaks makes each of one seat's secret moves on a copy of the match, and
// compares what the others would see.
func (a *attempt) checkLeaks(candidates []game.Move) error {
	for _, kind := range []game.Kind{game.Turn, game.Note} {
		var rivals []*attempt
		var b *attempt
		for _, m := range candidates {
			if v, _ := a.verb(m.Verb); !v.Secret || v.Kind != kind || len(rivals) == rivalMoves {
				continue
			}
			var err error
			if b == nil {
				b, err = a.open(a.moves)
				if err != nil {
					return err
				}
			}
			refusal, err := b.enter(m)
			if err != nil {
				return err
			}
			if refusal != nil {
				continue
			}
			if kind == game.Note || a.stillAwaits(b, m.Seat) {
				rivals = append(rivals, b)
			}
			b = nil
		}
		for i := 1; i < len(rivals); i++ {
			if err := rivals[0].compareSecrets(rivals[i], kind); err != nil {
				return err
			}
		}
	}
	return nil
}

// stillAwaits reports whether someone who was due beside the mover has yet to
// move. Otherwise the move may rightly have been revealed.
func (a *attempt) stillAwaits(after *attempt, mover int) bool {
	due := after.due()
	return after.phase() == a.phase() && slices.ContainsFunc(a.due(), func(seat int) bool {
		return seat != mover && slices.Contains(due, seat)
	})
}

// compareSecrets compares two matches that differ only in their last move.
// Seats that can tell them apart are taken for a team, unless that is everyone.
func (a *attempt) compareSecrets(b *attempt, kind game.Kind) error {
	mine, theirs := a.moves[len(a.moves)-1], b.moves[len(b.moves)-1]
	if mine.Verb != theirs.Verb && kind == game.Note {
		return nil
	}
	told := func(i int) string {
		return difference([]rules.View{whilePlaying(a.views[i])}, []rules.View{whilePlaying(b.views[i])})
	}
	leak := func(who, d string) error {
		return a.fail(ruleLeak, "had the last move been %s, then for %s %s\n  %s", spell(theirs), who, d, leakHelp)
	}
	if d := told(a.Seats); d != "" {
		return leak("a watcher", d)
	}
	var d string
	others := 0
	for seat := range a.Seats {
		if seat == mine.Seat || a.out(seat) {
			continue
		}
		d = told(seat)
		if d == "" {
			return nil
		}
		others++
	}
	if others > 1 || others == 1 && kind == game.Turn {
		return leak("every other seat", d)
	}
	return nil
}

// whilePlaying leaves out the parts of a view that are shown only at the end.
func whilePlaying(v rules.View) rules.View {
	v.Score, v.Ties, v.Summary, v.Share, v.Reveal = 0, nil, "", nil, nil
	return v
}
