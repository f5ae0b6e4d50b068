package mud

import (
	"errors"
	"net/netip"
	"regexp"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud/internal/password"
	"github.com/parlor-mud/parlor/mud/text"
)

// A guest's name has digits, so nobody can sign up as one.
var guestName = regexp.MustCompile(`^(?i:guest)[0-9]{1,11}$`)

var errStillHere = errors.New("the guest has come back")

// guests are the accounts that nobody has put a name to.
type guests struct {
	visits Collection[visit] // by Thing
	quota  *Quota
	life   time.Duration
}

// A visit is a guest's latest, to within an hour.
type visit struct {
	Player Player    `json:"player"`
	When   time.Time `json:"when"`
}

func newGuests(h *Host) guests {
	return guests{
		visits: NewCollection[visit](h, "guest"),
		quota:  NewQuota(h, h.Number("limits.guests_per_hour"), time.Hour),
		life:   h.Duration("limits.guest_life"),
	}
}

// NewGuest makes an account with no questions asked, for [Server.ServeAs]. Only the
// door can know the guest again. A closed house needs the word of a member's link. A
// limit or a ban is a [text.Refusal].
func (s *Server) NewGuest(addr netip.Addr, word string) (player Player, err error) {
	a, who := s.accounts, s.applicant(addr)
	if err := raise(s, LoggingIn{Player{Name: "Guest", Guest: true}, who.addr}, nil); err != nil {
		return Player{}, err
	}
	if !who.trusted && !a.guests.quota.Take(who.key()) {
		return Player{}, text.Refusef("Too many guests have come from your address. Log in, or try again in an hour.")
	}
	if err := s.vouchFor(word); err != nil { // after the quota, which so limits guesses
		return Player{}, err
	}
	err = a.host.Update(func(tx *Tx) error {
		number, err := a.nextNumber(tx)
		if err != nil {
			return err
		}
		player = Player{Thing: Thing("player/" + number), Name: "Guest" + number, Guest: true}
		if err := a.add(tx, player, password.Hash{}); err != nil {
			return err
		}
		return a.guests.visits.Put(tx, string(player.Thing), visit{player, s.now().UTC()})
	})
	return player, err
}

func (s *Server) vouchFor(word string) error {
	if !s.closed {
		return nil
	}
	vouched := false
	if err := raise(s, Vouching{word, func() { vouched = true }}, nil); err != nil {
		return err
	}
	if !vouched {
		return text.Refusef("%s is for members, and that link leads to no table of theirs.", s.title)
	}
	return nil
}

func (a *accounts) nameGuest(who applicant, guest Player, name string, hash password.Hash, v voucher) (Player, error) {
	if err := Raise(a.host, LoggingIn{guest, who.addr}, nil); err != nil { // a new name lifts no ban
		return Player{}, err
	}
	// A session is known by its name, so none may last from the old to the new.
	a.endSession(guest)
	defer a.endSession(guest)
	named := Player{Thing: guest.Thing, Name: name}
	return named, a.host.Update(func(tx *Tx) error {
		if found, err := a.existing(tx, guest.Name); err != nil || !found.Guest || found.Thing != guest.Thing {
			return text.Refusef("That guest's games are no longer here.")
		}
		if err := v.use(tx); err != nil {
			return err
		}
		return Raise(a.host, Naming{Tx: tx, Player: named}, func() error {
			return errors.Join(a.add(tx, named, hash), a.newNames.values.Put(tx, string(guest.Thing), name),
				a.byName.Delete(tx, strings.ToLower(guest.Name)), a.guests.visits.Delete(tx, string(guest.Thing)))
		})
	})
}

// Succeed has modules hand on to a member what they had as a guest. The door must have
// ended the guest's login.
func (s *Server) Succeed(guest, member Player) error {
	s.accounts.endSession(guest)
	s.accounts.endSession(member, text.Linef(loggedInElsewhere))
	return raise(s, Succeeding{guest, member}, nil)
}

func (a *accounts) endSession(player Player, lastWords ...text.Block) {
	if s := a.host.Session(player.Name); s != nil {
		s.Close(lastWords...)
		<-s.ended
	}
}

func (a *accounts) noteVisit(guest Player) error {
	now := a.host.Now().UTC()
	return a.host.Update(func(tx *Tx) error {
		last, found, err := a.guests.visits.Get(tx, string(guest.Thing))
		if err != nil || !found || now.Sub(last.When) < min(time.Hour, a.guests.life/10) {
			return err
		}
		return a.guests.visits.Put(tx, string(guest.Thing), visit{guest, now})
	})
}

// expireGuests deletes those who have not come back, and does so again each hour.
func (a *accounts) expireGuests() {
	defer func() { a.host.At(a.host.Now().Add(time.Hour), a.expireGuests) }()
	expired := func(tx *Tx, key string) (Player, bool) {
		last, found, _ := a.guests.visits.Get(tx, key) // a damaged one is left for the operator's check
		return last.Player, found && a.host.Now().Sub(last.When) >= a.guests.life && a.host.Session(last.Player.Name) == nil
	}
	var gone []Player
	err := a.host.View(func(tx *Tx) error {
		keys, err := a.guests.visits.Keys(tx, "", 0)
		for _, key := range keys {
			if guest, isGone := expired(tx, key); isGone {
				gone = append(gone, guest)
			}
		}
		return err
	})
	for _, guest := range gone {
		failure := a.forget(guest, func(tx *Tx) error {
			if _, isGone := expired(tx, string(guest.Thing)); !isGone {
				return errStillHere
			}
			return a.guests.visits.Delete(tx, string(guest.Thing))
		})
		// A guard may refuse, as for a guest under a sanction that has yet to run out.
		if _, refused := errors.AsType[text.Refusal](failure); !refused && !errors.Is(failure, errStillHere) {
			err = errors.Join(err, failure)
		}
	}
	if err != nil {
		a.host.Log().Error("deleting old guests", "error", err.Error())
	}
}
