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

// equip brings a player to the cellar, and sees that they hold a blaster of one of
// some colours. It needs the lineup lock.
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
		err = g.world.Move(s, g.armoury)
		if err != nil {
			g.disarm(player)
		}
	}
	return t, err
}

func (g *game) join(s *mud.Session, colour string) error {
	g.lineup.Lock()
	defer g.lineup.Unlock()
	teams := slices.DeleteFunc(g.smallerFirst(), func(t team) bool { return !strings.HasPrefix(t.word(), strings.ToLower(colour)) })
	if len(teams) == 0 {
		return text.Refuse(text.Str("The teams are red and blue: "), text.Usage(id+" join", "[red|blue]"))
	}
	t, err := g.equip(s, teams)
	if err == nil {
		s.Send(text.Line{
			text.Str("You have a blaster, and are on "), t.role().Str(t.name()), text.Str(". When all are ready: "), command("start"),
		})
	}
	return err
}

// start begins a round for all who hold a blaster, or joins the one under way.
func (g *game) start(s *mud.Session) error {
	g.lineup.Lock()
	defer g.lineup.Unlock()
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
		f.room, f.awaited = g.base(t), time.Time{}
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
		g.retire(f)
	}
	g.mu.Unlock()
	had := g.disarm(player)
	if had {
		s.Send(text.Line{text.Faint.Str("Your blaster goes back to the rack.")})
	}
	return had
}

// retire needs mu.
func (g *game) retire(f *fighter) {
	f.send(text.Linef("You leave the round."))
	f.gone = true
	g.round.tell(text.Line{f.label(), text.Str(" leaves the round.")})
	g.regroup()
}

func (g *game) afterWalk(e behaviors.Walk) {
	switch {
	case g.inArena(e.To):
		g.noticeArrival(e.Session, e.To)
	case e.To == g.armoury && !g.isPlaying(e.Session.Player().Thing):
	case e.From == g.armoury || g.inArena(e.From):
		g.withdraw(e.Session)
	}
}

// noticeArrival warns each enemy who has just got someone in their sights.
func (g *game) noticeArrival(s *mud.Session, room mud.Thing) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f := g.playing(s.Player().Thing)
	if f == nil {
		return
	}
	f.room = room
	for _, enemy := range g.round.people() {
		if _, _, inLine := g.sight(g.roomOf(enemy), g.roomOf(f)); inLine && enemy.team != f.team {
			enemy.send(append(text.Doc{text.Line{f.label(), text.Near.Str(" is in your sights!")}}, g.display(enemy)...)...)
		}
	}
}
