package lasertag

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	tickEvery = time.Second / 2
	lastCall  = 30 * time.Second
)

// equip brings a player to the cellar, and sees that they hold a blaster of one of
// some colours. It needs the desk.
func (g *game) equip(s *mud.Session, teams []team) (team, error) {
	player := s.Player().Thing
	had, armed := g.teamOf(player)
	switch {
	case g.isPlaying(player):
		return had, text.Refusal(append(text.Doc{text.Linef("You are in the round already.")}, g.radar(s)...))
	case armed && slices.Contains(teams, had):
		return had, nil
	}
	t, err := g.lend(s, teams...)
	for _, b := range g.blasters {
		if err == nil && b.team != t && g.world.Where(b.thing) == player {
			err = g.rack(b.thing, player)
		}
	}
	if err == nil && !g.inArena(g.world.Room(s)) {
		if err = g.world.Move(s, g.armoury); err != nil {
			g.disarm(player)
		}
	}
	return t, err
}

func (g *game) join(s *mud.Session, colour string) error {
	g.desk.Lock()
	defer g.desk.Unlock()
	teams := g.smallerFirst()
	if teams = slices.DeleteFunc(teams, func(t team) bool { return !strings.HasPrefix(t.word(), strings.ToLower(colour)) }); len(teams) == 0 {
		return text.Refuse(text.Str("The teams are red and blue: "), text.Usage(id+" join", "[red|blue]"))
	}
	t, err := g.equip(s, teams)
	if err == nil {
		s.Send(text.Line{text.Str("You have a blaster, and are on "), t.role().Str(t.name()), text.Str(". When all are ready: "), command("start")})
	}
	return err
}

// start begins a round for all who hold a blaster, or joins the one under way.
func (g *game) start(s *mud.Session) error {
	g.desk.Lock()
	defer g.desk.Unlock()
	if _, err := g.equip(s, g.smallerFirst()); err != nil {
		return err
	}
	for _, entrant := range g.enrol(s) {
		t, armed := g.teamOf(entrant.Player().Thing)
		if armed && g.world.Room(entrant) == g.base(t) {
			entrant.Send(g.radar(entrant)...)
		} else if armed {
			entrant.Report(g.world.Move(entrant, g.base(t)))
		}
		if !armed || !g.inArena(g.world.Room(entrant)) { // they left meanwhile, or a guard kept them out
			g.withdraw(entrant)
		}
	}
	return nil
}

// enrol returns those whom it has put in the round.
func (g *game) enrol(starter *mud.Session) (entrants []*mud.Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now, candidates := g.host.Now(), []*mud.Session{starter}
	if g.round == nil {
		r := &round{ends: now.Add(roundLength), dice: rand.New(rand.NewChaCha8(g.host.Seed(now.Format(time.RFC3339Nano))))}
		g.round, candidates = r, g.visitors()
		g.host.At(now.Add(tickEvery), func() { g.tick(r) })
	}
	for _, s := range candidates {
		t, armed := g.teamOf(s.Player().Thing)
		if !armed || slices.Contains(entrants, s) {
			continue
		}
		f := g.round.entry(s.Player().Thing)
		if f == nil {
			f = &fighter{charge: fullCharge}
			g.round.fighters = append(g.round.fighters, f)
		}
		f.name, f.session, f.team, f.gone = s.Player().Name, s, t, false
		if len(candidates) == 1 {
			g.round.tell(text.Line{f.label(), text.Strf(" joins %s.", t.name())}, f)
		}
		f.send(text.Line{}, text.Line{text.Strong.Str("Go! You are on "), t.role().Str(t.name()), text.Str(". "),
			text.Str("Shoot each X that is in line with you: the farther, the more points.")})
		entrants = append(entrants, s)
	}
	g.regroup()
	return entrants
}

// regroup follows a change in who is playing. A round that all have left never
// happened. It needs mu.
func (g *game) regroup() {
	if len(g.round.people()) == 0 {
		g.round = nil
	} else {
		g.balance()
	}
}

func (g *game) leave(s *mud.Session) error {
	if !g.withdraw(s) {
		return text.Refusef("You have no blaster to hand in.")
	}
	if g.inArena(g.world.Room(s)) {
		return g.world.Move(s, g.armoury)
	}
	return nil
}

// withdraw takes a player out of any round and takes their gear, and reports whether
// they had any. They can join again with the points that they had.
func (g *game) withdraw(s *mud.Session) bool {
	player := s.Player().Thing
	g.mu.Lock()
	if f := g.playing(player); f != nil {
		f.send(text.Linef("You leave the round."))
		f.gone = true
		g.round.tell(text.Line{f.label(), text.Str(" leaves the round.")})
		g.regroup()
	}
	g.mu.Unlock()
	had := g.disarm(player)
	if had {
		s.Send(text.Line{text.Faint.Str("Your blaster goes back to the rack.")})
	}
	return had
}

func (g *game) afterWalk(e behaviors.Walk) {
	switch {
	case g.inArena(e.To):
		g.noticeArrival(e.Session)
	case e.To == g.armoury && !g.isPlaying(e.Session.Player().Thing):
	case e.From == g.armoury || g.inArena(e.From):
		g.withdraw(e.Session)
	}
}

// noticeArrival warns each enemy who has just got someone in their sights.
func (g *game) noticeArrival(s *mud.Session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f := g.playing(s.Player().Thing)
	if f == nil {
		return
	}
	for _, enemy := range g.round.people() {
		if _, _, inLine := g.sight(g.roomOf(enemy), g.roomOf(f)); inLine && enemy.team != f.team {
			enemy.send(append(text.Doc{text.Line{f.label(), text.Near.Str(" is in your sights!")}}, g.display(enemy)...)...)
		}
	}
}

func (g *game) tick(r *round) {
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
	g.desk.Lock()
	defer g.desk.Unlock()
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

// forget takes a deleted account's name off the scoreboard.
func (g *game) forget(e mud.Forgotten) {
	g.desk.Lock()
	defer g.desk.Unlock()
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range []*round{g.round, g.last} {
		if r == nil {
			continue
		}
		if f := r.entry(e.Player.Thing); f != nil {
			f.name = "(deleted)"
		}
	}
}
