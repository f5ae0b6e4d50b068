package design

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
)

// A Level is one entry of the pack.
type Level struct {
	Group   string          `json:"group"`
	Label   string          `json:"label"`
	Par     int             `json:"par"`
	Network network.Network `json:"network"`
}

// Plans are at most seven cells wide, to fit 40 columns, and five high, to fit
// 24 lines. No junction touches two cells of the source, or two of the drain.
const (
	brook    = "S..T/S..T"
	canal    = "S...T/S...T"
	yard     = "S...T/S...T/S...T"
	street   = "S....T/S....T/S....T"
	square   = "S....T/S....T/S....T/S....T"
	town     = "S.....T/S.....T/S.....T/S.....T"
	tower    = "S....T/S....T/S....T/S....T/S....T"
	island   = "S.....T/S.....T/S.. ..T/S.....T/S.....T"
	slope    = "S.... /S.....T/S.....T/ .....T/  ....T"
	fountain = " ..... /T..S..T/T..S..T/ ..... "
	sinkhole = " ..... /S..T..S/S..T..S/ ..... "
	crossing = "S....T/S....T/ .... /T....S/T....S"
	geyser   = " ..... /T..S..T/T..S..T/T..S..T/ ..... "
)

type entry struct {
	label string
	recipe
}

type group struct {
	name    string
	entries []entry
}

// groups lists the pack. A level's number is its seed, and players' bests are
// kept by number, so only ever append.
func groups() []group {
	return []group{
		{"First drops", []entry{
			{"Trickle", recipe{plan: brook, missing: 50, answers: 1, pipes: 2}},
			{"Crossover", recipe{plan: canal, answers: 1, pipes: 3, margin: 1}},
			{"Dogleg", recipe{plan: yard, missing: 25, answers: 1, pipes: 3, dear: 4, margin: 2}},
			{"Long way round", recipe{plan: yard, missing: 5, answers: 1, pipes: 4, dear: 4, margin: 2}},
		}},
		{"Bottlenecks", []entry{
			{"False economy", recipe{plan: street, missing: 10, answers: 1, pipes: 4, dear: 5, margin: 2, trap: 1}},
			{"Zigzag", recipe{plan: street, missing: 5, answers: 1, pipes: 5, dear: 4, margin: 2, trap: 1}},
			{"Courtyard", recipe{plan: square, missing: 15, answers: 1, pipes: 5, dear: 5, margin: 2, trap: 2}},
			{"Red herring", recipe{plan: square, missing: 10, answers: 1, pipes: 5, dear: 5, margin: 2, trap: 2, rival: true}},
			{"High street", recipe{plan: town, missing: 10, answers: 1, pipes: 6, dear: 5, margin: 3, trap: 2, rival: true}},
		}},
		{"Dead heats", []entry{
			{"Either way", recipe{plan: square, missing: 10, answers: 2, pipes: 5, dear: 5, margin: 2, trap: 2}},
			{"Three ways", recipe{plan: square, missing: 10, answers: 3, pipes: 5, dear: 5, margin: 2, trap: 2}},
			{"Twins", recipe{plan: town, missing: 10, answers: 2, pipes: 6, dear: 5, margin: 3, trap: 2}},
			{"Four of a kind", recipe{plan: town, missing: 10, answers: 4, pipes: 6, dear: 5, margin: 2, trap: 2}},
			{"Photo finish", recipe{plan: tower, missing: 10, answers: 3, pipes: 7, dear: 5, margin: 3, trap: 2}},
		}},
		{"One-way pipes", []entry{
			{"No return", recipe{plan: street, missing: 5, oneWay: 25, answers: 1, pipes: 4, dear: 5, margin: 2, trap: 1}},
			{"Backwater", recipe{plan: square, missing: 5, oneWay: 25, answers: 1, pipes: 6, dear: 5, margin: 2, trap: 2}},
			{"Eddies", recipe{plan: town, missing: 5, oneWay: 25, answers: 2, pipes: 6, dear: 6, margin: 2, trap: 2}},
			{"Undertow", recipe{plan: town, missing: 5, oneWay: 20, answers: 1, pipes: 7, dear: 5, margin: 3, trap: 2}},
			{"Salmon run", recipe{plan: tower, missing: 5, oneWay: 20, answers: 1, pipes: 7, dear: 6, margin: 3, trap: 3, rival: true}},
		}},
		{"Springs and sinkholes", []entry{
			{"Fountain", recipe{plan: fountain, missing: 10, answers: 1, pipes: 7, dear: 5, margin: 3, trap: 2}},
			{"Sinkhole", recipe{plan: sinkhole, missing: 5, answers: 2, pipes: 8, dear: 5, margin: 3, trap: 2}},
			{"Crosscurrents", recipe{plan: crossing, missing: 5, answers: 1, pipes: 8, dear: 6, margin: 3, trap: 3}},
			{"Geyser", recipe{plan: geyser, missing: 5, answers: 1, pipes: 9, dear: 6, margin: 3, trap: 3}},
			{"Whirlpool", recipe{plan: sinkhole, oneWay: 25, answers: 1, pipes: 9, dear: 6, margin: 3, trap: 3}},
		}},
		{"The waterworks", []entry{
			{"Cascade", recipe{plan: slope, missing: 5, answers: 1, pipes: 8, dear: 6, margin: 3, trap: 3, rival: true}},
			{"Island", recipe{plan: island, answers: 1, pipes: 8, dear: 6, margin: 3, trap: 3, rival: true}},
			{"Locks", recipe{plan: tower, oneWay: 20, answers: 1, pipes: 9, dear: 6, margin: 3, trap: 3, rival: true}},
			{"Delta", recipe{plan: island, oneWay: 15, answers: 2, pipes: 7, dear: 6, margin: 3, trap: 3}},
			{"Maelstrom", recipe{plan: geyser, oneWay: 25, answers: 1, pipes: 11, dear: 7, margin: 4, trap: 4}},
			{"The deluge", recipe{plan: tower, oneWay: 20, answers: 1, pipes: 8, dear: 7, margin: 4, trap: 4, rival: true}},
		}},
	}
}

// Pack returns the levels as a JSON array, one level a line.
func Pack(ctx context.Context) ([]byte, error) {
	var out []byte
	var number uint64
	separator := "[\n"
	for _, g := range groups() {
		for _, e := range g.entries {
			number++
			n, err := e.make(ctx, rand.New(rand.NewPCG(number, 0)))
			if err != nil {
				return nil, fmt.Errorf("level %d: %w", number, err)
			}
			line, err := json.Marshal(Level{Group: g.name, Label: e.label, Par: n.MaxFlow(), Network: n})
			if err != nil {
				return nil, fmt.Errorf("level %d: %w", number, err)
			}
			out, separator = append(append(out, separator...), line...), ",\n"
		}
	}
	return append(out, "\n]\n"...), nil
}

// Fresh makes a network for a day or for practice: as hard as the middle of the
// pack, with one best answer, and with one-way pipes half of the time.
func Fresh(ctx context.Context, dice *rand.Rand) (network.Network, error) {
	recipes := []recipe{
		{plan: town, pipes: 6}, {plan: slope, pipes: 6}, {plan: island, pipes: 6}, {plan: tower, pipes: 7},
		{plan: crossing, pipes: 7}, {plan: fountain, pipes: 8}, {plan: sinkhole, pipes: 8},
	}
	r := recipes[dice.IntN(len(recipes))]
	r.missing, r.oneWay = 5, 15*dice.IntN(2)
	r.answers, r.dear, r.margin, r.trap = 1, 5, 2, 2
	return r.make(ctx, dice)
}
