// Package rope shows a loop being pulled tight. It decides nothing: it is told
// how many crossings the solver leaves, and finds a motion that ends with those.
package rope

import (
	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
)

// A Rope is closed strands, each a ring of beads joined by straight links.
type Rope [][]Point

// Lay returns a board's rope as it lies before the pull, with its bends rounded.
func Lay(b *board.Board) Rope {
	at := func(n board.Node) Point { return Point{float64(n.X), float64(n.Y)} }
	rope := make(Rope, len(b.Strands))
	for s, nodes := range b.Strands {
		for i, node := range nodes {
			here := at(node)
			in := here.Towards(at(nodes[(i+len(nodes)-1)%len(nodes)]), 0.5)
			out := here.Towards(at(nodes[(i+1)%len(nodes)]), 0.5)
			for _, t := range [...]float64{0.25, 0.75} {
				rope[s] = append(rope[s], in.Towards(here, t).Towards(here.Towards(out, t), t))
			}
		}
	}
	return rope
}

// Pin returns where a region's pin stands.
func Pin(r board.Region) Point {
	x, y := r.Spot()
	return Point{float64(x) / 2, float64(y) / 2}
}

// Crossings returns the places where the rope crosses.
func (r Rope) Crossings() []Point {
	var places []Point
	for _, x := range newChain(r).crossings() {
		places = append(places, x.at)
	}
	return places
}
