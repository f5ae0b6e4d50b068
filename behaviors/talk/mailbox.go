package talk

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// The limits on tells that wait.
const (
	mostFromOne = 5  // from one player for another
	mostUnseen  = 20 // likewise, while that one is here
	mostWaiting = 30 // for one player
	mostAwaited = 20 // players for whom one has left any
	waitingDays = 30
)

// A note is a tell that waits.
type note struct {
	ID    string     `json:"id,omitempty"` // for a page to answer for
	From  mud.Player `json:"from"`
	When  time.Time  `json:"when"`
	Words string     `json:"words"`
}

// A mailbox keeps notes, so that either end's account can take them with it.
type mailbox struct {
	host  *mud.Host
	notes mud.Collection[[]note] // by "TO FROM"
	left  mud.Collection[bool]   // by "FROM TO"
}

func newMailbox(h *mud.Host) mailbox {
	m := mailbox{h, mud.NewCollection[[]note](h, "tells"), mud.NewCollection[bool](h, "told")}
	mud.Guard(h, func(e mud.Forgetting) error {
		err := m.sift(e.Tx, e.Player.Thing, func(*note) bool { return false })
		awaited, keysErr := partners(e.Tx, m.left, e.Player.Thing)
		for _, to := range awaited {
			err = errors.Join(err, m.put(e.Tx, e.Player.Thing, to, nil))
		}
		return errors.Join(err, keysErr)
	})
	mud.Guard(h, m.weigh)
	mud.On(h, func(e mud.Succeeding) {
		stored.LogFailure(h, h.Update(func(tx *mud.Tx) error { return m.forward(tx, e.Guest.Thing, e.Member.Thing) }))
	})
	return m
}

// weigh counts tells against their sender, who alone chose to have them kept.
func (m mailbox) weigh(e mud.Weighing) error {
	awaited, _ := partners(e.Tx, m.left, e.Owner) // damage here must not stop their games
	for _, to := range awaited {
		notes, _, _ := m.notes.Get(e.Tx, pair(to, e.Owner))
		for _, n := range notes {
			e.Add("waiting tells", len(n.Words))
		}
	}
	return nil
}

func pair(a, b mud.Thing) string { return string(a + " " + b) }

// partners returns the second half of each key whose first is the player.
func partners[V any](tx *mud.Tx, c mud.Collection[V], player mud.Thing) (others []mud.Thing, err error) {
	keys, err := c.Keys(tx, pair(player, ""), 0)
	for _, key := range keys {
		others = append(others, mud.Thing(strings.TrimPrefix(key, pair(player, ""))))
	}
	return others, err
}

func (m mailbox) put(tx *mud.Tx, from, to mud.Thing, notes []note) error {
	if len(notes) == 0 {
		return errors.Join(m.notes.Delete(tx, pair(to, from)), m.left.Delete(tx, pair(from, to)))
	}
	return errors.Join(m.notes.Put(tx, pair(to, from), notes), m.left.Put(tx, pair(from, to), true))
}

// fresh returns the notes from one player to another, and deletes any that have expired.
func (m mailbox) fresh(tx *mud.Tx, from, to mud.Thing) ([]note, error) {
	notes, _, err := m.notes.Get(tx, pair(to, from))
	n, oldest := len(notes), m.host.Now().AddDate(0, 0, -waitingDays)
	notes = slices.DeleteFunc(notes, func(n note) bool { return n.When.Before(oldest) })
	if len(notes) < n {
		err = m.put(tx, from, to, notes)
	}
	return notes, err
}

func (m mailbox) hasAny(tx *mud.Tx, to mud.Thing) (bool, error) {
	senders, err := partners(tx, m.notes, to)
	return len(senders) > 0, err
}

// all returns a player's notes, oldest first. Any that are damaged are left for the
// operator's check, and hold up no others.
func (m mailbox) all(tx *mud.Tx, to mud.Thing) (all []note, err error) {
	senders, err := partners(tx, m.notes, to)
	for _, from := range senders {
		notes, _ := m.fresh(tx, from, to)
		all = append(all, notes...)
	}
	slices.SortStableFunc(all, func(a, b note) int { return a.When.Compare(b.When) })
	return all, err
}

// sift visits a player's notes from the oldest, and keeps those that stay.
func (m mailbox) sift(tx *mud.Tx, to mud.Thing, stays func(*note) bool) error {
	all, err := m.all(tx, to)
	left := map[mud.Thing][]note{}
	for _, n := range all {
		kept := left[n.From.Thing]
		if stays(&n) {
			kept = append(kept, n)
		}
		left[n.From.Thing] = kept
	}
	for from, notes := range left {
		err = errors.Join(err, m.put(tx, from, to, notes))
	}
	return err
}

// forward gives a member the notes that they had not seen as a guest.
func (m mailbox) forward(tx *mud.Tx, guest, member mud.Thing) error {
	senders, err := partners(tx, m.notes, guest)
	for _, from := range senders {
		unseen, _ := m.fresh(tx, from, guest) // as in all
		own, _ := m.fresh(tx, from, member)
		err = errors.Join(err, m.put(tx, from, member, append(own, unseen...)), m.put(tx, from, guest, nil))
	}
	return err
}

func (m mailbox) add(tx *mud.Tx, n note, to mud.Player, here bool) error {
	from := n.From
	waiting, allErr := m.all(tx, to.Thing)
	own, ownErr := m.fresh(tx, from.Thing, to.Thing)
	awaited, err := partners(tx, m.left, from.Thing)
	awaited = slices.DeleteFunc(awaited, func(other mud.Thing) bool {
		notes, _ := m.fresh(tx, from.Thing, other)
		return len(notes) == 0 || other == to.Thing
	})
	err = errors.Join(err, allErr, ownErr)
	switch {
	case err != nil:
		return err
	case here && (len(own) >= mostUnseen || len(own) > 0 && len(waiting) >= mostWaiting): // so that others cannot shut a friend out
		return text.Refusef("%s has too many tells still to read, so that was not sent.", to.Name)
	case here:
		return m.put(tx, from.Thing, to.Thing, append(own, n))
	case len(own) >= mostFromOne:
		return text.Refusef("%s is logged out, and has %d of your tells waiting, which is the limit.", to.Name, mostFromOne)
	case len(waiting) >= mostWaiting:
		return text.Refusef("%s is logged out, and has %d tells waiting, which is the limit.", to.Name, mostWaiting)
	case len(awaited) >= mostAwaited:
		return text.Refusef("%s is logged out, and you have tells waiting for %d others, which is the limit.", to.Name, mostAwaited)
	}
	if err := mud.Raise(m.host, mud.Storing{Tx: tx, Owner: from.Thing, Bytes: len(n.Words)}, nil); err != nil {
		return err
	}
	return m.put(tx, from.Thing, to.Thing, append(own, n))
}
