package behaviors

import (
	"slices"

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

func (w *World) addIgnoring() {
	w.ignoring = mud.NewBehavior[[]ignored](w.host, "ignoring")
	w.host.AddCommand(mud.Command{
		Name: "ignore", Args: "[NAME]", Group: talkGroup, Summary: "Stop hearing someone, until you unignore them",
		Run: func(s *mud.Session, args string) error { return w.changeIgnored(s, "ignore", args, ignore) },
	})
	w.host.AddCommand(mud.Command{
		Name: "unignore", Args: "NAME", Help: text.Doc{text.Linef("  Hear someone again.")},
		Run: func(s *mud.Session, args string) error { return w.changeIgnored(s, "unignore", args, unignore) },
	})
	mud.On(w.host, func(e mud.LoggedIn) {
		e.Session.Report(w.host.View(func(tx *mud.Tx) error {
			list, err := w.ignoring.Get(tx, e.Session.Player().Thing)
			w.presence.setIgnoring(e.Session, list)
			return err
		}))
	})
}

// ignoredNow returns a player's list without those whose accounts have gone.
func (w *World) ignoredNow(tx *mud.Tx, s *mud.Session) ([]ignored, error) {
	list, err := w.ignoring.Get(tx, s.Player().Thing)
	return slices.DeleteFunc(list, func(e ignored) bool {
		exists, err := stillExists(tx, mud.Player{Thing: e.Thing, Name: e.Name})
		return !exists && err == nil
	}), err
}

func (w *World) showIgnored(s *mud.Session) error {
	return w.host.View(func(tx *mud.Tx) error {
		list, err := w.ignoredNow(tx, s)
		if err != nil {
			return err
		}
		items := []text.Line{{text.Str("nobody")}}
		for i, entry := range list {
			items = append(items[:i], text.Line{text.Name.Str(entry.Name)})
		}
		s.Send(listLine("You are ignoring: ", items))
		return nil
	})
}

func (w *World) changeIgnored(s *mud.Session, command, args string, change func([]ignored, mud.Player) ([]ignored, text.Line, error)) error {
	if args == "" {
		return w.showIgnored(s)
	}
	name, err := onlyName(command, args)
	if err != nil {
		return err
	}
	return w.host.Update(func(tx *mud.Tx) error {
		other, err := tx.Player(name)
		if err != nil {
			return err
		}
		if other.Thing == s.Player().Thing {
			return text.Refusef("You cannot ignore yourself, though many have tried.")
		}
		list, err := w.ignoredNow(tx, s)
		if err != nil {
			return err
		}
		list, reply, err := change(list, other)
		if err != nil {
			return err
		}
		tx.After(func() { w.presence.setIgnoring(s, list) })
		tx.Send(s, reply)
		return w.ignoring.Set(tx, s.Player().Thing, list)
	})
}

func ignore(list []ignored, other mud.Player) ([]ignored, text.Line, error) {
	undo := text.Cmd("unignore " + other.Name)
	switch {
	case indexOf(list, other.Thing) >= 0:
		return nil, nil, text.Refuse(text.Strf("You are ignoring %s already. To undo it: ", other.Name), undo)
	case other.Guest:
		return nil, nil, text.Refusef("%s is a guest, and cannot talk.", other.Name)
	case len(list) >= mostIgnored:
		return nil, nil, text.Refusef("You can ignore at most %d players.", mostIgnored)
	}
	return append(list, ignored{other.Thing, other.Name}), text.Line{text.Strf("You are ignoring %s. To undo it: ", other.Name), undo}, nil
}

func unignore(list []ignored, other mud.Player) ([]ignored, text.Line, error) {
	i := indexOf(list, other.Thing)
	if i < 0 {
		return nil, nil, text.Refusef("You are not ignoring %s.", other.Name)
	}
	return slices.Delete(list, i, i+1), text.Linef("You can hear %s again.", other.Name), nil
}
