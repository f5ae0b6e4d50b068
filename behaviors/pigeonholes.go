package behaviors

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// The limits on tells that wait.
const (
	mostFromOne = 5  // from one player for another
	mostWaiting = 30 // for one player
	mostAwaited = 20 // players for whom one has left any
	waitingDays = 30
)

// A note is a tell that waits.
type note struct {
	From  mud.Player `json:"from"`
	When  time.Time  `json:"when"`
	Words string     `json:"words"`
}

// pigeonholes keep notes, so that either end's account can take them with it.
type pigeonholes struct {
	host  *mud.Host
	notes mud.Collection[[]note] // by "TO FROM"
	left  mud.Collection[bool]   // by "FROM TO"
}

func newPigeonholes(h *mud.Host) pigeonholes {
	p := pigeonholes{h, mud.NewCollection[[]note](h, "tells"), mud.NewCollection[bool](h, "told")}
	mud.Guard(h, func(e mud.Forgetting) error {
		_, err := p.takeAll(e.Tx, e.Player.Thing)
		awaited, keysErr := partners(e.Tx, p.left, e.Player.Thing)
		for _, to := range awaited {
			err = errors.Join(err, p.put(e.Tx, e.Player.Thing, to, nil))
		}
		return errors.Join(err, keysErr)
	})
	return p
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

func (p pigeonholes) put(tx *mud.Tx, from, to mud.Thing, notes []note) error {
	if len(notes) == 0 {
		return errors.Join(p.notes.Delete(tx, pair(to, from)), p.left.Delete(tx, pair(from, to)))
	}
	return errors.Join(p.notes.Put(tx, pair(to, from), notes), p.left.Put(tx, pair(from, to), true))
}

// fresh returns the notes from one player to another, and deletes any that have expired.
func (p pigeonholes) fresh(tx *mud.Tx, from, to mud.Thing) ([]note, error) {
	notes, _, err := p.notes.Get(tx, pair(to, from))
	n, oldest := len(notes), p.host.Now().AddDate(0, 0, -waitingDays)
	if notes = slices.DeleteFunc(notes, func(n note) bool { return n.When.Before(oldest) }); len(notes) < n {
		err = p.put(tx, from, to, notes)
	}
	return notes, err
}

func (p pigeonholes) hasAny(tx *mud.Tx, to mud.Thing) (bool, error) {
	senders, err := partners(tx, p.notes, to)
	return len(senders) > 0, err
}

// all returns a player's notes, oldest first. Any that are damaged are left for the
// operator's check, and hold up no others.
func (p pigeonholes) all(tx *mud.Tx, to mud.Thing) (all []note, err error) {
	senders, err := partners(tx, p.notes, to)
	for _, from := range senders {
		notes, _ := p.fresh(tx, from, to)
		all = append(all, notes...)
	}
	slices.SortStableFunc(all, func(a, b note) int { return a.When.Compare(b.When) })
	return all, err
}

func (p pigeonholes) takeAll(tx *mud.Tx, to mud.Thing) ([]note, error) {
	all, err := p.all(tx, to)
	for _, n := range all {
		err = errors.Join(err, p.put(tx, n.From.Thing, to, nil))
	}
	return all, err
}

func (p pigeonholes) add(tx *mud.Tx, from, to mud.Player, words string) error {
	waiting, allErr := p.all(tx, to.Thing)
	own, ownErr := p.fresh(tx, from.Thing, to.Thing)
	awaited, err := partners(tx, p.left, from.Thing)
	awaited = slices.DeleteFunc(awaited, func(other mud.Thing) bool {
		notes, _ := p.fresh(tx, from.Thing, other)
		return len(notes) == 0 || other == to.Thing
	})
	switch err = errors.Join(err, allErr, ownErr); {
	case err != nil:
		return err
	case len(own) >= mostFromOne:
		return text.Refusef("%s is logged out, and has %d of your tells waiting, which is the limit.", to.Name, mostFromOne)
	case len(waiting) >= mostWaiting:
		return text.Refusef("%s is logged out, and has %d tells waiting, which is the limit.", to.Name, mostWaiting)
	case len(awaited) >= mostAwaited:
		return text.Refusef("%s is logged out, and you have tells waiting for %d others, which is the limit.", to.Name, mostAwaited)
	}
	sender := mud.Player{Thing: from.Thing, Name: from.Name}
	return p.put(tx, from.Thing, to.Thing, append(own, note{sender, p.host.Now().UTC(), words}))
}
