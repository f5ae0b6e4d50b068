package mud

import (
	"context"
	"errors"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/mud/private/address"
	"github.com/parlor-mud/parlor/mud/text"
)

const loggedInElsewhere = "You have logged in from somewhere else, so this connection is closing."

// A Session is one player's connection. Its methods are safe for concurrent
// use, except [Session.Body].
type Session struct {
	server  *Server
	conn    Conn
	door    reflect.Type // Conns of one type draw alike
	trusted bool
	ctx     context.Context
	cancel  context.CancelFunc
	ended   chan struct{} // closed once the player is logged out

	player      atomic.Pointer[Player]
	preferences atomic.Pointer[preferences]
	playing     atomic.Bool
	deadline    atomic.Int64 // the uptime by which to log in, or to type again
	out         outbox

	// These belong to the goroutine that reads.
	leave        func() // stops counting the connection
	strangeLines int    // lines read before login
	unpaid       int    // bytes read and not yet paced
}

// Serve runs a front door's connection from login to its end, and closes it.
func (h *Host) Serve(conn Conn) { h.server.serve(conn, (*Session).logIn) }

// ServeAs is [Host.Serve] for someone whom the door has already identified, as by a
// token or a key. Limits and bans still apply. IsNew is as for [LoggedIn].
func (s *Server) ServeAs(conn Conn, player Player, isNew bool) {
	s.serve(conn, func(*Session) (Player, bool, error) { return player, isNew, nil })
}

// Play runs a connection as the named player, who is created if need be, with
// no password and no pacing. It is for the operator's own terminal.
func (s *Server) Play(conn Conn, name string) {
	s.serve(conn, func(session *Session) (Player, bool, error) {
		session.trusted = true
		return s.accounts.local(name)
	})
}

// serve has identify find out who is there, and whether they are new. Its frame
// lies under every idle player, whose stack shrinks to 4 KiB only if it is nearly
// empty, so it leaves all other work to functions that return.
func (s *Server) serve(conn Conn, identify func(*Session) (Player, bool, error)) {
	session := s.newSession(conn)
	err := session.begin(identify)
	if err == nil {
		err = Catch(session.runCommands)
	}
	session.end(err)
}

func (s *Server) newSession(conn Conn) *Session {
	session := &Session{server: s, conn: conn, door: reflect.TypeOf(conn), ended: make(chan struct{})}
	session.ctx, session.cancel = context.WithCancel(context.Background())
	session.trusted = s.trusts(session.Addr())
	session.preferences.Store(&preferences{})
	session.player.Store(&Player{})
	session.deadline.Store(int64(s.uptime() + s.limits.login))
	session.out.closed = make(chan struct{})
	return session
}

// begin takes a connection as far as its first prompt.
func (s *Session) begin(identify func(*Session) (Player, bool, error)) (err error) {
	s.leave, err = s.server.roster.connect(s, s.server.limits)
	if err != nil {
		if s.server.warnings.Take(s.applicant().key()) {
			s.server.log.Warn("refused a connection", "addr", s.Addr(), "why", err.Error())
		}
		return err
	}
	return Catch(func() error { return s.enter(identify) })
}

// end undoes as much as begin did.
func (s *Session) end(err error) {
	if s.playing.Load() {
		s.Report(raise(s.server, LoggedOut{s}, nil))
		s.server.log.Info("logout", "player", s.Player().Name)
	}
	s.server.roster.logOut(s)
	close(s.ended)
	s.Report(err)
	s.Close()
	<-s.out.closed
	if s.leave != nil {
		s.leave()
	}
}

func (s *Server) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.trusted, func(p netip.Prefix) bool { return p.Contains(addr) })
}

func (s *Session) enter(identify func(*Session) (Player, bool, error)) error {
	server := s.server
	player, isNew, err := identify(s)
	if err != nil {
		return err
	}
	s.player.Store(&player)
	if err := s.pace(loginCost); err != nil {
		return err
	}
	if earlier := server.roster.logIn(s); earlier != nil {
		earlier.Close(text.Linef(loggedInElsewhere))
		<-earlier.ended
	}
	// Only now can a ban or a deletion find this session, so only now is it safe to ask.
	if err := s.admit(); err != nil {
		return err
	}
	s.deadline.Store(int64(server.uptime() + server.limits.idle))
	s.playing.Store(true)
	server.log.Info("login", "player", player.Name, "addr", s.Addr(), "new", isNew)
	return raise(server, LoggedIn{s, isNew}, nil)
}

func (s *Session) runCommands() error {
	for {
		prompt := Prompt{PromptCommand, "> "}
		if s.preferences.Load().NoPrompt {
			prompt.Text = ""
		}
		line, err := s.ask(prompt)
		if errors.Is(err, errDisconnected) {
			return nil
		}
		if err == nil {
			err = Catch(func() error { return s.server.commands.run(s, strings.ToValidUTF8(line, "\ufffd")) })
		}
		s.Report(err)
	}
}

// checkTimeouts is called about once a second.
func (s *Session) checkTimeouts(now time.Duration) {
	switch {
	case int64(now) < s.deadline.Load() || s.server.offline:
		s.checkOutput(now)
	case s.playing.Load():
		s.Close(text.Linef("You have been idle for a long time, so the door is closing. Come back soon."))
	default:
		s.Close(text.Linef("The time allowed for logging in is up. Connect again when you are ready."))
	}
}

// Player returns who is playing.
func (s *Session) Player() Player { return *s.player.Load() }

// Addr returns where the player connects from.
func (s *Session) Addr() netip.Addr { return address.Plain(s.conn.Addr()) }

// Trusted reports whether the player is exempt from pacing and quotas.
func (s *Session) Trusted() bool { return s.trusted }

// Conn returns the connection, so that a front door can recognise its own.
func (s *Session) Conn() Conn { return s.conn }

// Context returns a context that is done once the session is closed.
func (s *Session) Context() context.Context { return s.ctx }

// Terminal returns what the client reports, with the player's settings applied.
func (s *Session) Terminal() Terminal { return s.preferences.Load().apply(s.conn.Terminal()) }
