package talk

import (
	"cmp"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const mostIgnored = 200

// An ignored is an entry in a player's list. The Thing decides, so a new player
// who takes a deleted one's name starts with a clean slate.
type ignored struct {
	Thing mud.Thing `json:"thing"`
	Name  string    `json:"name"`
}

func indexOf(list []ignored, player mud.Thing) int {
	return slices.IndexFunc(list, func(e ignored) bool { return e.Thing == player })
}

func (t *Talk) loadIgnored(s *mud.Session) error {
	return t.host.View(func(tx *mud.Tx) error {
		list, err := t.ignored.Get(tx, s.Player().Thing)
		if len(list) > 0 {
			t.setIgnoring(s, list)
		}
		return err
	})
}

func (t *Talk) setIgnoring(s *mud.Session, list []ignored) {
	t.edit(s, func(l *listener) {
		t.reindex(s, l.ignoring, list)
		l.ignoring = list
	})
}

// reindex replaces a player's entries in ignoredBy. It needs the lock.
func (t *Talk) reindex(s *mud.Session, before, after []ignored) {
	for _, entry := range before {
		delete(t.ignoredBy[entry.Thing], s)
		if len(t.ignoredBy[entry.Thing]) == 0 {
			delete(t.ignoredBy, entry.Thing)
		}
	}
	for _, entry := range after {
		if t.ignoredBy[entry.Thing] == nil {
			t.ignoredBy[entry.Thing] = map[*mud.Session]bool{}
		}
		t.ignoredBy[entry.Thing][s] = true
	}
}

// hearing removes the speaker, and those who ignore them, from an audience.
func (t *Talk) hearing(speaker *mud.Session, audience []*mud.Session) []*mud.Session {
	t.mu.RLock()
	defer t.mu.RUnlock()
	deaf := t.ignoredBy[speaker.Player().Thing]
	return slices.DeleteFunc(audience, func(s *mud.Session) bool { return s == speaker || deaf != nil && deaf[s] })
}

// Ignores reports whether one player ignores another.
func (t *Talk) Ignores(s *mud.Session, speaker mud.Thing) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.ignoredBy[speaker][s]
}

// Reaches reports whether one player's words may be shown to another, logged in or not:
// the speaker is neither silenced nor ignored.
func (t *Talk) Reaches(tx *mud.Tx, speaker, listener mud.Thing) bool {
	ignoring, _ := t.ignored.Get(tx, listener) // their login reports any damage
	return indexOf(ignoring, speaker) < 0 && !stored.IsRefusal(mud.Raise(t.host, Relaying{tx, speaker}, nil))
}

// ignoredNow returns a player's list under their present names, and without those whose accounts have gone.
func (t *Talk) ignoredNow(tx *mud.Tx, s *mud.Session) ([]ignored, error) {
	list, err := t.ignored.Get(tx, s.Player().Thing)
	kept := list[:0]
	for _, e := range list {
		if now, stands, damage := tx.Current(mud.Player{Thing: e.Thing, Name: e.Name}); stands || damage != nil {
			kept = append(kept, ignored{e.Thing, cmp.Or(now.Name, e.Name)})
		}
	}
	return kept, err
}

func (t *Talk) showIgnored(s *mud.Session) error {
	return t.host.View(func(tx *mud.Tx) error {
		list, err := t.ignoredNow(tx, s)
		if err != nil {
			return err
		}
		var players []mud.Player
		for _, entry := range list {
			players = append(players, mud.Player{Name: entry.Name})
		}
		s.Send(lines.Players("You are ignoring: ", players))
		return nil
	})
}

// A listEdit returns a list with or without a player, and the reply.
type listEdit func([]ignored, mud.Player) ([]ignored, text.Line, error)

func (t *Talk) editIgnored(command string, change listEdit) func(*mud.Session, string) error {
	return func(s *mud.Session, args string) error {
		if args == "" {
			return t.showIgnored(s)
		}
		name, err := words.OnlyName(command, args)
		if err != nil {
			return err
		}
		return t.saveIgnored(s, name, change)
	}
}

func (t *Talk) saveIgnored(s *mud.Session, name string, change listEdit) error {
	return t.host.Update(func(tx *mud.Tx) error {
		other, err := tx.Player(name)
		if err != nil {
			return err
		}
		if other.Thing == s.Player().Thing {
			return text.Refusef("You cannot ignore yourself, though many have tried.")
		}
		list, err := t.ignoredNow(tx, s)
		if err != nil {
			return err
		}
		list, reply, err := change(list, other)
		if err != nil {
			return err
		}
		if indexOf(list, other.Thing) >= 0 { // what they have left must not fill the mailbox
			if err := t.mail.put(tx, other.Thing, s.Player().Thing, nil); err != nil {
				return err
			}
		}
		tx.After(func() { t.setIgnoring(s, list) })
		tx.Send(s, reply)
		return t.ignored.Set(tx, s.Player().Thing, list)
	})
}

func ignore(list []ignored, other mud.Player) ([]ignored, text.Line, error) {
	undo := text.Cmd("unignore " + other.Name)
	switch {
	case indexOf(list, other.Thing) >= 0:
		return nil, nil, text.Refuse(text.Strf("You are ignoring %s already. To undo it: ", other.Name), undo)
	case len(list) >= mostIgnored:
		return nil, nil, text.Refusef("You can ignore at most %d players.", mostIgnored)
	}
	reply := text.Line{text.Strf("You are ignoring %s. To undo it: ", other.Name), undo}
	return append(list, ignored{other.Thing, other.Name}), reply, nil
}

func unignore(list []ignored, other mud.Player) ([]ignored, text.Line, error) {
	i := indexOf(list, other.Thing)
	if i < 0 {
		return nil, nil, text.Refusef("You are not ignoring %s.", other.Name)
	}
	return slices.Delete(list, i, i+1), text.Linef("You can hear %s again.", other.Name), nil
}
