package lasertag

import (
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// grace is how long a round keeps the place of someone whose link has dropped.
const grace = 20 * time.Second

func (f *fighter) isAway() bool { return !f.awaited.IsZero() }

// afterLogout leaves a player standing in the round, where they can still be tagged,
// so that dropping a link gains nothing. One who quit has already left it.
func (g *game) afterLogout(e mud.LoggedOut) {
	g.lineup.Lock()
	defer g.lineup.Unlock()
	g.mu.Lock()
	f := g.playing(e.Session.Player().Thing)
	if f != nil {
		f.awaited = g.host.Now().Add(grace)
		g.round.tell(text.Line{f.label(), text.Strf(" has lost their link, and has %d seconds to come back.", grace/time.Second)})
	}
	g.mu.Unlock()
	if f == nil {
		g.withdraw(e.Session)
	}
}

// overdue returns those whose grace ran out before the round did.
func (g *game) overdue() []*fighter {
	g.mu.Lock()
	defer g.mu.Unlock()
	r, now := g.round, g.host.Now()
	if r == nil {
		return nil
	}
	return r.those(func(f *fighter) bool {
		return f.isAway() && !f.gone && !now.Before(f.awaited) && f.awaited.Before(r.ends)
	})
}

func (g *game) dismissOverdue() {
	if len(g.overdue()) == 0 { // as at most ticks, which then wait for nobody
		return
	}
	g.lineup.Lock()
	defer g.lineup.Unlock()
	for _, f := range g.overdue() {
		g.withdraw(f.session)
	}
}

// afterLogin gives a player back their place, or says what became of the round.
func (g *game) afterLogin(e mud.LoggedIn) {
	s := e.Session
	g.dismissOverdue()
	if !g.inArena(g.world.Room(s)) && !g.isPlaying(s.Player().Thing) {
		return
	}
	g.lineup.Lock()
	defer g.lineup.Unlock()
	news, room := g.readmit(s)
	s.Send(news...)
	if room != "" {
		s.Report(g.world.Move(s, room))
	}
}

// readmit returns what to tell a player, and where they now belong or "".
func (g *game) readmit(s *mud.Session) (news text.Doc, room mud.Thing) {
	g.mu.Lock()
	defer g.mu.Unlock()
	player := s.Player()
	if f := g.playing(player.Thing); f != nil {
		f.name, f.session, f.awaited = player.Name, s, time.Time{}
		g.round.tell(text.Line{f.label(), text.Str(" is back.")}, f)
		return text.Doc{text.Line{text.Strong.Str("You are back in the round, on "), f.team.role().Str(f.team.name()), text.Str(".")}}, f.room
	}
	if g.last != nil {
		if f := g.last.entry(player.Thing); f != nil && f.isAway() && !f.gone {
			f.awaited = time.Time{}
			return append(text.Doc{text.Line{text.Strong.Str("Time ran out while you were away.")}}, g.last.result(f, false)...), g.armoury
		}
	}
	if g.round != nil {
		return nil, ""
	}
	return text.Doc{text.Line{
		text.Near.Str("No round is on. "),
		text.Str("One that a restart interrupts, or that everyone leaves, is abandoned and does not count."),
	}}, ""
}
