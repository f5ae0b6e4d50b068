package lasertag

import (
	"errors"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// loanLength is how long someone may hold a blaster without playing.
const loanLength = 5 * time.Minute

func (g *game) isBlaster(thing mud.Thing) bool {
	return slices.ContainsFunc(g.blasters, func(b blaster) bool { return b.thing == thing })
}

// teamOf returns the colour of the blaster that a player holds, if they hold one.
func (g *game) teamOf(player mud.Thing) (t team, armed bool) {
	for _, b := range g.blasters {
		if g.world.Where(b.thing) == player {
			return b.team, true
		}
	}
	return red, false
}

// visitors returns everyone in the cellar.
func (g *game) visitors() []*mud.Session {
	all := g.world.Occupants(g.armoury)
	for _, room := range g.arena {
		all = append(all, g.world.Occupants(room)...)
	}
	return all
}

// vetTransfer leaves alone what the game and the world do for themselves.
func (g *game) vetTransfer(t behaviors.Transfer) error {
	if t.Session == nil || !g.isBlaster(t.Thing) {
		return nil
	}
	if _, armed := g.teamOf(t.To); armed && g.world.RoomName(t.To) == "" {
		return text.Refusef("The notice says one blaster each.")
	}
	if t.From == t.Session.Player().Thing && g.isPlaying(t.From) {
		return text.Refuse(text.Str("It is strapped on for the round. To give up: "), command("leave"))
	}
	return nil
}

// afterTransfer starts a loan whenever a blaster goes anywhere but the armoury.
func (g *game) afterTransfer(t behaviors.Transfer) {
	if g.isBlaster(t.Thing) && t.To != g.armoury {
		g.logFailure(g.extendLoan(t.Thing))
	}
}

func (g *game) extendLoan(blaster mud.Thing) error {
	return g.host.Update(func(tx *mud.Tx) error { return g.loans.Set(tx, blaster, g.host.Now().Add(loanLength)) })
}

// recall takes back a blaster that is not being played with, so that none can be hoarded.
func (g *game) recall(blaster mud.Thing) error {
	g.lineup.Lock()
	defer g.lineup.Unlock()
	place := g.world.Where(blaster)
	if g.isPlaying(place) {
		return g.extendLoan(blaster)
	}
	err := g.rack(blaster, place)
	for _, s := range g.visitors() {
		if err == nil && s.Player().Thing == place {
			s.Send(text.Line{text.Faint.Str("Your blaster tires of waiting, and goes back to the rack.")})
		}
	}
	return err
}

// rack sends a blaster home. A refusal means that it has just moved, and so is on a new loan.
func (g *game) rack(blaster, from mud.Thing) error {
	if from == g.armoury {
		return nil
	}
	if err := g.world.Transfer(behaviors.Transfer{Thing: blaster, From: from}); !isRefusal(err) {
		return err
	}
	return nil
}

func (g *game) restock() {
	for _, b := range g.blasters {
		_ = g.rack(b.thing, g.world.Where(b.thing)) // if the database is read-only, its loan will bring it back
	}
}

// disarm reports whether the player had anything to hand in.
func (g *game) disarm(player mud.Thing) (had bool) {
	for _, b := range g.blasters {
		if g.world.Where(b.thing) == player {
			had = true
			g.logFailure(g.rack(b.thing, player))
		}
	}
	return had
}

// lend gives a player a free blaster of the first of some colours that has one.
func (g *game) lend(s *mud.Session, teams ...team) (team, error) {
	for _, t := range teams {
		for _, b := range g.blasters {
			if place := g.world.Where(b.thing); b.team == t && g.world.RoomName(place) != "" {
				if err := g.world.Transfer(behaviors.Transfer{Thing: b.thing, From: place, To: s.Player().Thing}); !isRefusal(err) {
					return t, err
				}
			}
		}
	}
	return red, text.Refusef("There is no blaster free for you. They come back when a round ends.")
}

// smallerFirst returns both teams, the one with fewer blasters out first.
func (g *game) smallerFirst() []team {
	var out [2]int
	for _, b := range g.blasters {
		if g.world.RoomName(g.world.Where(b.thing)) == "" {
			out[b.team]++
		}
	}
	if out[blue] < out[red] {
		return []team{blue, red}
	}
	return []team{red, blue}
}

func isRefusal(err error) bool {
	_, is := errors.AsType[text.Refusal](err)
	return is
}

func (g *game) logFailure(err error) {
	if err != nil && !isRefusal(err) {
		g.host.Log().Error("laser tag failed", "error", err.Error())
	}
}
