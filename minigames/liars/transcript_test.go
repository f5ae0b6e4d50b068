package liars

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// rigged is the game with the same dice, and the same bots, on every run.
type rigged struct{ liars }

func (rigged) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	return puzzle{Seats: deal.Seats, Seed: [2]uint64{1, 2}}, nil
}

func (r rigged) Choose(ctx context.Context, seat int, facts json.RawMessage, _ *rand.Rand) (game.Move, error) {
	return r.liars.Choose(ctx, seat, facts, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(facts)), 0)))
}

func modules() []mud.Module { return []mud.Module{behaviors.Module(), minigames.Module(rigged{})} }

func TestTranscripts(t *testing.T) {
	mudtest.Transcripts(t, mudtest.Config{Modules: modules()}, "testdata/play",
		"liars rules", "sit liars", "liars bot", "liars start", "liars call", "liars bid 2 3", "liars bid 1 2", "liars call",
		"liars bid 9 6", "liars bid 8 6", "liars bid 7 6", "liars bid 6 6", "liars bid 5 6", "liars stats",
	)
}
