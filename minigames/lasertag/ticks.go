package lasertag

import (
	"slices"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	tickEvery = time.Second / 2
	lastCall  = 30 * time.Second
)

func (g *game) tick(r *round) {
	g.dismissOverdue()
	tagged, over := g.advance(r)
	for _, s := range tagged {
		g.respawn(s)
	}
	if over {
		g.finish(r)
	}
}

// advance lets each drone act that is due, and asks for the next tick.
func (g *game) advance(r *round) (tagged []*mud.Session, over bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := g.host.Now()
	if g.round != r || !now.Before(r.ends) {
		return nil, g.round == r
	}
	g.host.At(slices.MinFunc([]time.Time{now.Add(tickEvery), r.ends}, time.Time.Compare), func() { g.tick(r) })
	if !r.warned && r.ends.Sub(now) <= lastCall {
		r.warned = true
		r.tell(append(text.Line{text.Near.Str("Half a minute left! ")}, r.score()...))
	}
	for _, f := range r.fighters {
		if f.isDrone() && !f.gone && !now.Before(f.ready) {
			if victim := g.act(f); victim != nil {
				tagged = append(tagged, victim.session)
			}
		}
	}
	return tagged, false
}

// finish saves everyone's record, and only then tells them the result.
func (g *game) finish(r *round) {
	g.lineup.Lock()
	defer g.lineup.Unlock()
	g.mu.Lock()
	abandoned := g.round != r
	if !abandoned {
		g.round = nil // so that r changes no more
	}
	g.mu.Unlock()
	if abandoned {
		return
	}
	bests, err := g.record(r)
	g.mu.Lock()
	g.last = r
	g.mu.Unlock()
	for _, f := range r.people() {
		g.disarm(f.session.Player().Thing)
		f.send(text.Line{}, text.Line{text.Strong.Str("The klaxon sounds. Time is up!")})
		if g.inArena(g.roomOf(f)) {
			f.session.Report(g.world.Move(f.session, g.armoury))
		}
		f.send(r.result(f, slices.Contains(bests, f))...)
		f.session.Report(err)
	}
}
