package mud

import (
	"context"
	"errors"
	"net/netip"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// These let a module decide who may join, and help those who are locked out. With no such
// module, anyone may join.

// Joining is raised before a new name is asked for its password. A guard may refuse it, or
// vouch for it.
type Joining struct {
	Addr netip.Addr
	// Crowded says that the address has had all its sign-ups, so only Vouch will let it in.
	Crowded bool
	// Code is the invitation that came in a door's form, if any did.
	Code string
	// Ask says something and then prompts for an invitation. It is nil for a form.
	Ask func(first text.Line) (string, error)
	// Vouch lifts the limit on sign-ups. Use is run in the update that makes the account.
	Vouch func(use func(*Tx) error)
}

// Recovering is raised when what was given for a password is not that. A guard that knows
// it for a code calls Accept, and use is run in the update that sets a new password.
type Recovering struct {
	Player Player
	Code   string
	Accept func(use func(*Tx) error)
}

// Reminding asks what to tell someone who has forgotten their password.
type Reminding struct{ Found func(advice string) }

// Vouching asks whether a word is that of a member's link, which lets a guest into a closed house.
type Vouching struct {
	Word  string
	Found func()
}

// Title returns what the operator calls this place.
func (s *Server) Title() string { return s.title }

// ShutOutStrangers confines every guest; see [Session.Confined]. Call it in Setup.
func (s *Server) ShutOutStrangers() { s.closed = true }

// Closed reports whether strangers are shut out.
func (s *Server) Closed() bool { return s.closed }

// Confined reports whether the player is a guest in a closed house. They can use only commands
// that are [Command.Tableside], and must be shown nothing but the table that they were asked to.
func (s *Session) Confined() bool { return s.server.closed && s.Player().Guest }

// Reminder says what to do about a forgotten password, or is "".
func (s *Server) Reminder() (advice string) {
	_ = raise(s, Reminding{func(found string) { advice = found }}, nil) // it can be done without
	return advice
}

// A voucher is what a guard has to do as an account is made or recovered, or nil.
type voucher func(*Tx) error

func (v voucher) use(tx *Tx) error {
	if v == nil {
		return nil
	}
	return v(tx)
}

// join asks whether an applicant may have an account.
func (a *accounts) join(who applicant, e Joining) (v voucher, err error) {
	e.Addr, e.Crowded = who.addr, !who.trusted && a.signUps.Spent(who.key())
	e.Vouch = func(use func(*Tx) error) { v = use }
	if err := Raise(a.host, e, nil); err != nil || v != nil || !e.Crowded {
		return v, err
	}
	if a.host.server.warnings.Take("sign-up " + who.key()) {
		a.host.server.log.Warn("refused a sign-up: too many from one address", "addr", who.addr)
	}
	return nil, tooManySignUps()
}

func (s *Session) askInvitation(first text.Line) (string, error) {
	s.Send(first)
	answer, err := s.ask(Prompt{PromptName, "Invitation: "})
	if err == nil && strings.TrimSpace(answer) == "" {
		err = errBack
	}
	return answer, err
}

// redeem returns a voucher for a new password, if a code is good for one.
func (a *accounts) redeem(player Player, code string) (v voucher, err error) {
	err = Raise(a.host, Recovering{player, code, func(use func(*Tx) error) { v = use }}, nil)
	return v, err
}

// Recover sets a new password by a code that came in a door's own form, and is then [Server.LogIn].
func (s *Server) Recover(ctx context.Context, addr netip.Addr, name, code, chosen string) (Player, error) {
	a, who, name := s.accounts, s.applicant(addr), strings.TrimSpace(name)
	if err := errors.Join(checkName(name), s.paceApplicant(ctx, who, loginCost)); err != nil {
		return Player{}, err
	}
	if !who.trusted && !a.guesses.Take(who.key()+" "+capitalised(name)) {
		return Player{}, text.Refusef("Too many wrong codes. Wait a minute, then try again.")
	}
	found, _, err := a.find(name)
	if err != nil {
		return Player{}, err
	}
	v, err := a.redeem(found.Player, code)
	if err == nil && v == nil {
		err = text.Refusef("That code is not %s's, or it has been used or has run out.", capitalised(name))
	}
	if err == nil {
		err = a.setPassword(ctx, name, chosen, nil, v)
	}
	if err != nil {
		return Player{}, err
	}
	return found.Player, raise(s, LoggingIn{found.Player, who.addr}, nil)
}

// ErrConfined refuses a player who is confined.
func (s *Session) ErrConfined() error {
	return text.Refusef("%s is for members. As a guest you can play and talk at the table that you were asked to.", s.server.title)
}
