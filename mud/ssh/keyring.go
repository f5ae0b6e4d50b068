package ssh

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// An attachment is a key that logs a player in.
type attachment struct {
	key
	Owner mud.Player `json:"owner"`
	Label string     `json:"label,omitempty"`
	Added time.Time  `json:"added"`
	// Suspended is set by [mud.Revoking], so that a new password also shuts out
	// whoever attached a key with the old one.
	Suspended bool `json:"suspended,omitempty"`
}

// A keyring holds every player's keys.
type keyring struct {
	host     *mud.Host
	most     int
	byPlayer mud.Behavior[[]attachment]
	owners   mud.Collection[mud.Thing] // by fingerprint; only a pointer into byPlayer
}

func newKeyring(h *mud.Host) keyring {
	r := keyring{
		host: h, most: h.Number("limits.ssh_keys"),
		byPlayer: mud.NewBehavior[[]attachment](h, "keys"), owners: mud.NewCollection[mud.Thing](h, "owner"),
	}
	mud.Guard(h, func(e mud.Forgetting) error { return r.forget(e.Tx, e.Player.Thing) })
	mud.Guard(h, func(e mud.Revoking) error {
		// Not after the commit, since the next update in this one may attach a key.
		if c := connOf(h.Session(e.Player.Name)); c != nil {
			c.revoked.Store(true)
		}
		return r.suspend(e.Tx, e.Player.Thing)
	})
	return r
}

func indexOf(keys []attachment, k key) int {
	return slices.IndexFunc(keys, func(a attachment) bool { return a.key == k })
}

func (r keyring) find(k key) (attached attachment, found bool, err error) {
	if k == (key{}) {
		return attachment{}, false, nil
	}
	err = r.host.View(func(tx *mud.Tx) error {
		attached, found, err = r.lookUp(tx, k)
		if found {
			attached.Owner, err = current(tx, attached.Owner)
		}
		return err
	})
	return attached, found && err == nil, err
}

// current gives an owner their present name and rights.
func current(tx *mud.Tx, owner mud.Player) (mud.Player, error) {
	player, stands, err := tx.Current(owner)
	if err == nil && !stands {
		err = errors.New("its account has gone")
	}
	return player, err
}

func (r keyring) lookUp(tx *mud.Tx, k key) (attachment, bool, error) {
	owner, found, err := r.owners.Get(tx, k.Fingerprint)
	if !found {
		return attachment{}, false, err
	}
	keys, err := r.byPlayer.Get(tx, owner)
	if i := indexOf(keys, k); i >= 0 {
		return keys[i], true, nil
	}
	return attachment{}, false, err
}

func (r keyring) list(player mud.Player) (keys []attachment, err error) {
	err = r.host.View(func(tx *mud.Tx) error {
		keys, err = r.byPlayer.Get(tx, player.Thing)
		return err
	})
	return keys, err
}

// attach adds the key that a connection came with. One that the player has already
// is put back to work, and takes the label if one is given.
func (r keyring) attach(player mud.Player, c *conn, label string) (isNew bool, err error) {
	k := c.key
	err = r.host.Update(func(tx *mud.Tx) error {
		if c.revoked.Load() {
			return text.Refusef("Your password has changed. Connect again and log in with it first.")
		}
		if _, err := current(tx, player); err != nil {
			return err
		}
		if other, found, err := r.lookUp(tx, k); err != nil {
			return err
		} else if found && other.Owner.Thing != player.Thing {
			owner, err := current(tx, other.Owner)
			return cmp.Or(err, text.Refusef("That key logs in as %s. Remove it there first.", owner.Name))
		}
		return r.byPlayer.Edit(tx, player.Thing, func(keys *[]attachment) error {
			i := indexOf(*keys, k)
			isNew = i < 0
			switch {
			case !isNew:
				(*keys)[i].Label, (*keys)[i].Suspended = cmp.Or(label, (*keys)[i].Label), false
			case len(*keys) >= r.most:
				return text.Refuse(text.Strf("You have as many keys as are allowed, which is %d. Make room with ", r.most),
					removeUsage(), text.Str("."))
			default:
				owner := mud.Player{Thing: player.Thing, Name: player.Name}
				*keys = append(*keys, attachment{key: k, Owner: owner, Label: label, Added: r.host.Now().UTC().Truncate(time.Second)})
			}
			return r.owners.Put(tx, k.Fingerprint, player.Thing)
		})
	})
	return isNew, err
}

// detach removes the key that choose picks from the player's.
func (r keyring) detach(player mud.Player, choose func([]attachment) (int, error)) (removed attachment, err error) {
	err = r.host.Update(func(tx *mud.Tx) error {
		return r.byPlayer.Edit(tx, player.Thing, func(keys *[]attachment) error {
			i, err := choose(*keys)
			if err != nil {
				return err
			}
			removed = (*keys)[i]
			*keys = slices.Delete(*keys, i, i+1)
			return r.owners.Delete(tx, removed.Fingerprint)
		})
	})
	return removed, err
}

// suspend and forget pass over a list that cannot be read: it lets nobody in, and
// must not stand in the way of a new password or a deletion.
func (r keyring) suspend(tx *mud.Tx, owner mud.Thing) error {
	keys, _ := r.byPlayer.Get(tx, owner)
	if len(keys) == 0 {
		return nil
	}
	for i := range keys {
		keys[i].Suspended = true
	}
	return r.byPlayer.Set(tx, owner, keys)
}

func (r keyring) forget(tx *mud.Tx, owner mud.Thing) (err error) {
	keys, _ := r.byPlayer.Get(tx, owner)
	for _, k := range keys {
		err = errors.Join(err, r.owners.Delete(tx, k.Fingerprint))
	}
	return err
}
