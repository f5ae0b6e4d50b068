package mud

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	// Guest marks an account with a made-up name, such as "Guest17", and no
	// password. It is deleted if it goes unused.
	Guest bool `json:"guest,omitempty"`
}

// Member reports whether this is an account with a name of its own: neither a guest's nor the zero Player.
func (p Player) Member() bool { return p.Thing != "" && !p.Guest }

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
	newNames    Behavior[string] // of those who have had another
	hasher      *password.Hasher
	signUps     *Quota
	guesses     *Quota
	guests      guests
}

func unchanged(old []byte) ([]byte, error) { return old, nil }

func newAccounts(h *Host) *accounts {
	return &accounts{
		host:        h,
		byName:      NewCollection[account](h, "account", unchanged), // 2 may be a guest
		counters:    NewCollection[int](h, "counter"),
		preferences: NewBehavior[preferences](h, "preferences"),
		newNames:    NewBehavior[string](h, "renamed"),
		hasher:      password.NewHasher(),
		signUps:     NewQuota(h, h.Number("limits.accounts_per_hour"), time.Hour),
		guesses:     NewQuota(h, h.Number("limits.wrong_passwords_per_minute"), time.Minute),
		guests:      newGuests(h),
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
	return s.accounts.edit(name, func(_ *Tx, a *account) error {
		a.Admin = admin
		return nil
	})
}

// SetPassword replaces a player's password and ends their connections, since it is
// the remedy for a stolen account.
func (s *Server) SetPassword(ctx context.Context, name, newPassword string) error {
	return s.accounts.setPassword(ctx, name, newPassword, nil, nil)
}

// setPassword ends every connection of the player's but keep, even one that has
// yet to reach its first prompt.
func (a *accounts) setPassword(ctx context.Context, name, newPassword string, keep *Session, v voucher) error {
	if err := checkPassword(newPassword); err != nil {
		return err
	}
	hash, err := a.hasher.Hash(ctx, newPassword)
	if err != nil {
		return err
	}
	return a.edit(name, func(tx *Tx, changed *account) error {
		if err := v.use(tx); err != nil {
			return err
		}
		changed.Password = hash
		tx.After(func() {
			for _, s := range a.host.server.roster.connections() {
				if s != keep && s.Player().Thing == changed.Thing {
					s.Close(text.Linef("Your password has been changed, so this connection is closing."))
				}
			}
		})
		return Raise(a.host, Revoking{Tx: tx, Player: changed.Player}, nil)
	})
}

func checkName(name string) error {
	if len(name) < shortestName || len(name) > longestName || !isLetters(name) {
		return text.Refusef("A name is %d to %d letters, from A to Z.", shortestName, longestName)
	}
	return nil
}

// CouldBeName reports whether a word has the shape of an account's name, as a bot's has not.
func CouldBeName(word string) bool {
	return checkName(word) == nil && !isReserved(word) || guestName.MatchString(word)
}

func isLetters(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') })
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
	if err := checkName(name); err != nil && !guestName.MatchString(name) {
		return account{}, err
	}
	found, exists, err := a.byName.Get(tx, strings.ToLower(name))
	if err == nil && !exists {
		err = text.Refusef("There is no player called %s.", capitalised(name))
	}
	return found, err
}

func (a *accounts) create(name string, hash password.Hash, v voucher) (player Player, err error) {
	err = a.host.Update(func(tx *Tx) error {
		number, err := a.nextNumber(tx)
		if err := cmp.Or(err, v.use(tx)); err != nil {
			return err
		}
		player = Player{Thing: Thing("player/" + number), Name: capitalised(name)}
		return a.add(tx, player, hash)
	})
	return player, err
}

func (a *accounts) nextNumber(tx *Tx) (string, error) {
	count, _, err := a.counters.Get(tx, "players")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(count + 1), a.counters.Put(tx, "players", count+1)
}

func (a *accounts) add(tx *Tx, player Player, hash password.Hash) error {
	key := strings.ToLower(player.Name)
	_, taken, err := a.byName.Get(tx, key)
	if err != nil {
		return err
	}
	if taken {
		return text.Refusef("Someone has just taken that name. Please choose another.")
	}
	return a.byName.Put(tx, key, account{player, hash, a.host.Now().UTC().Truncate(time.Second)})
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
	player, err = a.create(name, password.Hash{}, nil)
	return player, true, err
}

func (a *accounts) edit(name string, change func(*Tx, *account) error) error {
	return a.host.Update(func(tx *Tx) error {
		found, err := a.existing(tx, name)
		if err != nil {
			return err
		}
		if found.Guest {
			return text.Refusef("%s is a guest, and must take a name first.", found.Name)
		}
		if err := change(tx, &found); err != nil {
			return err
		}
		tx.After(func() {
			if s := a.host.Session(name); s != nil {
				s.player.Store(&found.Player)
			}
		})
		return a.byName.Put(tx, strings.ToLower(name), found)
	})
}

// forget deletes an account, with all that is kept on it. Sure, if set, has the
// last word on whether to.
func (a *accounts) forget(player Player, sure func(*Tx) error) error {
	err := a.host.Update(func(tx *Tx) error {
		if sure != nil {
			if err := sure(tx); err != nil {
				return err
			}
		}
		return Raise(a.host, Forgetting{tx, player}, func() error {
			if err := a.detach(tx, player.Thing); err != nil {
				return err
			}
			return a.byName.Delete(tx, strings.ToLower(player.Name))
		})
	})
	if err != nil {
		return err
	}
	return Raise(a.host, Forgotten{player}, nil)
}

// detach deletes a Thing's behaviors. A module that is not installed cannot say
// which of its buckets those are, so there it is whatever has the Thing as its key.
func (a *accounts) detach(tx *Tx, thing Thing) error {
	buckets, err := tx.store.Buckets()
	if err != nil {
		return err
	}
	for _, bucket := range buckets {
		module, _, _ := strings.Cut(bucket, ".")
		if a.host.server.hasModule(module) && !slices.Contains(a.host.server.behaviors, bucket) {
			continue
		}
		if err := tx.store.Delete(bucket, string(thing)); err != nil {
			return fmt.Errorf("deleting %s: %w", bucket, err)
		}
	}
	return nil
}
