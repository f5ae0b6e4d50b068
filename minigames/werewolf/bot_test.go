package werewolf

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
)

func botMove(tb testing.TB, m *match, seat int, dice *rand.Rand) game.Move {
	move, err := werewolf{}.Choose(tb.Context(), seat, view(tb, m, seat).Party.Facts, dice)
	if err != nil {
		tb.Fatal(err)
	}
	move.Seat = seat
	return move
}

// villageWins plays seeded games among bots, and returns the village's percentage.
func villageWins(tb testing.TB, seats, games int, options string) float64 {
	won := 0
	for n := range games {
		deal := game.Deal{Seats: seats, Options: options, Seed: [32]byte{byte(n), byte(n >> 8)}}
		p, _ := werewolf{}.Deal(tb.Context(), deal)
		m, dice := newMatch(p), rand.New(rand.NewPCG(uint64(n), 1))
		for !m.over() {
			if err := m.Play(tb.Context(), botMove(tb, m, m.awaited()[0], dice)); err != nil {
				tb.Fatal(err)
			}
		}
		if len(m.pack()) == 0 {
			won++
		}
	}
	return 100 * float64(won) / float64(games)
}

func variants() []string { return []string{"doctor=on", "doctor=off", "reveal=off"} }

func TestEitherSideCanWin(t *testing.T) {
	for _, seats := range []int{leastSeats, 7, 10} {
		for _, options := range variants() {
			if won := villageWins(t, seats, 40, options); won < 25 || won > 85 {
				t.Errorf("with %d bots and %s, the village wins %.0f%%", seats, options, won)
			}
		}
	}
}

func BenchmarkBalance(b *testing.B) {
	for seats := leastSeats; seats <= mostSeats; seats++ {
		b.Run(fmt.Sprint(seats, "seats"), func(b *testing.B) {
			for b.Loop() {
				for _, options := range variants() {
					b.ReportMetric(villageWins(b, seats, 500, options), "%village-"+options)
				}
			}
		})
	}
}

func TestBotsHeedWhatIsSaid(t *testing.T) {
	for name, c := range map[string]struct{ said, against string }{
		"a lone seer":          {"Cy expose Bob", "Bob"},
		"the last word":        {"Cy accuse Ann, Eve accuse Bob", "Bob"},
		"a lie about yourself": {"Ann expose Fay", "Ann"},
	} {
		m := village()
		play(t, m, "time")
		play(t, m, strings.Split(c.said, ", ")...)
		play(t, m, "time")
		dice, heeded := rand.New(rand.NewPCG(1, 2)), 0
		for range 100 {
			if botMove(t, m, seatOf(m, "Fay"), dice).Args == c.against {
				heeded++
			}
		}
		if heeded < 90 {
			t.Errorf("%s: Fay votes against %s %d times in 100", name, c.against, heeded)
		}
	}
}
