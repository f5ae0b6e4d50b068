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

type visitor struct {
	room     *room
	seat     int // index among the room's occupants
	replyTo  string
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
	if r := w.presence.roomOf(s); r != nil {
		return r.thing
	}
	return ""
}

// Occupants returns who is in a room, in no order.
func (w *World) Occupants(room mud.Thing) []*mud.Session {
	p := w.presence
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.Clone(p.occupants[room])
}

func (p *presence) roomOf(s *mud.Session) *room {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if v := p.visitors[s]; v != nil {
		return v.room
	}
	return nil
}

// others returns at most limit of the others in a room, and how many there are.
func (p *presence) others(r *room, s *mud.Session, limit int) (some []*mud.Session, total int) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	all := p.occupants[r.thing]
	total = len(all)
	if v := p.visitors[s]; v != nil && v.room == r {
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

// place puts a player in a room, or takes them out of the world if it is nil.
func (p *presence) place(s *mud.Session, to *room) {
	p.mu.Lock()
	defer p.mu.Unlock()
	v := p.visitors[s]
	if v == nil {
		v = &visitor{}
		p.visitors[s] = v
	} else {
		stayers := p.occupants[v.room.thing]
		last := len(stayers) - 1
		p.visitors[stayers[last]].seat = v.seat
		stayers[v.seat], stayers[last] = stayers[last], nil
		p.occupants[v.room.thing] = stayers[:last]
	}
	if to == nil {
		p.index(s, v, nil)
		delete(p.visitors, s)
		return
	}
	v.room, v.seat = to, len(p.occupants[to.thing])
	p.occupants[to.thing] = append(p.occupants[to.thing], s)
}

func (p *presence) setIgnoring(s *mud.Session, list []ignored) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if v := p.visitors[s]; v != nil {
		p.index(s, v, list)
	}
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

func (p *presence) setReplyTo(s *mud.Session, name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if v := p.visitors[s]; v != nil {
		v.replyTo = name
	}
}

func (p *presence) replyTo(s *mud.Session) string {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return p.visitors[s].replyTo
}
