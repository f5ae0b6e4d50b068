// Package remote makes a guest into a game that the engine can run. It trusts
// nothing that the guest says.
package remote

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"sync/atomic"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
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

// A Guest is one version of a game file, as [rules.Code]. It is safe for concurrent use.
type Guest struct {
	pool *pool
	// thinkers are instances for a bot that takes its time, so that no move waits for it.
	thinkers  *pool
	log       *slog.Logger
	examined  bool
	authoring bool

	introduction []byte
	info         game.Info
	slots        int
	thinks       bool

	lines    lineMemo
	matches  atomic.Uint64
	failures atomic.Uint64
	cause    atomic.Pointer[sandbox.Fault] // why it is set aside
}

// Open asks a guest what game it is, unless config has the answer. No instance
// outlives ctx.
func Open(ctx context.Context, config Config) (*Guest, error) {
	g := &Guest{
		pool:     newPool(ctx, config.Program, config.Instances),
		thinkers: newPool(ctx, config.Program, max(1, runtime.GOMAXPROCS(0)/2)), // fewer than the cores
		log:      config.Log, examined: config.Examined, authoring: config.Authoring,
	}
	if r, err := g.decode(config.Introduction, rules.OpInfo); err == nil && g.introduce(r) == nil {
		g.introduction = config.Introduction
		return g, nil
	}
	r, err := only(g.call(ctx, &match{}, rules.Request{Op: rules.OpInfo}))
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
func (g *Guest) Introduction() []byte { return g.introduction }

func (g *Guest) introduce(r rules.Reply) error {
	g.info, g.slots, g.thinks = *r.Info, min(max(r.Slots, 1), mostSlots), r.Thinks
	return g.Game().Validate()
}

// Game returns the game, for the engine or the conformance check.
func (g *Guest) Game() rules.Game {
	return rules.Game{Info: g.info, Code: g, Sandboxed: true, Thinks: g.thinks}
}

// Warm has an instance ready for the first player.
func (g *Guest) Warm(ctx context.Context) {
	_, _ = g.ask(ctx, &match{}, rules.Request{Op: rules.OpInfo}) // a fault is logged and counted
}

// Ask implements [rules.Code].
func (g *Guest) Ask(ctx context.Context, q rules.Request) (rules.Reply, error) {
	reply, err := only(g.ask(ctx, &match{}, q))
	return reply, cmp.Or(err, g.lost(reply))
}

// lost tells an author of a field that is missing from a dealt puzzle.
func (g *Guest) lost(dealt rules.Reply) error {
	if dealt.Lost == "" || !g.examined && !g.authoring {
		return nil
	}
	return fmt.Errorf("%s is lost, because JSON keeps only exported fields; begin its name with a capital", dealt.Lost)
}

// Retire ends the instances of a guest that is out of service.
func (g *Guest) Retire() {
	g.pool.retire()
	g.thinkers.retire()
}
