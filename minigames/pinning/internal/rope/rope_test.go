package rope

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/design"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
)

var dailies = flag.Int("dailies", 3, "how many daily loops to pull, besides the levels")

func boards(t testing.TB) (all []*board.Board) {
	t.Helper()
	var levels []design.Level
	pack, err := os.ReadFile("../../levels.json")
	if err == nil {
		err = json.Unmarshal(pack, &levels)
	}
	if err != nil {
		t.Fatal(err)
	}
	for n := range len(levels) + *dailies {
		var b *board.Board
		if n < len(levels) {
			b, err = board.Parse(levels[n].Shading)
		} else {
			b, err = design.Fresh(t.Context(), rand.New(rand.NewPCG(uint64(n), 0)))
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, b)
	}
	return all
}

// trials returns a best answer, the same less one pin, the curls and lenses
// alone, two sets by chance, and every set that fails with no more room for a pin.
func trials(b *board.Board, dice *rand.Rand) []loop.Set {
	ideal, all := b.Ideal(), loop.First(len(b.Regions))
	best, subtlest := ideal.Minimal[0], ideal.Needs[len(ideal.Needs)-1]
	sets := []loop.Set{
		best, best &^ loop.Only((best & subtlest).Lowest()), b.Obvious(),
		all & loop.Set(dice.Uint32()), all & loop.Set(dice.Uint32()&dice.Uint32()),
	}
	for _, need := range ideal.Needs {
		sets = append(sets, all&^need)
	}
	slices.Sort(sets)
	return slices.Compact(sets)
}

// tangles counts crossings by trying every pair of links.
func tangles(r Rope) (n int) {
	var links [][2]Point
	for _, strand := range r {
		for i, bead := range strand {
			links = append(links, [2]Point{bead, strand[(i+1)%len(strand)]})
		}
	}
	for i, a := range links {
		for _, b := range links[:i] {
			if a[0] != b[1] && a[1] != b[0] && cross(a[0], a[1], b[0], b[1]) {
				n++
			}
		}
	}
	return n
}

// windings returns how often each strand goes round each pin.
func windings(r Rope, b *board.Board, pins loop.Set) (turns []int) {
	for region := range pins.All() {
		pin := Pin(b.Regions[region])
		for _, strand := range r {
			angle := 0.0
			for i, bead := range strand {
				next := strand[(i+1)%len(strand)]
				angle += math.Atan2(side(pin, bead, next), bead.minus(pin).dot(next.minus(pin)))
			}
			turns = append(turns, int(math.Round(angle/(2*math.Pi))))
		}
	}
	return turns
}

func TestEveryPullAgreesWithTheSolver(t *testing.T) {
	dice, pulls := rand.New(rand.NewPCG(1, 2)), 0
	for _, b := range boards(t) {
		for _, pins := range trials(b, dice) {
			pulls++
			left := b.Taut(pins)
			moments := Pull(b, pins, left)
			first, last := moments[0].Rope, moments[len(moments)-1].Rope
			if len(moments) < 3 || tangles(first) != len(b.Crossings) || tangles(last) != left {
				t.Errorf("%q with pins %b: %d moments go from %d crossings to %d, want %d to %d",
					b.Rows(), pins, len(moments), tangles(first), tangles(last), len(b.Crossings), left)
			}
			wound := windings(first, b, pins)
			for n, at := range moments {
				if at.Crossings < left || at.Crossings > len(b.Crossings) || !slices.Equal(windings(at.Rope, b, pins), wound) {
					t.Errorf("%q with pins %b: moment %d has %d crossings, or has jumped a pin", b.Rows(), pins, n, at.Crossings)
				}
			}
		}
	}
	t.Logf("%d pulls", pulls)
}

// Slack is found from the geometry alone, so this checks the solver by a second method.
func TestARopeHasSlackJustWhenThePinsFail(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for _, b := range boards(t) {
		c := newChain(Lay(b))
		for _, pins := range append(trials(b, dice), b.Ideal().Minimal...) {
			if found := c.findSlack(c.crossings(), pinPoints(b, pins)); (len(found) == 0) != b.Holds(pins) {
				t.Errorf("%q with pins %b: %d slacks, but the solver says %t", b.Rows(), pins, len(found), b.Holds(pins))
			}
		}
	}
}

func TestARopeStaysStillRatherThanShowAnotherVerdict(t *testing.T) {
	b := boards(t)[0]
	if moments := Pull(b, loop.First(len(b.Regions)), 0); len(moments) != 1 {
		t.Errorf("a pinned rope was shown to come undone, in %d moments", len(moments))
	}
}

func BenchmarkPull(b *testing.B) {
	all := boards(b)
	daily := all[len(all)-1]
	pins := daily.Ideal().Minimal[0]
	for b.Loop() {
		Pull(daily, pins, len(daily.Crossings))
	}
}
