package mud

import (
	"bytes"
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/internal/password"
	"github.com/parlor-mud/parlor/mud/private/address"
	"github.com/parlor-mud/parlor/mud/text"
)

var (
	errWrongPassword  = errors.New("wrong password")
	errTooManyGuesses = errors.New("too many wrong passwords")
)

// An applicant is someone who wants to come in.
type applicant struct {
	addr    netip.Addr
	trusted bool
}

func (s *Server) applicant(addr netip.Addr) applicant {
	return applicant{address.Plain(addr), s.trusts(address.Plain(addr))}
}

// key is what an applicant's quotas and pace are counted by.
func (who applicant) key() string { return address.Household(who.addr).String() }

// LogIn checks a name and password that came in a door's own form, under the
// same limits and bans as the prompts. What the person got wrong is a
// [text.Refusal]. The door then calls [Server.ServeAs].
func (s *Server) LogIn(ctx context.Context, addr netip.Addr, name, secret string) (Player, error) {
	a, who, name := s.accounts, s.applicant(addr), strings.TrimSpace(name)
	if err := s.paceApplicant(ctx, who, 1); err != nil {
		return Player{}, err
	}
	err := a.host.View(func(tx *Tx) error {
		_, err := a.existing(tx, name)
		return err
	})
	_, unknown := errors.AsType[text.Refusal](err)
	var player Player
	if err == nil {
		player, err = a.verify(ctx, who, name, secret)
	}
	switch {
	case s.closed && (unknown || errors.Is(err, errWrongPassword)):
		return Player{}, text.Refusef("That is not a member's name and password.")
	case errors.Is(err, errWrongPassword):
		return Player{}, text.Refusef("That is not %s's password.", capitalised(name))
	case errors.Is(err, errTooManyGuesses):
		return Player{}, text.Refusef("Too many wrong passwords. Wait a minute, then try again.")
	case err != nil:
		return Player{}, err
	}
	return player, raise(s, LoggingIn{player, who.addr}, nil)
}

// SignUp is [Server.LogIn] for a new account. If guest is one from [Server.NewGuest],
// the account is theirs under its new name, and any session of theirs is closed.
func (s *Server) SignUp(ctx context.Context, addr netip.Addr, name, secret, invitation string, guest Player) (Player, error) {
	a, who, name := s.accounts, s.applicant(addr), strings.TrimSpace(name)
	if err := s.paceApplicant(ctx, who, 1); err != nil {
		return Player{}, err
	}
	if err := checkName(name); err != nil {
		return Player{}, err
	}
	v, err := a.join(who, Joining{Code: invitation})
	if err != nil {
		return Player{}, err
	}
	if _, taken, err := a.find(name); err != nil {
		return Player{}, err
	} else if taken {
		return Player{}, text.Refusef("The name %s is taken. Please choose another.", capitalised(name))
	}
	if err := a.vetName(who, capitalised(name)); err != nil {
		return Player{}, err
	}
	if err := checkPassword(secret); err != nil {
		return Player{}, err
	}
	hash, err := a.firstHash(ctx, who, secret, v)
	switch {
	case err != nil:
		return Player{}, err
	case guest.Guest:
		return a.nameGuest(who, guest, capitalised(name), hash, v)
	}
	return a.create(name, hash, v)
}

// verify returns the account if the password is its own.
func (a *accounts) verify(ctx context.Context, who applicant, name, answer string) (Player, error) {
	// The guess is counted first, so that parallel guesses cannot outrun the count.
	key := who.key() + " " + capitalised(name)
	if !who.trusted && !a.guesses.Take(key) {
		return Player{}, errTooManyGuesses
	}
	if err := a.host.server.paceApplicant(ctx, who, loginCost); err != nil {
		return Player{}, err
	}
	// The operator may have set a new password while the prompt waited.
	current, _, err := a.find(name)
	if err != nil {
		return Player{}, err
	}
	right, err := a.hasher.Matches(ctx, answer, current.Password)
	if err != nil {
		return Player{}, err
	}
	// It may have been replaced again while the answer was being hashed.
	latest, _, err := a.find(name)
	if err != nil {
		return Player{}, err
	}
	if !right || !bytes.Equal(latest.Password.Key, current.Password.Key) {
		a.host.server.log.Warn("wrong password", "player", capitalised(name), "addr", who.addr)
		return Player{}, errWrongPassword
	}
	a.guesses.refund(key)
	return current.Player, nil
}

// isReserved reports whether a name would let an emote pass for the server's own words
// ("You ...", "Next puzzles in"), or mean something else at login.
func isReserved(name string) bool {
	return slices.Contains([]string{"you", "your", "next", "local", "help", "parlor", "guest", "quit", "screenreader"}, strings.ToLower(name))
}

// vetName asks whether an applicant may make an account with a free name.
func (a *accounts) vetName(who applicant, name string) error {
	if isReserved(name) {
		return text.Refusef("That name is reserved. Please choose another.")
	}
	return Raise(a.host, LoggingIn{Player{Name: name}, who.addr}, nil)
}

// firstHash counts a new account against its address, unless it is vouched for, and hashes its password.
func (a *accounts) firstHash(ctx context.Context, who applicant, chosen string, v voucher) (password.Hash, error) {
	if v == nil && !who.trusted && !a.signUps.Take(who.key()) {
		return password.Hash{}, tooManySignUps()
	}
	return a.hasher.Hash(ctx, chosen)
}

func tooManySignUps() error {
	return text.Refusef("Too many new accounts have come from your address. Try again in an hour.")
}
