package liars

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
)

// anyLegalMove picks evenly among all the legal bids and the call.
func anyLegalMove(m *match, dice *rand.Rand) game.Move {
	var moves []game.Move
	if m.bid != (bid{}) {
		moves = append(moves, game.Move{Verb: callVerb})
	}
	for face := 1; face <= faces; face++ {
		for b := m.bid.raisedTo(face); b.Count <= m.total(); b.Count++ {
			moves = append(moves, game.Move{Verb: bidVerb, Args: b.args()})
		}
	}
	return moves[dice.IntN(len(moves))]
}

// callOrNudge is a stiffer random player: it calls or makes a lowest raise, on the toss of a coin.
func callOrNudge(m *match, dice *rand.Rand) game.Move {
	b := m.bid.raisedTo(1 + dice.IntN(faces))
	if b.Count > m.total() || m.bid != (bid{}) && dice.IntN(2) == 0 {
		return game.Move{Verb: callVerb}
	}
	return game.Move{Verb: bidVerb, Args: b.args()}
}

func botMove(tb testing.TB, m *match, dice *rand.Rand) game.Move {
	v, err := m.View(tb.Context(), m.turn)
	if err != nil {
		tb.Fatal(err)
	}
	move, err := liars{}.Choose(tb.Context(), m.turn, v.Party.Facts, dice)
	if err != nil {
		tb.Fatal(err)
	}
	return move
}

// percentWon plays 2,000 seeded games for two, with the bot in each seat by turns.
func percentWon(tb testing.TB, options string, rival func(*match, *rand.Rand) game.Move) float64 {
	const games = 2000
	won := 0
	for n := range uint64(games) {
		p, _ := liars{}.Deal(tb.Context(), game.Deal{Seats: 2, Options: options})
		p.Seed = [2]uint64{n, 1}
		m, dice, bot := newMatch(p), rand.New(rand.NewPCG(n, 2)), int(n%2)
		for !m.over() {
			move := rival(m, dice)
			if m.turn == bot {
				move = botMove(tb, m, dice)
			}
			if err := m.Play(tb.Context(), move); err != nil {
				tb.Fatal(err)
			}
		}
		if m.turn == bot {
			won++
		}
	}
	return 100 * float64(won) / games
}

func TestTheBotBeatsRandomPlayers(t *testing.T) {
	for name, rival := range map[string]func(*match, *rand.Rand) game.Move{"any legal move": anyLegalMove, "call or nudge": callOrNudge} {
		for _, options := range []string{"", "wild=off dice=3"} {
			if won := percentWon(t, options, rival); won < 85 {
				t.Errorf("against %s with %q, the bot wins %.1f%%", name, options, won)
			}
		}
	}
}

func BenchmarkBotAgainstRandom(b *testing.B) {
	for _, options := range []string{"wild=on", "wild=off", "dice=3"} {
		b.Run(options, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(percentWon(b, options, anyLegalMove), "%won-any-move")
				b.ReportMetric(percentWon(b, options, callOrNudge), "%won-call-or-nudge")
			}
		})
	}
}

func TestOdds(t *testing.T) {
	f := facts{Dice: []int{1, 4, 6}, Hidden: 2}
	for b, want := range map[bid]float64{{2, 4}: 1, {3, 4}: 5.0 / 9, {4, 4}: 1.0 / 9, {5, 4}: 0, {2, 1}: 11.0 / 36} {
		if got := f.chance(b); math.Abs(got-want) > 1e-9 {
			t.Errorf("the chance of %v is %v, want %v", b, got, want)
		}
	}
	f.Tame = true
	if got := f.chance(bid{2, 4}); math.Abs(got-11.0/36) > 1e-9 {
		t.Errorf("with nothing wild, the chance of two 4s is %v", got)
	}
}

func TestTheBotBluffsNowAndThen(t *testing.T) {
	m, dice, bluffs := holding([]int{4, 4, 4, 4, 4}, []int{2, 3, 3, 5, 6}), rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		if b, _ := parseBid(botMove(t, m, dice).Args); b.Face != 4 {
			bluffs++
		}
	}
	if bluffs < 10 || bluffs > 60 {
		t.Errorf("with five 4s, it opens on another face %d times in 200", bluffs)
	}
}
