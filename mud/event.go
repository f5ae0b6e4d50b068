package mud

import (
	"fmt"
	"net/netip"
	"reflect"
	"runtime/debug"
)

// The core's events. A module defines its own as any named type.
type (
	// Starting is raised once all modules are set up. A guard's error stops start-up.
	Starting struct{}
	// Reloading is raised on SIGHUP. A guard rereads its files, and its error is logged.
	Reloading struct{}
	// LoggingIn asks whether someone may come in. It is raised after the password
	// is checked, and for a new player also before the account is made, with no Thing.
	LoggingIn struct {
		Player Player
		Addr   netip.Addr
	}
	// LoggedIn is raised before a player's first prompt.
	LoggedIn struct {
		Session *Session
		New     bool // the account has just been made
	}
	// LoggedOut is raised once for each LoggedIn, and before that player's next.
	LoggedOut struct{ Session *Session }
	// Forgetting is raised inside the update that deletes an account. Behaviors
	// go by themselves; a guard deletes whatever else it keeps on the player.
	Forgetting struct {
		Tx     *Tx
		Player Player
	}
	// Forgotten is raised once that update is on disk, for deleting what is too
	// much for one update. A crash may come first, so note the work in Forgetting.
	Forgotten struct{ Player Player }
	// Naming is raised inside the update in which a guest takes a name, or a member
	// is given another. The Thing stays the same.
	Naming struct {
		Tx     *Tx
		Player Player
		Member bool // they were no guest
	}
	// Revoking is raised inside an update after which a player must prove again who
	// they are, such as a new password or a ban. A door that remembers logins guards it.
	Revoking struct {
		Tx     *Tx
		Player Player
		// Banned says that [LoggingIn] keeps them out meanwhile, so a door may keep a login
		// that is their only way back.
		Banned bool
	}
	// Quitting is raised when a player types "quit", before they are told goodbye.
	Quitting struct{ Session *Session }
	// UnknownCommand is raised for a line that no command takes. A guard that knows
	// what was meant returns a [text.Refusal] that says so.
	UnknownCommand struct {
		Session *Session
		Line    string
		// Phrases are the commands that have its first word as a verb, each with that word.
		Phrases []string
	}
)

// handlers holds functions of one event type E: func(E) error and func(E).
type handlers struct{ guards, listeners []any }

// Guard registers fn to run before each event of type E. An error, usually a
// [text.Refusal], stops it from happening.
func Guard[E any](h *Host, fn func(E) error) {
	on := handlersOf[E](h)
	on.guards = append(on.guards, fn)
}

// On registers fn to run after each event of type E.
func On[E any](h *Host, fn func(E)) {
	on := handlersOf[E](h)
	on.listeners = append(on.listeners, fn)
}

// Raise runs the event's guards, then change (which may be nil), then its
// listeners, in the order of their modules. It stops at the first error.
func Raise[E any](h *Host, event E, change func() error) error {
	return raise(h.server, event, change)
}

func handlersOf[E any](h *Host) *handlers {
	h.mustBeInSetup()
	kind := reflect.TypeFor[E]()
	if h.server.handlers[kind] == nil {
		h.server.handlers[kind] = &handlers{}
	}
	return h.server.handlers[kind]
}

func raise[E any](s *Server, event E, change func() error) error {
	return dispatch(s, s.handlersFor(reflect.TypeFor[E]()), event, change)
}

func (s *Server) handlersFor(kind reflect.Type) handlers {
	if registered := s.handlers[kind]; registered != nil {
		return *registered
	}
	return handlers{}
}

func dispatch[E any](s *Server, on handlers, event E, change func() error) error {
	for _, guard := range on.guards {
		if err := Catch(func() error { return guard.(func(E) error)(event) }); err != nil {
			return err
		}
	}
	if change != nil {
		if err := change(); err != nil {
			return err
		}
	}
	for _, listener := range on.listeners {
		s.contain("an event listener", func() { listener.(func(E))(event) })
	}
	return nil
}

// Catch runs fn, and returns a panic in it as an error that holds the stack.
func Catch(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn()
}
