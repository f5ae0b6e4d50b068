package web

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostLogins is how many browsers may be logged in to one account. One more
// logs out the one that has been away longest.
const mostLogins = 10

var errLoggedOut = errors.New("not logged in")

// A token is a cookie's value: an account's name, a dot, and 128 random bits.
type token string

func (t token) hash() []byte {
	sum := sha256.Sum256([]byte(t))
	return sum[:]
}

// A loginList holds the browsers that are logged in to one account.
type loginList struct {
	Logins []login `json:"logins,omitempty"`
	// Revoked counts the times that all were ended, so that a password which was
	// being checked meanwhile opens nothing.
	Revoked int `json:"revoked,omitempty"`
}

type login struct {
	Hash []byte    `json:"hash"`
	Seen time.Time `json:"seen"`
	// New marks the login that made the account, until it first plays.
	New bool `json:"new,omitempty"`
}

// logins knows which browser is whose.
type logins struct {
	host  *mud.Host
	lists mud.Behavior[loginList]
	life  time.Duration
}

func (l logins) expired(one login) bool { return l.host.Now().Sub(one.Seen) >= l.life }

// find returns a token's owner, their loginList and its place there, or errLoggedOut.
func (l logins) find(tx *mud.Tx, t token) (mud.Player, loginList, int, error) {
	name, _, _ := strings.Cut(string(t), ".")
	player, err := tx.Player(name)
	if _, nobody := errors.AsType[text.Refusal](err); nobody {
		return mud.Player{}, loginList{}, 0, errLoggedOut
	} else if err != nil {
		return mud.Player{}, loginList{}, 0, err
	}
	list, err := l.lists.Get(tx, player.Thing)
	if err != nil {
		return mud.Player{}, loginList{}, 0, err
	}
	hash := t.hash()
	i := slices.IndexFunc(list.Logins, func(one login) bool { return subtle.ConstantTimeCompare(one.Hash, hash) == 1 })
	if i < 0 || l.expired(list.Logins[i]) {
		return mud.Player{}, loginList{}, 0, errLoggedOut
	}
	return player, list, i, nil
}

// owner returns whose token it is, or errLoggedOut.
func (l logins) owner(t token) (player mud.Player, one login, err error) {
	err = l.host.View(func(tx *mud.Tx) error {
		owner, list, i, err := l.find(tx, t)
		if err == nil {
			player, one = owner, list.Logins[i]
		}
		return err
	})
	return player, one, err
}

// renew starts a token's life again. Most visits are spared the write.
func (l logins) renew(t token, one login) error {
	now := l.host.Now().UTC()
	if !one.New && now.Sub(one.Seen) < min(time.Hour, l.life/10) {
		return nil
	}
	return l.edit(t, func(list *loginList, i int) { list.Logins[i] = login{Hash: one.Hash, Seen: now} })
}

// end logs one browser out.
func (l logins) end(t token) error {
	err := l.edit(t, func(list *loginList, i int) { list.Logins = slices.Delete(list.Logins, i, i+1) })
	if errors.Is(err, errLoggedOut) {
		return nil
	}
	return err
}

func (l logins) edit(t token, change func(list *loginList, i int)) error {
	return l.host.Update(func(tx *mud.Tx) error {
		player, list, i, err := l.find(tx, t)
		if err != nil {
			return err
		}
		change(&list, i)
		return l.lists.Set(tx, player.Thing, list)
	})
}

// revoke logs all of a player's browsers out.
func (l logins) revoke(tx *mud.Tx, player mud.Thing) error {
	list, _ := l.lists.Get(tx, player) // a damaged one must not stop a new password
	return l.lists.Set(tx, player, loginList{Revoked: list.Revoked + 1})
}

// revocations returns a named account's count, for issue.
func (l logins) revocations(name string) (count int) {
	_ = l.host.View(func(tx *mud.Tx) error { // any failure comes again when the password is checked
		player, err := tx.Player(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		list, err := l.lists.Get(tx, player.Thing)
		count = list.Revoked
		return err
	})
	return count
}

// issue logs a browser in, unless the account has changed since it had so many revocations.
func (l logins) issue(player mud.Player, revocations int, isNew bool) (token, error) {
	t := token(player.Name + "." + rand.Text())
	return t, l.host.Update(func(tx *mud.Tx) error {
		current, err := tx.Player(player.Name)
		if err != nil {
			return err
		}
		return l.lists.Edit(tx, player.Thing, func(list *loginList) error {
			if current.Thing != player.Thing || list.Revoked != revocations {
				return text.Refusef("That account has just changed. Please log in again.")
			}
			kept := slices.DeleteFunc(list.Logins, l.expired)
			slices.SortStableFunc(kept, func(a, b login) int { return a.Seen.Compare(b.Seen) })
			list.Logins = append(kept[max(len(kept)+1-mostLogins, 0):], login{t.hash(), l.host.Now().UTC(), isNew})
			return nil
		})
	})
}
