package cardroom

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/table"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// room is where players' tables are opened, in a world that has it.
	room mud.Thing = "room/cardroom"
	// mostOpened is how many listed tables players may open for one game.
	mostOpened = 1000
)

// A spot is where a listed table stands, or could.
type spot struct {
	blank seating.Seating
	// Summary is zero while nobody is there.
	table.Summary
	fixture bool
}

func (sp spot) joinable() bool { return sp.Code == "" || sp.Joinable() }

// placeFixtures lets the world file place tables of each game that is there at start-up.
func (c *Cardroom) placeFixtures() {
	var started atomic.Bool
	defined := map[string]bool{}
	mud.Guard(c.Host, func(mud.Starting) error {
		started.Store(true)
		return nil
	})
	c.Games.OnChange(func(id string) {
		if !started.Load() && !defined[id] {
			defined[id] = true
			c.World.Define(c.Host.Server().Alias(id), "table", func(f behaviors.Fixture) behaviors.Attachment { return c.attach(id, f) })
		}
	})
}

func (c *Cardroom) attach(id string, f behaviors.Fixture) behaviors.Attachment {
	blank := seating.Seating{Game: id, Name: f.Name, Spot: seating.Spot{Key: string(f.Thing), Word: f.ID, Room: f.Room}}
	if f.ID == id { // the game's own name means any of its tables
		blank.Spot.Word += "1"
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fixtures[f.Thing] = blank
	return behaviors.Attachment{Command: "sit " + f.ID, Look: func(*mud.Session) (text.Doc, error) {
		vacancy := text.Linef("Nobody is sitting at %s.", f.Name)
		for _, t := range c.Listed() {
			if t.Game == id && t.Spot.Key == blank.Spot.Key {
				vacancy = t.Vacancy()
			}
		}
		return text.Doc{vacancy, text.Line{text.Str("You can "), text.Cmd("sit " + f.ID), text.Str(" or "), text.Cmd("watch " + f.ID), text.Str(".")}}, nil
	}}
}

// spots returns the fixtures, and then the tables that players have opened, of each game
// that is there.
func (c *Cardroom) spots() (spots []spot) {
	c.mu.RLock()
	fixtures := slices.Collect(maps.Values(c.fixtures))
	c.mu.RUnlock()
	for _, blank := range fixtures {
		if c.World.Where(mud.Thing(blank.Spot.Key)) != "" {
			spots = append(spots, spot{blank: blank, fixture: true})
		}
	}
	placed := len(spots)
	for _, t := range c.Listed() {
		i := slices.IndexFunc(spots[:placed], func(sp spot) bool { return sp.blank.Game == t.Game && sp.blank.Spot.Key == t.Spot.Key })
		if i >= 0 {
			spots[i].Summary = t
		} else if len(t.Sitters) > 0 {
			spots = append(spots, spot{blank: seating.Seating{Game: t.Game, Name: t.Name, Spot: t.Spot}, Summary: t})
		}
	}
	slices.SortFunc(spots, func(a, b spot) int {
		x, y := a.blank.Spot, b.blank.Spot
		return cmp.Or(cmp.Compare(a.blank.Game, b.blank.Game), cmp.Compare(len(x.Word), len(y.Word)), cmp.Compare(x.Word, y.Word))
	})
	return slices.DeleteFunc(spots, func(sp spot) bool { return c.Games.Find(sp.blank.Game) == nil })
}

// ranked returns a game's spots: those where someone is looking, then those where anyone
// sits, and of each those in the player's room first.
func (c *Cardroom) ranked(s *mud.Session, id string) []spot {
	var ranks [6][]spot
	for _, sp := range c.spots() {
		if sp.blank.Game != id {
			continue
		}
		rank := 0
		if len(sp.Sitters) == 0 {
			rank = 4
		} else if !sp.Attended() {
			rank = 2
		}
		if sp.blank.Spot.Room != c.World.Room(s) {
			rank++
		}
		ranks[rank] = append(ranks[rank], sp)
	}
	return slices.Concat(ranks[:]...)
}

// sitAnywhere seats a player at a table of a game that has room, and opens one if need be.
// Options, if they have asked for any, must be the table's.
func (c *Cardroom) sitAnywhere(s *mud.Session, id string, options *string) error {
	taken, first, wanted := map[string]bool{}, 1, ""
	if options != nil {
		wanted = *options
	}
	for _, sp := range c.ranked(s, id) {
		sp.blank.Options = wanted
		if (options == nil || len(sp.Sitters) == 0 || sp.Options == wanted) && sp.joinable() {
			if err := c.SitAt(s, sp.blank); !errors.Is(err, table.ErrFull) {
				return err
			}
		}
		taken[sp.blank.Spot.Key] = true
		if sp.fixture {
			first = 2
		}
	}
	where := room
	if c.World.RoomName(room) == "" {
		where = c.World.Room(s)
	}
	for n := first; n <= mostOpened; n++ {
		blank := seating.Seating{Game: id, Options: wanted}
		blank.Name, blank.Spot = seating.Opened(id, n, where)
		if !taken[blank.Spot.Key] {
			if err := c.SitAt(s, blank); !errors.Is(err, table.ErrFull) {
				return err
			}
		}
	}
	return text.Refusef("All %d tables for that game are busy. Try again soon.", mostOpened)
}
