package behaviors

import (
	"slices"
	"sync"

	"github.com/parlor-mud/parlor/mud"
)

// presence is who is where, kept in memory so that talk never waits for the disk.
type presence struct {
	mu        sync.RWMutex
	visitors  map[*mud.Session]*visitor
	occupants map[mud.Thing][]*mud.Session
	// ignoredBy is turned round from what is stored, so that a speaker whom
	// nobody ignores costs one look-up however large the audience.
	ignoredBy map[mud.Thing]map[*mud.Session]bool
}

// A visitor is kept small, since every idle player has one.
type visitor struct {
	room     mud.Thing
	seat     int32 // index among the room's occupants
	chatOff  bool
	replyTo  *mud.Player
	away     *string // the note, while they are away from the keyboard
	ignoring []ignored
}

func newPresence() *presence {
	return &presence{
		visitors:  map[*mud.Session]*visitor{},
		occupants: map[mud.Thing][]*mud.Session{},
		ignoredBy: map[mud.Thing]map[*mud.Session]bool{},
	}
}

// Room returns the room that a player is in, or "" once they have logged out.
func (w *World) Room(s *mud.Session) mud.Thing {
	v, _ := w.presence.visitor(s)
	return v.room
}

// Occupants returns who is in a room, in no order.
func (w *World) Occupants(room mud.Thing) []*mud.Session {
	p := w.presence
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.Clone(p.occupants[room])
}

// visitor returns a copy of what is known of a player, and whether they are in the world.
func (p *presence) visitor(s *mud.Session) (visitor, bool) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if v := p.visitors[s]; v != nil {
		return *v, true
	}
	return visitor{}, false
}

// edit does nothing for a player who has logged out.
func (p *presence) edit(s *mud.Session, change func(*visitor)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if v := p.visitors[s]; v != nil {
		change(v)
	}
}

// others returns at most limit of the others in a room, and how many there are.
func (p *presence) others(room mud.Thing, s *mud.Session, limit int) (some []*mud.Session, total int) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	all := p.occupants[room]
	total = len(all)
	if v := p.visitors[s]; v != nil && v.room == room {
		total--
	}
	for _, other := range all {
		if len(some) == limit {
			break
		}
		if other != s {
			some = append(some, other)
		}
	}
	return some, total
}

func (p *presence) enter(s *mud.Session, room mud.Thing) {
	p.mu.Lock()
	defer p.mu.Unlock()
	v := &visitor{}
	p.visitors[s] = v
	p.seat(s, v, room)
}

// move returns the room that the player was in, or "" if they have logged out.
func (p *presence) move(s *mud.Session, to mud.Thing) (from mud.Thing) {
	p.edit(s, func(v *visitor) {
		from = p.unseat(v)
		p.seat(s, v, to)
	})
	return from
}

func (p *presence) leave(s *mud.Session) (from mud.Thing) {
	p.edit(s, func(v *visitor) {
		from = p.unseat(v)
		p.index(s, v, nil)
		delete(p.visitors, s)
	})
	return from
}

func (p *presence) seat(s *mud.Session, v *visitor, room mud.Thing) {
	v.room, v.seat = room, int32(len(p.occupants[room]))
	p.occupants[room] = append(p.occupants[room], s)
}

func (p *presence) unseat(v *visitor) mud.Thing {
	stayers := p.occupants[v.room]
	last := len(stayers) - 1
	p.visitors[stayers[last]].seat = v.seat
	stayers[v.seat], stayers[last] = stayers[last], nil
	p.occupants[v.room] = stayers[:last]
	return v.room
}

func (p *presence) setIgnoring(s *mud.Session, list []ignored) {
	p.edit(s, func(v *visitor) { p.index(s, v, list) })
}

// index replaces a visitor's entries in ignoredBy. It needs the lock.
func (p *presence) index(s *mud.Session, v *visitor, list []ignored) {
	for _, old := range v.ignoring {
		if delete(p.ignoredBy[old.Thing], s); len(p.ignoredBy[old.Thing]) == 0 {
			delete(p.ignoredBy, old.Thing)
		}
	}
	v.ignoring = list
	for _, entry := range list {
		if p.ignoredBy[entry.Thing] == nil {
			p.ignoredBy[entry.Thing] = map[*mud.Session]bool{}
		}
		p.ignoredBy[entry.Thing][s] = true
	}
}

// listening removes the speaker, and those who ignore them, from an audience.
func (p *presence) listening(speaker *mud.Session, audience []*mud.Session) []*mud.Session {
	p.mu.RLock()
	defer p.mu.RUnlock()
	deaf := p.ignoredBy[speaker.Player().Thing]
	return slices.DeleteFunc(audience, func(s *mud.Session) bool { return s == speaker || deaf != nil && deaf[s] })
}

func (p *presence) ignores(listener, speaker *mud.Session) bool {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.ignoredBy[speaker.Player().Thing][listener]
}

// chatters returns everyone who has chat on.
func (p *presence) chatters() []*mud.Session {
	p.mu.RLock()
	defer p.mu.RUnlock()
	all := make([]*mud.Session, 0, len(p.visitors))
	for s, v := range p.visitors {
		if !v.chatOff {
			all = append(all, s)
		}
	}
	return all
}
