package behaviors

import (
	"slices"
	"strings"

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

type ignoring struct {
	*World
	lists mud.Behavior[[]ignored]
}

func (w *World) addIgnoring() {
	ig := ignoring{w, mud.NewBehavior[[]ignored](w.host, "ignoring")}
	w.host.AddCommand(mud.Command{
		Name: "ignore", Args: "[NAME]", Group: talkGroup, Summary: "Stop hearing someone, or start again",
		Run: func(s *mud.Session, name string) error { return ig.change(s, name, true) },
	})
	w.host.AddCommand(mud.Command{
		Name: "unignore", Args: "NAME", Help: text.Doc{text.Linef("  Hear someone again.")},
		Run: func(s *mud.Session, name string) error { return ig.change(s, name, false) },
	})
	mud.On(w.host, func(e mud.LoggedIn) {
		list, err := ig.list(e.Session)
		e.Session.Report(err)
		w.presence.setIgnoring(e.Session, list)
	})
}

func (ig ignoring) list(s *mud.Session) (list []ignored, err error) {
	err = ig.host.View(func(tx *mud.Tx) error {
		list, err = ig.lists.Get(tx, s.Player().Thing)
		return err
	})
	return list, err
}

func (ig ignoring) show(s *mud.Session) error {
	list, err := ig.list(s)
	if err != nil {
		return err
	}
	items := []text.Line{{text.Str("nobody")}}
	for i, entry := range list {
		items = append(items[:i], text.Line{text.Name.Str(entry.Name)})
	}
	s.Send(listLine("You are ignoring: ", items))
	return nil
}

// change takes a name off the list if it is there, and otherwise may add it.
func (ig ignoring) change(s *mud.Session, name string, mayAdd bool) error {
	if name == "" {
		return ig.show(s)
	}
	return ig.host.Update(func(tx *mud.Tx) error {
		return ig.lists.Edit(tx, s.Player().Thing, func(list *[]ignored) error {
			tx.After(func() { ig.presence.setIgnoring(s, *list) })
			if i := slices.IndexFunc(*list, func(e ignored) bool { return strings.EqualFold(e.Name, name) }); i >= 0 {
				tx.Send(s, text.Linef("You can hear %s again.", (*list)[i].Name))
				*list = slices.Delete(*list, i, i+1)
				return nil
			}
			other, err := tx.Player(name)
			switch {
			case err != nil:
				return err
			case !mayAdd:
				return text.Refusef("You are not ignoring %s.", other.Name)
			case other.Thing == s.Player().Thing:
				return text.Refusef("You cannot ignore yourself, though many have tried.")
			case len(*list) >= mostIgnored:
				return text.Refusef("You can ignore at most %d players.", mostIgnored)
			}
			*list = append(*list, ignored{other.Thing, other.Name})
			tx.Send(s, text.Line{text.Strf("You are ignoring %s. To undo it: ", other.Name), text.Cmd("unignore " + other.Name)})
			return nil
		})
	})
}
