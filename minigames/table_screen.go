package minigames

import (
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// publish gives the room the news, and sitters and watchers each their own screen.
func (t *table) publish(st *seating, views map[int]game.View, news text.Line, screen func(attempt, game.View) text.Doc) {
	audiences := map[int][]*mud.Session{game.Spectator: t.tables.watchersOf(t)}
	for _, who := range st.Sitters {
		if s := t.sessionOf(who); s != nil {
			audiences[t.side(st, s)] = append(audiences[t.side(st, s)], s)
		}
	}
	involved := map[*mud.Session]bool{}
	for seat, audience := range audiences {
		doc := append(appendLines(nil, news), t.screenFor(st, seat, views[seat], screen)...)
		if !st.underWay() && seat != game.Spectator {
			doc = append(doc, t.resultData(st.attemptFor(seat)))
		}
		mud.Broadcast(audience, doc...)
		for _, s := range audience {
			involved[s] = true
		}
	}
	bystanders := slices.DeleteFunc(t.world.Occupants(t.fixture.Room), func(s *mud.Session) bool { return involved[s] })
	mud.Broadcast(bystanders, appendLines(nil, news, t.verdict(st))...)
}

// screenFor fits one of a lone player's screens to a seat at the table.
func (t *table) screenFor(st *seating, seat int, view game.View, screen func(attempt, game.View) text.Doc) text.Doc {
	myTurn := seat != game.Spectator && (!t.opposed() || seat == st.Turn)
	if !myTurn {
		view.Next = nil
	}
	doc := screen(st.attemptFor(seat), view)
	switch {
	case !st.underWay() && seat == game.Spectator:
		// The last two lines are a player's own: their result, and what to type.
		return append(doc[:len(doc)-2], t.verdict(st))
	case !st.underWay() || !t.opposed():
		return doc
	case myTurn:
		return append(doc, text.Line{text.Good.Str("It is your turn.")})
	}
	return append(doc, text.Linef("It is %s's turn.", st.Sides[st.Turn].Name))
}

// verdict tells onlookers how a game ended, and is empty until it has.
func (t *table) verdict(st *seating) text.Line {
	if st.underWay() {
		return nil
	}
	if !t.opposed() {
		return text.Linef("The game at %s is %s.", t.fixture.Name, st.Results[0].phrase())
	}
	var winners []string
	for seat, r := range st.Results {
		if r.Outcome == game.Won {
			winners = append(winners, st.Sides[seat].Name)
		}
	}
	if winners == nil {
		return text.Linef("Nobody wins at %s.", t.fixture.Name)
	}
	return text.Line{text.Name.Str(text.List(winners, "and")), text.Strf(" won at %s.", t.fixture.Name)}
}

func (t *table) show(s *mud.Session) error {
	return t.with(callerOf(s), func(st *seating) error { return t.showTo(s, st) })
}

func (t *table) showTo(s *mud.Session, st *seating) error {
	if st.Attempt == nil || t.shortHanded(st) {
		s.Send(t.vacancy(st))
		return nil
	}
	seat := t.side(st, s)
	view, err := t.view(callerOf(s), *st.Attempt, seat)
	if err == nil {
		s.Send(t.screenFor(st, seat, view, t.opening)...)
	}
	return err
}

// vacancy says who sits at the table, and whom it is waiting for.
func (t *table) vacancy(st *seating) text.Line {
	var names []string
	for _, who := range st.Sitters {
		names = append(names, who.Name)
	}
	line := text.Linef("Nobody is sitting at %s.", t.fixture.Name)
	if names != nil {
		line = text.Line{text.Strf("At %s: ", t.fixture.Name), text.Name.Str(text.List(names, "and")), text.Str(".")}
	}
	if t.shortHanded(st) {
		line = append(line, text.Strf(" It needs %s.", text.Count(t.capacity()-len(names), "more player")))
	}
	return line
}

// describe is what "look" adds to the table's description.
func (t *table) describe(s *mud.Session) (doc text.Doc, err error) {
	err = t.with(callerOf(s), func(st *seating) error {
		doc = text.Doc{t.vacancy(st), text.Line{
			text.Str("You can "), text.Cmd("sit " + t.fixture.ID), text.Str(" or "), text.Cmd("watch " + t.fixture.ID), text.Str("."),
		}}
		return nil
	})
	return doc, err
}
