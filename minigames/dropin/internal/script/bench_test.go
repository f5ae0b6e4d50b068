package script

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
)

func stock(t testing.TB, name string) *Script {
	source, err := os.ReadFile("../../../scripts/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return running(t, string(source))
}

// playOut has each seat choose until the game ends, and returns how it did.
func playOut(t testing.TB, s *Script, seed byte, choose func(p *position, seat int) game.Move) *position {
	dealt, err := s.deal(game.Deal{Seats: s.spec.seats.most, Seed: [32]byte{seed}})
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.start(dealt)
	for err == nil && p.ending == nil {
		p, err = s.play(p, choose(p, p.due[0]))
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// BenchmarkFourBot plays the search against random moves, going first and second by turns.
// Run it with -benchtime 200x.
func BenchmarkFourBot(b *testing.B) {
	s, dice := stock(b, "four.js"), rand.New(rand.NewPCG(1, 2))
	var games, wins int
	var thoughts []time.Duration
	for b.Loop() {
		bot := games % 2
		end := playOut(b, s, 0, func(p *position, seat int) game.Move {
			if seat != bot {
				return p.legal[seat][dice.IntN(len(p.legal[seat]))]
			}
			began := time.Now()
			move, err := s.choose(p, seat, dice)
			thoughts = append(thoughts, time.Since(began))
			if err != nil {
				b.Fatal(err)
			}
			return move
		})
		if games++; end.ending.outcome(bot) == game.Won {
			wins++
		}
	}
	b.ReportMetric(100*float64(wins)/float64(games), "%won")
	b.ReportMetric(slices.Max(thoughts).Seconds(), "longest-s")
}

// BenchmarkMove is a move and every seat's view of it.
func BenchmarkMove(b *testing.B) {
	for _, name := range []string{"four.js", "hearts.js"} {
		b.Run(name, func(b *testing.B) {
			s, dice, moves := stock(b, name), rand.New(rand.NewPCG(1, 2)), 0
			for b.Loop() {
				playOut(b, s, 0, func(p *position, seat int) game.Move {
					for viewer := range p.names {
						view, _, err := s.view(p, viewer, false)
						if err != nil {
							b.Fatal(err)
						}
						s.encoder.Encode(view)
					}
					moves++
					return p.legal[seat][dice.IntN(len(p.legal[seat]))]
				})
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(moves), "ms/move")
		})
	}
}
