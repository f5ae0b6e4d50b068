package minigames

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// errAtTable finishes a sentence such as "Undo is not".
func errAtTable(what string) error {
	return text.Refuse(text.Str(what+" for tables. To play by yourself, first "), text.Cmd("stand"), text.Str("."))
}

// find returns the table in the player's room that some words mean.
func (ts *tables) find(s *mud.Session, verb, words string) (*table, error) {
	if word, rest := text.Cut(words); strings.EqualFold(word, "at") {
		words = rest
	}
	room := ts.world.Room(s)
	here := slices.DeleteFunc(slices.Clone(ts.all), func(t *table) bool { return t.fixture.Room != room })
	if len(here) == 0 {
		return nil, text.Refusef("There is no game table in this room.")
	}
	var meant []*table
	choices := text.Line{text.Str("Which table? ")}
	for i, t := range here {
		if strings.EqualFold(words, t.fixture.ID) {
			return t, nil
		}
		if t.fixture.Matches(words) || strings.EqualFold(words, t.Info.ID) {
			meant = append(meant, t)
		}
		if i > 0 {
			choices = append(choices, text.Str(", "))
		}
		choices = append(choices, text.Cmd(verb+" "+t.fixture.ID))
	}
	if len(meant) != 1 {
		return nil, text.Refusal{choices}
	}
	return meant[0], nil
}

func (ts *tables) sit(s *mud.Session, words string) error {
	t, err := ts.find(s, "sit", words)
	if err != nil {
		return err
	}
	if at := ts.sitterOf(s.Player().Thing).table; at != nil {
		if st, err := at.load(); at == t || err != nil || at.opposed() && st.underWay() { // leaving would forfeit
			return text.Refuse(text.Strf("You are already at %s. To leave it, ", at.fixture.Name), text.Cmd("stand"), text.Str("."))
		}
		if err := at.stand(s); err != nil {
			return err
		}
	}
	return t.sit(s)
}

func (ts *tables) watch(s *mud.Session, words string) error {
	t, err := ts.find(s, "watch", words)
	if err != nil {
		return err
	}
	if ts.sitterOf(s.Player().Thing).table != t {
		ts.setWatching(s, t)
		s.Send(text.Line{text.Strf("You watch %s. To stop, ", t.fixture.Name), text.Cmd("stand"), text.Str(".")})
	}
	return t.show(s)
}

func (ts *tables) stand(s *mud.Session, _ string) error {
	left, err := ts.leave(s)
	if err == nil && !left {
		return text.Refusef("You are not at a table.")
	}
	return err
}

// leave gives up the player's seat and stops them watching.
func (ts *tables) leave(s *mud.Session) (left bool, err error) {
	if t := ts.setWatching(s, nil); t != nil {
		left = true
		s.Send(text.Linef("You stop watching %s.", t.fixture.Name))
	}
	if t := ts.sitterOf(s.Player().Thing).table; t != nil {
		return true, t.stand(s)
	}
	return left, nil
}
