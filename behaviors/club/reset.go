package club

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	resetLife   = 2 * 24 * time.Hour
	adminsNamed = 3
)

// A reset is a code that is good for one new password. Only its hash is kept, since it opens the account.
type reset struct {
	Hash []byte    `json:"hash"`
	Ends time.Time `json:"ends"`
}

type resets struct {
	host     *mud.Host
	byPlayer mud.Collection[reset] // no behavior, since a full allowance must not keep anyone out

	mu     sync.Mutex
	admins []string // who have been; nil until they are wanted
}

func newResets(h *mud.Host) *resets {
	r := &resets{host: h, byPlayer: mud.NewCollection[reset](h, "reset")}
	mud.Guard(h, r.accept)
	mud.Guard(h, r.remind)
	mud.Guard(h, func(e mud.Forgetting) error { return r.byPlayer.Delete(e.Tx, string(e.Player.Thing)) })
	// A new password, however it is set, ends a code that is still about.
	mud.Guard(h, func(e mud.Revoking) error { return r.byPlayer.Delete(e.Tx, string(e.Player.Thing)) })
	mud.On(h, func(e mud.LoggedIn) { r.notice(e.Session.Player()) })
	mud.On(h, func(e mud.LoggedOut) { r.notice(e.Session.Player()) })
	return r
}

func hashOf(code string) []byte {
	sum := sha256.Sum256([]byte(code))
	return sum[:]
}

func (r *resets) issue(s *mud.Session, player mud.Player) error {
	code := newCode()
	doc, _ := handOver(r.host, s, resetWord, code)
	return r.host.Update(func(tx *mud.Tx) error {
		tx.Send(s, append(doc, text.Line{text.Faint.Strf("Give it only to %s. It is good once, for two days: "+
			"by the link, or in place of the password.", player.Name)})...)
		return r.byPlayer.Put(tx, string(player.Thing), reset{hashOf(code), r.host.Now().Add(resetLife).UTC()})
	})
}

func (r *resets) accept(e mud.Recovering) error {
	fits := func(tx *mud.Tx) (bool, error) {
		kept, found, err := r.byPlayer.Get(tx, string(e.Player.Thing))
		return found && r.host.Now().Before(kept.Ends) && subtle.ConstantTimeCompare(kept.Hash, hashOf(readCode(e.Code))) == 1, err
	}
	return r.host.View(func(tx *mud.Tx) error {
		good, err := fits(tx)
		if good {
			e.Accept(func(tx *mud.Tx) error {
				if good, err := fits(tx); good || err != nil {
					return err
				}
				return text.Refusef("That code has just been used.")
			})
		}
		return err
	})
}

// remind names no admin to the strangers of a closed club.
func (r *resets) remind(e mud.Reminding) error {
	whom := strings.TrimSpace(text.Clean(r.host.Setting("club.contact")))
	var names []string
	var err error
	if whom == "" && !r.host.Server().Closed() {
		names, err = r.adminNames()
	}
	if len(names) > 0 {
		whom = "an admin, " + text.List(names, "or") + ","
	}
	e.Found("Forgotten your password? Ask " + cmp.Or(whom, "an admin") + " for a code.")
	return err
}

// adminNames reads every account only once.
func (r *resets) adminNames() (names []string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err = r.host.View(func(tx *mud.Tx) (err error) {
		if r.admins == nil {
			var all []mud.Player
			all, err = tx.Members("", 0)
			r.admins = []string{}
			for _, player := range slices.DeleteFunc(all, func(p mud.Player) bool { return !p.Admin }) {
				r.admins = append(r.admins, player.Name)
			}
		}
		for _, name := range r.admins {
			if player, _ := tx.Player(name); player.Admin && len(names) < adminsNamed {
				names = append(names, name)
			}
		}
		return err
	})
	return names, err
}

// notice learns of someone who has been made an admin since the accounts were read.
func (r *resets) notice(player mud.Player) {
	if !player.Admin {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.admins != nil && !slices.Contains(r.admins, player.Name) {
		r.admins = append(r.admins, player.Name)
	}
}
