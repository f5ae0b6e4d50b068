package lasertag

import (
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// inRound runs an action for a player who is in a round that still has time.
func (g *game) inRound(s *mud.Session, action func(*fighter) error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	f := g.playing(s.Player().Thing)
	switch {
	case f == nil:
		return text.Refuse(text.Str("You are not in a round. To play: "), command("start"))
	case !g.host.Now().Before(g.round.ends):
		return text.Refusef("Time is up.")
	}
	return action(f)
}

func (g *game) shoot(s *mud.Session, args string) error {
	var tagged *mud.Session
	err := g.inRound(s, func(f *fighter) error {
		direction, err := g.aim(f, args)
		if err == nil {
			err = g.checkBlaster(f)
		}
		if err != nil {
			return err
		}
		if victim := g.fire(f, direction); victim != nil {
			tagged = victim.session
		}
		f.send(g.display(f)...)
		return nil
	})
	if tagged != nil {
		g.respawn(tagged)
	}
	return err
}

// aim returns the direction that some words mean, or "" for the fighter's own room.
func (g *game) aim(f *fighter, words string) (string, error) {
	here := g.roomOf(f)
	if words == "" || strings.EqualFold(words, "here") {
		if !slices.ContainsFunc(g.round.fighters, func(e *fighter) bool { return e.team != f.team && g.roomOf(e) == here }) {
			return "", text.Refusal{text.Linef("No enemy is in this room, so you hold your fire."), g.advice(f)}
		}
		return "", nil
	}
	matches := text.Complete(words, directions())
	for _, enemy := range g.round.fighters {
		named := strings.EqualFold(words, enemy.name) || enemy.isDrone() && strings.EqualFold(words, "drone")
		if direction, _, inLine := g.sight(here, g.roomOf(enemy)); named && inLine && enemy.team != f.team && len(matches) == 0 {
			return direction, nil
		}
	}
	switch {
	case len(matches) != 1:
		return "", text.Refusal{text.Linef("Shoot north, east, south or west, or name an enemy who is in line."), g.advice(f)}
	case len(g.lineOfFire(here, matches[0])) < 2:
		return "", text.Refusef("There is a wall to the %s, so you hold your fire.", matches[0])
	}
	return matches[0], nil
}

func (g *game) checkBlaster(f *fighter) error {
	switch wait := f.ready.Sub(g.host.Now()); {
	case f.charge == 0:
		return text.Refusal{text.Linef("Click. Your blaster is empty."), g.advice(f)}
	case wait > 0:
		return text.Refusef("Your blaster needs %s more.", text.Count(int((wait+time.Second-1)/time.Second), "second"))
	}
	return nil
}

// fire returns who was tagged, or nil.
func (g *game) fire(f *fighter, direction string) *fighter {
	f.charge, f.ready, f.shielded = f.charge-1, g.host.Now().Add(coolDown), time.Time{}
	line := g.lineOfFire(g.roomOf(f), direction)
	for distance, room := range line {
		if distance == 0 && direction != "" { // a shot along an exit is aimed past the room
			continue
		}
		for _, enemy := range g.exposed(f.team) {
			if g.roomOf(enemy) == room {
				g.tag(f, enemy, distance)
				return enemy
			}
		}
	}
	if slices.ContainsFunc(g.round.fighters, func(e *fighter) bool {
		return e.team != f.team && slices.Contains(line, g.roomOf(e)) && g.host.Now().Before(e.shielded)
	}) {
		f.send(text.Linef("Pew! It bounces off the shield of someone who has just come back."))
	} else {
		f.send(text.Linef("Pew! You hit nothing but fog."))
	}
	return nil
}

func (g *game) recharge(s *mud.Session, _ string) error {
	return g.inRound(s, func(f *fighter) error {
		switch here := g.roomOf(f); {
		case !slices.Contains(g.posts, here):
			return noPost()
		case f.charge == fullCharge:
			return text.Refusef("Your blaster is full.")
		case f.lastPost == here:
			return text.Refusal{text.Linef("You have drained this post. Use the one in the far corner next."), g.advice(f)}
		default:
			f.charge, f.lastPost = fullCharge, here
		}
		f.send(append(text.Doc{text.Line{text.Good.Str("Bzzt! Your blaster is full.")}}, g.display(f)...)...)
		return nil
	})
}

func noPost() error {
	return text.Refusef("There is no charging post here. The radar marks each with a c.")
}
