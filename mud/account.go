package mud

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud/internal/password"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	shortestName, longestName         = 3, 16
	shortestPassword, longestPassword = 8, 256
)

// A Player is an account.
type Player struct {
	// Thing is never reused, though the name of a deleted account may be.
	Thing Thing  `json:"thing"`
	Name  string `json:"name"`
	Admin bool   `json:"admin,omitempty"`
}

type account struct {
	Player
	Password password.Hash `json:"password,omitzero"`
	Created  time.Time     `json:"created"`
}

type accounts struct {
	host        *Host
	byName      Collection[account]
	counters    Collection[int]
	preferences Behavior[preferences]
	hasher      *password.Hasher
	signUps     *Quota
	guesses     *Quota
}

func newAccounts(h *Host) *accounts {
	return &accounts{
		host:        h,
		byName:      NewCollection[account](h, "account"),
		counters:    NewCollection[int](h, "counter"),
		preferences: NewBehavior[preferences](h, "preferences"),
		hasher:      password.NewHasher(),
		signUps:     NewQuota(h, h.Number("limits.accounts_per_hour"), time.Hour),
		guesses:     NewQuota(h, h.Number("limits.wrong_passwords_per_minute"), time.Minute),
	}
}

// Player returns the account with a name, in any letter case, whether or not it
// is logged in. If there is none, the error is a [text.Refusal].
func (tx *Tx) Player(name string) (Player, error) {
	found, err := tx.server.accounts.existing(tx, name)
	return found.Player, err
}

// SetAdmin grants or revokes a player's admin rights, at once if they are logged in.
func (s *Server) SetAdmin(name string, admin bool) error {
	return s.accounts.edit(name, func(a *account) { a.Admin = admin })
}

// SetPassword replaces a player's password.
func (s *Server) SetPassword(ctx context.Context, name, newPassword string) error {
	if err := checkPassword(newPassword); err != nil {
		return err
	}
	hash, err := s.accounts.hasher.Hash(ctx, newPassword)
	if err != nil {
		return err
	}
	return s.accounts.edit(name, func(a *account) { a.Password = hash })
}

func checkName(name string) error {
	if len(name) < shortestName || len(name) > longestName || !isLetters(name) {
		return text.Refusef("A name is %d to %d letters, from A to Z.", shortestName, longestName)
	}
	return nil
}

func checkPassword(candidate string) error {
	if len(candidate) < shortestPassword || len(candidate) > longestPassword {
		return text.Refusef("A password needs at least %d characters, and at most %d bytes.", shortestPassword, longestPassword)
	}
	return nil
}

func capitalised(name string) string { return strings.ToUpper(name[:1]) + strings.ToLower(name[1:]) }

func (a *accounts) find(name string) (found account, exists bool, err error) {
	err = a.host.View(func(tx *Tx) error {
		found, exists, err = a.byName.Get(tx, strings.ToLower(name))
		return err
	})
	return found, exists, err
}

func (a *accounts) existing(tx *Tx, name string) (account, error) {
	if err := checkName(name); err != nil {
		return account{}, err
	}
	found, exists, err := a.byName.Get(tx, strings.ToLower(name))
	if err == nil && !exists {
		err = text.Refusef("There is no player called %s.", capitalised(name))
	}
	return found, err
}

func (a *accounts) create(name string, hash password.Hash) (player Player, err error) {
	err = a.host.Update(func(tx *Tx) error {
		_, taken, err := a.byName.Get(tx, strings.ToLower(name))
		if err != nil {
			return err
		}
		if taken {
			return text.Refusef("Someone has just taken that name. Please choose another.")
		}
		count, _, err := a.counters.Get(tx, "players")
		if err != nil {
			return err
		}
		if err := a.counters.Put(tx, "players", count+1); err != nil {
			return err
		}
		player = Player{Thing: Thing("player/" + strconv.Itoa(count+1)), Name: capitalised(name)}
		return a.byName.Put(tx, strings.ToLower(name), account{player, hash, a.host.Now().UTC().Truncate(time.Second)})
	})
	return player, err
}

// local finds or makes an account with no questions asked. One made here has no
// password, so nobody can log in to it until the operator sets one.
func (a *accounts) local(name string) (player Player, isNew bool, err error) {
	if err := checkName(name); err != nil {
		return Player{}, false, err
	}
	found, exists, err := a.find(name)
	if err != nil || exists {
		return found.Player, false, err
	}
	player, err = a.create(name, password.Hash{})
	return player, true, err
}

func (a *accounts) edit(name string, change func(*account)) error {
	return a.host.Update(func(tx *Tx) error {
		found, err := a.existing(tx, name)
		if err != nil {
			return err
		}
		change(&found)
		tx.After(func() {
			if s := a.host.Session(name); s != nil {
				s.player.Store(&found.Player)
			}
		})
		return a.byName.Put(tx, strings.ToLower(name), found)
	})
}

// forget deletes an account, with all that the installed modules keep on it.
func (a *accounts) forget(player Player) error {
	return a.host.Update(func(tx *Tx) error {
		return Raise(a.host, Forgetting{tx, player}, func() error {
			for _, bucket := range a.host.server.behaviors {
				if err := tx.store.Delete(bucket, string(player.Thing)); err != nil {
					return fmt.Errorf("deleting %s: %w", bucket, err)
				}
			}
			return a.byName.Delete(tx, strings.ToLower(player.Name))
		})
	})
}
