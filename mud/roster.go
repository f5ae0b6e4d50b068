package mud

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/parlor-mud/parlor/mud/private/address"
	"github.com/parlor-mud/parlor/mud/text"
)

// A roster knows who is connected.
type roster struct {
	mu        sync.RWMutex
	closed    bool
	sessions  map[*Session]struct{}
	byAddress map[netip.Addr]int
	byName    map[string]*Session
	connected sync.WaitGroup
}

func newRoster() roster {
	return roster{sessions: map[*Session]struct{}{}, byAddress: map[netip.Addr]int{}, byName: map[string]*Session{}}
}

// Sessions returns everyone who is logged in, in no order.
func (h *Host) Sessions() []*Session {
	r := &h.server.roster
	r.mu.RLock()
	defer r.mu.RUnlock()
	sessions := make([]*Session, 0, len(r.byName))
	for _, s := range r.byName {
		if s.playing.Load() {
			sessions = append(sessions, s)
		}
	}
	return sessions
}

// Session returns the session of the named player, in any letter case, or nil.
func (h *Host) Session(name string) *Session {
	r := &h.server.roster
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.byName[strings.ToLower(name)]
}

// connect counts a new connection until leave is called, or refuses it.
func (r *roster) connect(s *Session, limits limits) (leave func(), err error) {
	addr := address.Household(s.Addr())
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.closed:
		return nil, text.Refusef("The parlour is closing for now. Please come back later.")
	case len(r.sessions) >= limits.connections:
		return nil, text.Refusef("The parlour is full: it has too many connections. Please come back later.")
	case r.byAddress[addr] >= limits.perAddress && !s.trusted:
		return nil, text.Refusef("There are too many connections from your address: the limit is %d.", limits.perAddress)
	}
	r.sessions[s] = struct{}{}
	r.byAddress[addr]++
	r.connected.Add(1)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.sessions, s)
		r.byAddress[addr]--
		if r.byAddress[addr] == 0 {
			delete(r.byAddress, addr)
		}
		r.connected.Done()
	}, nil
}

// logIn gives the player's name to s, and returns the session that had it.
func (r *roster) logIn(s *Session) (earlier *Session) {
	name := strings.ToLower(s.Player().Name)
	r.mu.Lock()
	defer r.mu.Unlock()
	earlier, r.byName[name] = r.byName[name], s
	return earlier
}

func (r *roster) logOut(s *Session) {
	name := strings.ToLower(s.Player().Name)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byName[name] == s {
		delete(r.byName, name)
	}
}

func (r *roster) connections() []*Session {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.AppendSeq(make([]*Session, 0, len(r.sessions)), maps.Keys(r.sessions))
}

func (r *roster) counts() (connections, players int) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return len(r.sessions), len(r.byName)
}

// close refuses new connections, and returns those that remain.
func (r *roster) close() []*Session {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	return r.connections()
}
