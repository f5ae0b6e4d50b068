package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostListed is how many tables a list has room for.
const mostListed = 24

func (ts *Tables) addCommands() {
	for _, command := range []mud.Command{
		{Name: "sit", Args: "[GAME]", Summary: "Take a seat, and play in company", Run: ts.Sit},
		{Name: "watch", Args: "[TABLE]", Summary: "Follow the game at a table", Run: ts.watch},
		{Name: "stand", Summary: "Leave your seat, or stop watching", Run: ts.stand},
		{Name: "tables", Summary: "See who is playing what", Run: ts.listTables, Bare: true},
		{Name: "invite", Args: "NAME", Summary: "Call someone over to your table", Run: ts.invite},
	} {
		command.Group = "Tables"
		ts.host.AddCommand(command)
	}
}

// Sit seats a player at the table or game that some words mean. They keep any seat
// that they have until the new one is theirs.
func (ts *Tables) Sit(s *mud.Session, words string) error {
	player := s.Player().Thing
	old, _ := ts.tablesOf(player)
	var t *table
	var id string
	if t = old; old == nil || words != "" {
		var err error
		if t, id, err = ts.find(s, "sit", words); err != nil {
			return err
		}
	}
	if old != nil {
		if done, err := ts.stay(s, old, old == t || old.gameID == id); done {
			return err
		}
	}
	var tried []*table
	for err := errFull; errors.Is(err, errFull); tried = append(tried, t) {
		var room mud.Thing
		if id != "" {
			if t, room, err = ts.free(s, id, tried); err != nil {
				return err
			}
		} else if room = t.summary.Load().room; len(tried) > 0 || !t.summary.Load().joinable {
			return text.Refuse(text.Str("Every seat is taken, but you can "), text.Cmd("watch "+t.summary.Load().id),
				text.Str(", or "), text.Cmd("sit "+t.gameID), text.Str(" for another table."))
		}
		if err = ts.seat(s, t, room); err != nil && !errors.Is(err, errFull) {
			return err
		}
	}
	if old == nil {
		return nil
	}
	return old.with(func() error { return old.vacate(stood(), player) })
}

// stay reports whether a player who asks for a seat is to keep the one that they have.
func (ts *Tables) stay(s *mud.Session, t *table, same bool) (bool, error) {
	var playing bool
	err := t.with(func() error { playing = t.playing(s.Player().Thing); return nil })
	switch room := t.summary.Load().room; {
	case same && ts.world.Room(s) != room && ts.world.RoomName(room) != "":
		if err := ts.where.Arrive(s, t.gameID); err != nil {
			return true, err
		}
		return true, ts.world.Move(s, room)
	case same && s.Terminal().Stage:
		return true, errors.Join(ts.where.Arrive(s, t.gameID), t.with(func() error { return t.show(s) }))
	case !same && playing && err == nil:
		return true, text.Refuse(text.Strf("You are already at %s, in mid-game. To go on, ", t.name()), text.Cmd("sit"),
			text.Str("; to lose it and leave, "), text.Example("stand"), text.Str("."))
	case same:
		return true, text.Refuse(text.Strf("You are already at %s. To leave it, ", t.name()), text.Example("stand"), text.Str("."))
	}
	return false, nil
}

func (ts *Tables) seat(s *mud.Session, t *table, room mud.Thing) error {
	if err := ts.goTo(s, room); err != nil {
		return err
	}
	_, watched := ts.tablesOf(s.Player().Thing)
	if watched == t { // or they would see everything twice
		ts.setWatching(s, nil)
	}
	err := t.with(func() error { return t.sit(s, room) })
	if err != nil && watched == t {
		ts.setWatching(s, t)
	} else if err == nil && watched != nil && watched.gameID != t.gameID {
		err = ts.stopWatching(s, "You stopped watching "+watched.name()+".")
	} else if err == nil && watched != nil {
		ts.setWatching(s, nil)
		err = ts.where.Update(s.Player().Thing, func(st *whereabouts.State) { st.Watching = "" })
	}
	ts.cardChanged(t.gameID, s.Player().Thing)
	return err
}

func (ts *Tables) goTo(s *mud.Session, room mud.Thing) error {
	if ts.world.Room(s) == room {
		return nil
	}
	return ts.world.Move(s, room)
}

func (ts *Tables) watch(s *mud.Session, words string) error {
	t, id, err := ts.find(s, "watch", words)
	if err != nil {
		return err
	}
	if t == nil {
		tables := ts.ranked(s, id)
		if len(tables) == 0 {
			return text.Refuse(text.Str("Nobody is playing that. To open a table, "), text.Cmd("sit "+id), text.Str("."))
		}
		t = tables[0]
	}
	switch seated, watched := ts.tablesOf(s.Player().Thing); {
	case seated == t:
	case seated != nil && (seated.gameID == t.gameID || seated.summary.Load().room != t.summary.Load().room):
		return text.Refuse(text.Strf("You are seated at %s. To leave it, ", seated.name()), text.Example("stand"), text.Str("."))
	default:
		if watched != nil && watched.gameID != t.gameID {
			if err := ts.stopWatching(s, "You stopped watching "+watched.name()+"."); err != nil {
				return err
			}
		}
		if err := ts.goTo(s, t.summary.Load().room); err != nil {
			return err
		}
		if err := ts.where.Update(s.Player().Thing, func(st *whereabouts.State) { st.Arrive(t.gameID); st.Watching = t.address() }); err != nil {
			return err
		}
		ts.setWatching(s, t)
		s.Send(text.Line{text.Strf("You watch %s. To stop, ", t.name()), text.Cmd("stand"), text.Str(".")})
	}
	return t.with(func() error { return t.show(s) })
}

