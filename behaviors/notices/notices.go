// Package notices keeps what a player must not miss until they have seen it. A terminal
// has once it is sent, and a page says when. It is a part of package behaviors.
package notices

import (
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostKept is how many wait for one player. Past that the oldest goes.
const mostKept = 10

// A Notice is a line for one player.
type Notice struct {
	Line text.Line `json:"line"`
	// Topic, if set, has it take the place of any other on that topic.
	Topic string `json:"topic,omitempty"`
	// Until, if set, is when it stops being true.
	Until time.Time `json:"until,omitzero"`
	// Repeated says that each login tells them so anyway, which is enough for a terminal.
	Repeated bool `json:"repeated,omitempty"`
}

type kept struct {
	ID string `json:"id"`
	Notice
}

func (k kept) message() text.Doc {
	return text.Doc{text.Envelope{Kind: text.Notice, Notice: k.ID}, k.Line}
}

// Notices is safe for concurrent use.
type Notices struct {
	host  *mud.Host
	rooms *rooms.Rooms
	// unseen is by Thing. It is no behavior, since a full allowance must not refuse a mute.
	unseen mud.Collection[[]kept]
}

// New is for Setup.
func New(h *mud.Host, rs *rooms.Rooms) *Notices {
	n := &Notices{h, rs, mud.NewCollection[[]kept](h, "unseen")}
	mud.Guard(h, func(e mud.Forgetting) error { return n.store(e.Tx, e.Player.Thing, nil) })
	mud.On(h, func(e mud.LoggedIn) { e.Session.Report(n.deliver(e.Session)) })
	mud.On(h, func(e mud.Succeeding) { stored.LogFailure(h, n.forward(e.Guest, e.Member)) })
	mud.Guard(h, func(e mud.Seen) error {
		return n.drop(e.Session, func(k kept) bool { return slices.Contains(e.Notices, k.ID) })
	})
	return n
}

// NewID returns a name for a notice that a page is to answer for.
func NewID() string { return rand.Text()[:10] }

// Post tells a player something, now or when they are back.
func (n *Notices) Post(tx *mud.Tx, player mud.Player, notice Notice) error {
	list, _, _ := n.unseen.Get(tx, string(player.Thing)) // damage here must not stop what the notice is about
	before := len(list)
	list = slices.DeleteFunc(list, func(k kept) bool { return k.Topic != "" && k.Topic == notice.Topic })
	k := kept{NewID(), notice}
	tx.After(func() {
		if s := n.rooms.Session(player); s != nil {
			s.Send(k.message()...)
		}
	})
	if s := n.rooms.Session(player); s == nil || s.Context().Err() != nil || s.Terminal().Stage {
		list = append(list[max(len(list)+1-mostKept, 0):], k)
	} else if len(list) == before {
		return nil
	}
	return n.store(tx, player.Thing, list)
}

func (n *Notices) store(tx *mud.Tx, player mud.Thing, list []kept) error {
	if len(list) == 0 {
		return n.unseen.Delete(tx, string(player))
	}
	return n.unseen.Put(tx, string(player), list)
}

// forward gives a member what they had not seen as a guest, but for what was about that account.
func (n *Notices) forward(guest, member mud.Player) error {
	return n.host.Update(func(tx *mud.Tx) error {
		list, _, err := n.unseen.Get(tx, string(guest.Thing))
		for _, k := range list {
			if k.Topic == "" {
				err = errors.Join(err, n.Post(tx, member, k.Notice))
			}
		}
		return errors.Join(err, n.store(tx, guest.Thing, nil))
	})
}

func (n *Notices) deliver(s *mud.Session) error {
	list, err := n.list(s)
	now, page := n.host.Now(), s.Terminal().Stage
	shown := slices.DeleteFunc(slices.Clone(list), func(k kept) bool { return !k.Until.IsZero() && !now.Before(k.Until) || k.Repeated && !page })
	if len(shown) > 0 && !page {
		s.Send(text.Line{})
	}
	for _, k := range shown {
		s.Send(k.message()...)
	}
	if err != nil || len(list) == 0 {
		return err
	}
	return n.drop(s, func(k kept) bool { return holds(list, k) && (!page || !holds(shown, k)) })
}

func holds(list []kept, k kept) bool {
	return slices.ContainsFunc(list, func(other kept) bool { return other.ID == k.ID })
}

func (n *Notices) list(s *mud.Session) (list []kept, err error) {
	err = n.host.View(func(tx *mud.Tx) error {
		list, _, err = n.unseen.Get(tx, string(s.Player().Thing))
		return err
	})
	return list, err
}

func (n *Notices) drop(s *mud.Session, done func(kept) bool) error {
	if list, err := n.list(s); !slices.ContainsFunc(list, done) {
		return err
	}
	return n.host.Update(func(tx *mud.Tx) error {
		list, _, err := n.unseen.Get(tx, string(s.Player().Thing))
		if err != nil {
			return err
		}
		return n.store(tx, s.Player().Thing, slices.DeleteFunc(list, done))
	})
}
