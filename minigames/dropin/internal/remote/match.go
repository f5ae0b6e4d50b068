package remote

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"sync"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A match is only the steps that lead to a position. An instance that holds the
// position is a cache, so a match needs no closing and survives any crash.
type match struct {
	guest   *Guest
	id      uint64
	steps   []guest.Request
	history digest // of the steps
	// progressed says that a move is new to the guest and has not yet been viewed.
	progressed bool
	// viewed is false while a move may be a stored one, being replayed.
	viewed bool

	// A position that was viewed is in play and not being replayed, so the same view
	// will be wanted after the next move. It is fetched with that move.
	lastView *guest.Request
	ahead    map[int][]byte // by seat
}

func (g *Guest) newMatch() *match { return &match{guest: g, id: g.matches.Add(1)} }

func (g *Guest) start(ctx context.Context, puzzle json.RawMessage) (game.Match, error) {
	m := g.newMatch()
	if err := m.step(ctx, guest.Request{Op: guest.Start, Puzzle: puzzle}); err != nil {
		return nil, err
	}
	return m, nil
}

// step asks the guest only about a step that it is not known to accept. The rest go
// with the next request, so a replay costs one exchange however long it is.
//
// A step also waits if the guest cannot be run. The view that follows then fails,
// where a failure here would tell the engine that the attempt no longer plays.
func (m *match) step(ctx context.Context, q guest.Request) error {
	g, next := m.guest, m.after(q)
	var ahead map[int][]byte
	if g.examined || !g.accepted.has(next) {
		switch r, err := g.call(ctx, m, q); {
		case err == nil:
			if r.ahead != nil {
				ahead = map[int][]byte{m.lastView.Seat: r.ahead}
			}
			g.accepted.add(next)
			m.progressed = q.Op == guest.Play
		case !errors.Is(err, errNotRun) || g.examined:
			return g.explain(ctx, m, q, err)
		}
	}
	m.steps, m.history, m.lastView, m.ahead = append(m.steps, q), next, nil, ahead
	return nil
}

func (m *match) after(q guest.Request) digest {
	encoder := m.guest.encoders.Get().(*guest.Encoder)
	defer m.guest.encoders.Put(encoder)
	sum := sha256.Sum256(append(encoder.Encode(&q), m.history[:]...))
	return digest(sum[:])
}

func (m *match) SetNames(names []string) {
	q := guest.Request{Op: guest.Names, Names: names}
	m.steps, m.history = append(m.steps, q), m.after(q)
}

func (m *match) Play(ctx context.Context, move game.Move) error {
	return m.step(ctx, guest.Request{Op: guest.Play, Move: move})
}

func (m *match) View(ctx context.Context, seat int) (game.View, error) {
	view, err := m.view(ctx, seat)
	if err == nil && m.progressed {
		m.guest.failures.Store(0)
	}
	m.progressed = false
	return view, err
}

func (m *match) view(ctx context.Context, seat int) (game.View, error) {
	q := guest.Request{Op: guest.View, Seat: seat}
	m.lastView, m.viewed = &q, true
	if said, fetched := m.ahead[seat]; fetched {
		m.ahead = nil
		r, err := m.guest.decode(said, q.Op)
		return r.View, m.guest.explain(ctx, m, q, err)
	}
	r, err := m.guest.ask(ctx, m, q)
	return r.View, err
}

func (m *match) Answer(ctx context.Context, question game.Move) (text.Doc, error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.Answer, Move: question})
	return r.Doc, err
}

func (m *match) Hint(ctx context.Context, tier int) (game.Hint, error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.Hint, Tier: tier})
	return r.Hint, err
}

func (m *match) Frames(ctx context.Context) ([]text.Doc, error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.Frames})
	return r.Frames, err
}

func (m *match) Solutions(ctx context.Context) ([][]game.Move, error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.Solutions})
	return r.Solutions, err
}

func (m *match) Par(ctx context.Context) (int, error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.Par})
	return r.Par, err
}

func (m *match) End(ctx context.Context, seat int) (share, reveal text.Doc, err error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.End, Seat: seat})
	return r.Share, r.Reveal, err
}

func (m *match) Controls(ctx context.Context, seat int) (text.Doc, error) {
	r, err := m.guest.ask(ctx, m, guest.Request{Op: guest.Controls, Seat: seat})
	return r.Doc, err
}

type digest [16]byte

// A memo is a set that forgets what has not been used for longest.
type memo struct {
	mu            sync.Mutex
	recent, older map[digest]bool
}

func (m *memo) has(d digest) bool {
	m.mu.Lock()
	recent, older := m.recent[d], m.older[d]
	m.mu.Unlock()
	if older && !recent {
		m.add(d)
	}
	return recent || older
}

func (m *memo) add(d digest) {
	const generation = 1 << 15
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.recent == nil || len(m.recent) == generation {
		m.recent, m.older = map[digest]bool{}, m.recent
	}
	m.recent[d] = true
}