// stand ends a watch if there is one, since that costs nothing, and otherwise frees a seat.
func (ts *Tables) stand(s *mud.Session, words string) error {
	player := s.Player().Thing
	t, watched := ts.tablesOf(player)
	var err error
	switch {
	case words != "" && !strings.EqualFold(words, "up"):
		return text.Refuse(text.Str("Nothing was done, since "), text.Code.Str("stand"), text.Str(" takes no more words."))
	case watched != nil:
		t, err = watched, ts.StopWatching(s)
	case t != nil:
		err = t.with(func() error {
			if err := t.checkLeaving(s); err != nil {
				return err
			}
			return t.vacate(stood(), player)
		})
	default:
		return text.Refusef("You are not at a table.")
	}
	if err != nil {
		return err
	}
	ts.cardChanged(t.gameID, player)
	// A verb by itself must not go on to their own puzzle, which they have not opened.
	return ts.where.Update(player, func(st *whereabouts.State) {
		if st.Game == t.gameID {
			st.Game = ts.Seated(player)
		}
	})
}

// checkLeaving keeps an old link from forfeiting a game that began after it was drawn.
func (t *table) checkLeaving(s *mud.Session) error {
	player := s.Player().Thing
	visitor := place.Visit(s, t.game)
	if !t.playing(player) || visitor.Check(func() string { return t.state(t.seatOf(player)) }) == nil {
		return nil
	}
	return text.Refuse(text.Str("That would forfeit the game. If you mean it, type "), text.Example("stand"), text.Str("."))
}

func (ts *Tables) listTables(s *mud.Session, _ string) error {
	busy := ts.list(func(t *table) bool { return ts.open(t) && t.summary.Load().people > 0 })
	var free, full text.Table
	for _, t := range busy {
		summary := t.summary.Load()
		who := text.Line{text.Name.Str(text.List(summary.names, "and")), text.Faint.Str(" (waiting)")}
		if summary.underWay {
			who[1].Text = " (playing)"
		}
		if summary.joinable {
			free = append(free, []text.Line{{text.Cmd("sit " + summary.id)}, who})
		} else {
			full = append(full, []text.Line{{text.Cmd("watch " + summary.id)}, who})
		}
	}
	rows := slices.Concat(free, full)
	doc := text.Doc{text.Line{text.Title.Str("Tables")}, rows[:min(len(rows), mostListed)]}
	if len(rows) == 0 {
		doc = append(doc, text.Linef("Nobody is at a table."))
	} else if len(rows) > mostListed {
		doc = append(doc, text.Linef("And %d more.", len(rows)-mostListed))
	}
	var opposed []text.Span
	for _, g := range ts.games.All() {
		if g.Info.Seats > 1 {
			opposed = append(opposed, text.Cmd("sit "+g.Info.ID))
		}
	}
	s.Send(append(doc, screen.Listed(text.Faint.Str("To open one: "), append(opposed, text.Usage("sit", "GAME"))))...)
	return nil
}

func (ts *Tables) invite(s *mud.Session, name string) error {
	t, _ := ts.tablesOf(s.Player().Thing)
	to := ts.host.Session(name)
	switch {
	case t == nil || ts.games.Find(t.gameID) == nil:
		return text.Refuse(text.Str("First take a seat: "), text.Usage("sit", "GAME"))
	case name == "" || len(strings.Fields(name)) > 1:
		return text.Refuse(text.Str("Invite one player at a time: "), text.Usage("invite", "NAME"), text.Str(". See "), text.Cmd("who"), text.Str("."))
	case to == nil:
		return text.Refuse(text.Str("Nobody of that name is in the house. See "), text.Cmd("who"), text.Str("."))
	case slices.Contains(t.summary.Load().names, to.Player().Name):
		return text.Refusef("%s is at the table already.", to.Player().Name)
	case !s.Trusted() && !ts.invites.Take(string(s.Player().Thing)):
		return text.Refusef("That is too many invitations for one minute.")
	}
	how := "sit "
	if !t.summary.Load().joinable {
		how = "watch "
	}
	return ts.world.Speak(behaviors.Speech{
		From: s, To: to, Self: text.Doc{text.Linef("You invite %s to %s.", to.Player().Name, t.name())},
		Others: text.Doc{text.Line{
			text.Name.Str(s.Player().Name), text.Strf(" invites you to %s. To go there, ", t.name()), text.Cmd(how + t.summary.Load().id), text.Str("."),
		}},
	})
}
