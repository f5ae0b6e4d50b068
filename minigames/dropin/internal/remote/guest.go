// Package remote makes a guest into a game that the engine can run. It trusts
// nothing that the guest says.
package remote

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// Config says what guest to run, and how.
type Config struct {
	sandbox.Program
	Instances int
	Log       *slog.Logger
	// Introduction, if set, is what [Guest.Introduction] gave for the same file.
	Introduction []byte
	// Examined is for the conformance check: text and links stay as the guest wrote
	// them, and a fault is never put in a player's words.
	Examined bool
	// Authoring is for a game that is being written: it is never set aside, and a
	// puzzle that loses a field is an error.
	Authoring bool
}

// A Guest is one version of a game file. It is safe for concurrent use.
type Guest struct {
	pool      pool
	log       *slog.Logger
	examined  bool
	authoring bool
	info      game.Info
	slots     int
	infoReply []byte

	encoders sync.Pool
	matches  atomic.Uint64
	accepted memo
	failures atomic.Int32
	doubts   sync.Map                      // faults not yet counted, by the Done channel of the call
	cause    atomic.Pointer[sandbox.Fault] // why it is set aside
}

// Open asks a guest what game it is, unless config has the answer. No instance
// outlives ctx.
func Open(ctx context.Context, config Config) (*Guest, error) {
	g := &Guest{
		pool: pool{life: ctx, program: config.Program, turns: make(chan struct{}, config.Instances), keep: idleTime},
		log:  config.Log, examined: config.Examined, authoring: config.Authoring,
		encoders: sync.Pool{New: func() any { return &guest.Encoder{} }},
	}
	if r, err := g.decode(config.Introduction, guest.Info); err == nil && g.introduce(r) == nil {
		return g, nil
	}
	r, err := g.call(ctx, nil, guest.Request{Op: guest.Info})
	if err == nil {
		err = g.introduce(r)
	}
	if err != nil {
		g.Retire()
		return nil, err
	}
	return g, nil
}

// Introduction returns the guest's reply to info, with which a later [Open] need not run it.
func (g *Guest) Introduction() []byte { return g.infoReply }

func (g *Guest) introduce(r reply) error {
	g.infoReply = r.said
	g.info, g.slots = r.Info, min(max(r.Slots, 1), mostSlots)
	return g.Game().Validate()
}

// Game returns the game, for the engine or the conformance check.
func (g *Guest) Game() rules.Game {
	wrapped := rules.Game{Info: g.info, Deal: g.deal, Start: g.start}
	if slices.ContainsFunc(g.info.Verbs, func(v game.Verb) bool { return v.Kind == game.Tool }) {
		wrapped.Tools = g
	}
	if g.info.Abilities&game.Bots != 0 {
		wrapped.Bot = g
	}
	return wrapped
}

// Warm has an instance ready for the first player.
func (g *Guest) Warm(ctx context.Context) {
	_, _ = g.ask(ctx, nil, guest.Request{Op: guest.Info}) // a fault is logged and counted
}

// Try deals a puzzle and looks at it, to see that the guest runs at all.
func (g *Guest) Try(ctx context.Context) error {
	deal := game.Deal{Seats: 1}
	switch {
	case len(g.info.Levels) > 0:
		deal.Level = 1
	case !g.info.Daily:
		deal.Seats = g.info.Seats
	}
	if g.info.MinSeats > 0 {
		deal.Seats = g.info.MinSeats
	}
	r, err := g.call(ctx, nil, guest.Request{Op: guest.Deal, Deal: &deal})
	if err = cmp.Or(err, g.lost(r)); err != nil {
		return err
	}
	m := g.newMatch()
	m.steps = []guest.Request{{Op: guest.Start, Puzzle: r.Puzzle}}
	if deal.Seats > 1 {
		var names []string
		for seat := range deal.Seats {
			names = append(names, fmt.Sprint("Bot", seat+1))
		}
		m.SetNames(names)
	}
	_, err = g.call(ctx, m, guest.Request{Op: guest.View})
	return err
}

// Retire ends the instances of a guest that is out of service.
func (g *Guest) Retire() { g.pool.retire() }

func (g *Guest) deal(ctx context.Context, deal game.Deal) (json.RawMessage, error) {
	r, err := g.ask(ctx, nil, guest.Request{Op: guest.Deal, Deal: &deal})
	return r.Puzzle, cmp.Or(err, g.lost(r))
}

// lost tells an author of a field that is missing from a dealt puzzle.
func (g *Guest) lost(dealt reply) error {
	if dealt.Lost == "" || !g.examined && !g.authoring {
		return nil
	}
	return fmt.Errorf("%s is lost, because JSON keeps only exported fields; begin its name with a capital", dealt.Lost)
}

// Answer answers a [game.Tool].
func (g *Guest) Answer(ctx context.Context, question game.Move) (text.Doc, error) {
	r, err := g.ask(ctx, nil, guest.Request{Op: guest.Tool, Move: question})
	return r.Doc, err
}

// Choose makes a bot's move.
func (g *Guest) Choose(ctx context.Context, seat int, facts json.RawMessage, dice *rand.Rand) (game.Move, error) {
	var seed [32]byte
	for part := range slices.Chunk(seed[:], 8) {
		binary.LittleEndian.PutUint64(part, dice.Uint64())
	}
	r, err := g.ask(ctx, nil, guest.Request{Op: guest.Choose, Seat: seat, Facts: facts, Dice: &seed})
	return r.Move, err
}
