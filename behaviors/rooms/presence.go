package rooms

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/mud"
)

// presence is who is where, kept in memory so that talk never waits for the disk.
type presence struct {
	mu        sync.RWMutex
	spots     map[*mud.Session]spot
	occupants map[mud.Thing][]*mud.Session
}

type spot struct {
	room  mud.Thing
	index int // among the room's occupants, or -1 for one who is confined and so hears nothing there
}

// Of returns the room that a player is in, or "" once they have logged out.
func (p *presence) Of(s *mud.Session) mud.Thing {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.spots[s].room
}

// Occupants returns who is in a room, in no order.
func (p *presence) Occupants(room mud.Thing) []*mud.Session {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.Clone(p.occupants[room])
}

// Everyone returns who is in any room, but for the confined, in no order.
func (p *presence) Everyone() []*mud.Session {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.Concat(slices.Collect(maps.Values(p.occupants))...)
}

// Others returns the others in a room, short of a crowd, and how many there are in all.
func (p *presence) Others(room mud.Thing, s *mud.Session) (some []*mud.Session, total int) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	total = len(p.occupants[room])
	if at, present := p.spots[s]; present && at.room == room && at.index >= 0 {
		total--
	}
	for _, other := range p.occupants[room] {
		if len(some) == lines.Crowd {
			break
		}
		if other != s {
			some = append(some, other)
		}
	}
	return some, total
}

func (p *presence) add(s *mud.Session, room mud.Thing) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.put(s, room)
}

// shift returns the room that the player was in, or "" if they have logged out.
func (p *presence) shift(s *mud.Session, to mud.Thing) mud.Thing {
	p.mu.Lock()
	defer p.mu.Unlock()
	from := p.take(s)
	if from != "" {
		p.put(s, to)
	}
	return from
}

func (p *presence) remove(s *mud.Session) (from mud.Thing) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.take(s)
}

func (p *presence) put(s *mud.Session, room mud.Thing) {
	if s.Confined() {
		p.spots[s] = spot{room, -1}
		return
	}
	p.spots[s] = spot{room, len(p.occupants[room])}
	p.occupants[room] = append(p.occupants[room], s)
}

// take fills a player's spot with the room's last occupant.
func (p *presence) take(s *mud.Session) (from mud.Thing) {
	at, present := p.spots[s]
	if !present || at.index < 0 {
		delete(p.spots, s)
		return at.room
	}
	stayers := p.occupants[at.room]
	last := len(stayers) - 1
	p.spots[stayers[last]] = at
	stayers[at.index], stayers[last] = stayers[last], nil
	p.occupants[at.room] = stayers[:last]
	delete(p.spots, s)
	return at.room
}

// Session returns a player's session if they are in a room, or nil.
func (rs *Rooms) Session(player mud.Player) *mud.Session {
	if s := rs.host.Session(player.Name); s != nil && s.Player().Thing == player.Thing && rs.Of(s) != "" {
		return s
	}
	return nil
}

// Companion returns the named player if they are in the same room, or nil.
func (rs *Rooms) Companion(s *mud.Session, name string) *mud.Session {
	if slices.Contains([]string{"me", "self", "myself"}, strings.ToLower(name)) && rs.host.Session(name) == nil {
		return s
	}
	if other := rs.host.Session(name); other != nil && !other.Confined() && rs.Of(other) == rs.Of(s) {
		return other
	}
	return nil
}

// Account returns the player with a name, logged in or not.
func (rs *Rooms) Account(name string) (player mud.Player, err error) {
	if s := rs.host.Session(name); s != nil && rs.Of(s) != "" {
		return s.Player(), nil
	}
	err = rs.host.View(func(tx *mud.Tx) error {
		player, err = tx.Player(name)
		return err
	})
	return player, err
}
