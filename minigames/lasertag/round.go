package lasertag

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	roundLength = 2 * time.Minute
	fullCharge  = 6
	coolDown    = time.Second     // between shots
	stunTime    = 3 * time.Second // from being tagged until one can shoot
	shieldTime  = 6 * time.Second // and until one can be tagged, unless one shoots first
)

type team int

const (
	red team = iota
	blue
)

func (t team) other() team     { return 1 - t }
func (t team) name() string    { return [...]string{"Red", "Blue"}[t] }
func (t team) word() string    { return strings.ToLower(t.name()) }
func (t team) role() text.Role { return [...]text.Role{text.Bad, text.Cool}[t] }

// A round is under the game's mu.
type round struct {
	ends     time.Time
	dice     *rand.Rand
	fighters []*fighter
	points   [2]int // by team
	warned   bool   // that time is short
}

// A fighter is a person or a drone.
type fighter struct {
	name                 string
	team                 team
	points, tags, tagged int
	gone                 bool      // out of the round, though still on the scoreboard
	ready                time.Time // when they can next shoot or, for a drone, act
	shielded             time.Time // until when they cannot be tagged

	// room is where a drone is, or "" while it is down. For a person it is where they
	// stand if their link drops, since the world then no longer knows.
	room mud.Thing

	// These are a person's.
	session  *mud.Session
	awaited  time.Time // if their link has dropped, until when
	charge   int
	lastPost mud.Thing

	target *fighter // a drone's
}

func (f *fighter) isDrone() bool    { return f.session == nil }
func (f *fighter) label() text.Span { return f.team.role().Str(f.name) }

func (f *fighter) send(blocks ...text.Block) {
	if !f.isDrone() && !f.gone && !f.isAway() {
		f.session.Send(blocks...)
	}
}

func (g *game) roomOf(f *fighter) mud.Thing {
	switch {
	case f.gone:
		return ""
	case f.isDrone():
		return f.room
	}
	return cmp.Or(g.world.Room(f.session), f.room)
}

func (r *round) those(test func(*fighter) bool) []*fighter {
	return slices.DeleteFunc(slices.Clone(r.fighters), func(f *fighter) bool { return !test(f) })
}

// people returns those who are still playing.
func (r *round) people() []*fighter {
	return r.those(func(f *fighter) bool { return !f.isDrone() && !f.gone })
}

// entry returns a player's place in the round, even if they have left it, or nil.
func (r *round) entry(player mud.Thing) *fighter {
	for _, f := range r.fighters {
		if !f.isDrone() && f.session.Player().Thing == player {
			return f
		}
	}
	return nil
}

// playing returns a player's fighter if they are in the round under way, or nil. It needs mu.
func (g *game) playing(player mud.Thing) *fighter {
	if g.round != nil {
		if f := g.round.entry(player); f != nil && !f.gone {
			return f
		}
	}
	return nil
}

func (g *game) isPlaying(player mud.Thing) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.playing(player) != nil
}

// tell sends a line to everyone in the round but some.
func (r *round) tell(line text.Line, except ...*fighter) {
	for _, f := range r.fighters {
		if !slices.Contains(except, f) {
			f.send(line)
		}
	}
}

// exposed returns the enemies of a team who can be tagged.
func (g *game) exposed(to team) []*fighter {
	now := g.host.Now()
	return g.round.those(func(f *fighter) bool { return f.team != to && !now.Before(f.shielded) && g.inArena(g.roomOf(f)) })
}

// tag scores a hit. A person who is tagged has yet to be sent to their base.
func (g *game) tag(shooter, victim *fighter, distance int) {
	r, now, points := g.round, g.host.Now(), distance+1
	shooter.points, shooter.tags, victim.tagged = shooter.points+points, shooter.tags+1, victim.tagged+1
	r.points[shooter.team] += points
	for _, f := range r.fighters {
		if f.target == victim {
			f.target = nil
		}
	}
	if victim.isDrone() {
		victim.room, victim.target, victim.ready = "", nil, now.Add(droneRepair)
	} else {
		victim.charge, victim.lastPost, victim.ready, victim.shielded = fullCharge, "", now.Add(stunTime), now.Add(shieldTime)
		victim.room = g.base(victim.team)
	}
	scored := text.Strf(" for %s", text.Count(points, "point"))
	shooter.send(text.Line{text.Good.Str("Pew! You tag "), victim.label(), scored, text.Str(".")})
	victim.send(text.Line{text.Bad.Str("Zap! "), shooter.label(), text.Str(" tags you"), scored, text.Str(". Back to base.")})
	r.tell(text.Line{shooter.label(), text.Faint.Str(" tags "), victim.label(), text.Faint.Str(".")}, shooter, victim)
}

// respawn must not hold mu.
func (g *game) respawn(s *mud.Session) {
	t, armed := g.teamOf(s.Player().Thing)
	switch {
	case !armed || !g.isPlaying(s.Player().Thing):
	case g.world.Room(s) == g.base(t):
		s.Send(g.radar(s)...)
	default:
		s.Report(g.world.Move(s, g.base(t)))
	}
}
