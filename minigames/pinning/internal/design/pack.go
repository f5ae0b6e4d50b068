package design

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
)

// A Level is one entry of the pack.
type Level struct {
	ID    string `json:"id"`
	Group string `json:"group"`
	Label string `json:"label"`
	Par   int    `json:"par"`
	// Lesson is what the level teaches, if that is new.
	Lesson string `json:"lesson,omitempty"`
	// Shading is the loop, as [board.Parse] reads it.
	Shading []string `json:"shading"`
}

// An entry is a level: either drawn, with slashes between its rows, or found by
// a recipe. Its id is its seed, and players' bests are kept by it.
type entry struct {
	id, label, lesson string
	drawn             string
	recipe
}

type group struct {
	name    string
	entries []entry
}

func sized(side, crossings, strands, obvious, hidden int, s symmetry) recipe {
	return recipe{side: side, crossings: crossings, strands: strands, obvious: obvious, curls: 1, hidden: hidden, symmetry: s}
}

func trap(r recipe, answers int) recipe {
	r.trap, r.answers = true, answers
	return r
}

func groups() []group {
	return []group{
		{"Curls", []entry{
			{id: "clover", label: "Clover", drawn: "##..##/##..##/..##../..##../##..../##....",
				lesson: "A curl, a region with one crossing, comes undone without one."},
			{id: "inside-out", label: "Inside out", drawn: ".####./#.##.#/######/.####./#.....",
				lesson: "A curl can also turn inwards."},
			{id: "keyring", label: "Keyring", drawn: "#....#/.####./.##.#./.###../#....."},
		}},
		{"Lenses", []entry{
			{id: "trefoil", label: "Trefoil", recipe: recipe{side: 5, crossings: 3, strands: 1, obvious: 3, symmetry: diagonal},
				lesson: "A lens, a region with two crossings, slides apart without one."},
			{id: "lenses-4", label: "Twist", recipe: sized(5, 4, 1, 4, 0, diagonal)},
			{id: "lenses-5", label: "Bow", recipe: sized(5, 5, 1, 4, 0, diagonal)},
			{id: "lenses-6", label: "Pretzel", recipe: sized(6, 6, 1, 4, 0, halfTurn)},
		}},
		{"Hidden slack", []entry{
			{id: "slack-5", label: "Not enough", recipe: sized(5, 5, 1, 2, 1, lopsided),
				lesson: "A curl or lens with rope lying across it needs one too."},
			{id: "slack-6", label: "Undercover", recipe: sized(5, 6, 1, 3, 1, lopsided)},
			{id: "slack-7", label: "Looking glass", recipe: sized(6, 7, 1, 3, 1, diagonal)},
			{id: "slack-8b", label: "Loose ends", recipe: sized(6, 8, 1, 3, 2, lopsided)},
			{id: "slack-8", label: "Turnabout", recipe: sized(6, 8, 1, 4, 1, halfTurn)},
			{id: "slack-9", label: "Sleight", recipe: sized(6, 9, 1, 3, 2, lopsided)},
		}},
		{"Several ropes", []entry{
			{id: "ropes-4", label: "Crossed bands", drawn: "..##../..##../##..##/##..##/..##../..##..",
				lesson: "Crossings between two ropes count like any other."},
			{id: "ropes-6", label: "Three rings", recipe: sized(5, 6, 3, 0, 1, lopsided),
				lesson: "No lens in sight? Look at the ropes two at a time."},
			{id: "ropes-7", label: "Tandem", recipe: sized(6, 7, 2, 3, 1, diagonal)},
			{id: "ropes-8", label: "Handshake", recipe: sized(6, 8, 2, 2, 2, lopsided)},
			{id: "ropes-10", label: "Trio", recipe: sized(7, 10, 3, 2, 2, halfTurn)},
			{id: "ropes-12", label: "Quartet", recipe: sized(7, 12, 4, 3, 2, mirror)},
		}},
		{"Two birds, one pin", []entry{
			{id: "birds-7", label: "Double duty", recipe: trap(sized(6, 7, 0, 3, 1, lopsided), 1),
				lesson: "Where two hidden lenses overlap, one pin can serve both."},
			{id: "birds-8", label: "Overlap", recipe: trap(sized(6, 8, 1, 3, 1, lopsided), 2)},
			{id: "birds-9", label: "Thrift", recipe: trap(sized(6, 9, 2, 3, 2, lopsided), 2)},
			{id: "birds-10", label: "Pinwheel", recipe: trap(sized(7, 10, 0, 4, 1, halfTurn), 2)},
			{id: "birds-10b", label: "Linchpin", recipe: trap(sized(7, 10, 1, 3, 2, lopsided), 1)},
			{id: "birds-11", label: "Moth", recipe: trap(sized(7, 11, 0, 3, 2, diagonal), 2)},
		}},
		{"Tangles", []entry{
			{id: "tangle-12", label: "Cat's cradle", recipe: trap(sized(7, 12, 1, 2, 3, lopsided), 2)},
			{id: "tangle-12b", label: "Rigging", recipe: trap(sized(7, 12, 2, 2, 3, halfTurn), 4)},
			{id: "tangle-13", label: "Bramble", recipe: trap(sized(7, 13, 1, 2, 3, lopsided), 1)},
			{id: "tangle-14", label: "Net", recipe: trap(sized(7, 14, 3, 2, 3, lopsided), 2)},
			{id: "tangle-15", label: "Tapestry", recipe: trap(sized(7, 15, 0, 3, 3, diagonal), 2)},
			{id: "tangle-15b", label: "Thicket", recipe: trap(sized(7, 15, 2, 2, 4, lopsided), 2)},
			{id: "tangle-16", label: "Gordian", recipe: trap(sized(7, 16, 1, 3, 4, lopsided), 1)},
		}},
	}
}

// Pack returns the levels as a JSON array, one level a line.
func Pack(ctx context.Context) ([]byte, error) {
	var lines []string
	for _, g := range groups() {
		for _, e := range g.entries {
			b, err := e.lay(ctx)
			if err != nil {
				return nil, fmt.Errorf("level %s: %w", e.id, err)
			}
			line, err := json.Marshal(Level{
				ID: e.id, Group: g.name, Label: e.label, Par: b.Ideal().Par(), Lesson: e.lesson, Shading: b.Rows(),
			})
			if err != nil {
				return nil, fmt.Errorf("level %s: %w", e.id, err)
			}
			lines = append(lines, string(line))
		}
	}
	return []byte("[\n" + strings.Join(lines, ",\n") + "\n]\n"), nil
}

// lay draws the level's loop, or takes the neatest of several that suit its recipe.
func (e entry) lay(ctx context.Context) (neatest *board.Board, err error) {
	if e.drawn != "" {
		return board.Parse(strings.Split(e.drawn, "/"))
	}
	const candidates = 6
	dice := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(e.id))))
	for range candidates {
		b, err := e.find(ctx, dice)
		if err != nil {
			return nil, err
		}
		if neatest == nil || b.Bends() < neatest.Bends() {
			neatest = b
		}
	}
	return neatest, nil
}
