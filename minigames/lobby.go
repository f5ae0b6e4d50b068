package minigames

import (
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (e *engine) addLobby(h *mud.Host) {
	h.AddCommand(mud.Command{
		Name: "games", Group: gamesGroup, Summary: "What there is to play, and how you stand",
		Run: func(s *mud.Session, _ string) error {
			s.Send(lobby(h, s.Player().Thing)...)
			return nil
		},
	})
	mud.On(h, func(in mud.LoggedIn) { in.Session.Send(e.waiting(in.Session.Player().Thing)...) })
}

func lobby(h *mud.Host, player mud.Thing) (doc text.Doc) {
	for i, card := range h.Cards() {
		if i > 0 {
			doc = append(doc, text.Line{})
		}
		doc = append(doc, text.Line{text.Title.Str(card.Title), text.Str("  "), text.Cmd(card.Command)})
		if card.Blurb != "" {
			doc = append(doc, text.Linef("  %s", card.Blurb))
		}
		if card.Progress == nil {
			continue
		}
		progress, err := card.Progress(player)
		if err != nil {
			h.Log().Error("reading progress", "game", card.ID, "error", err.Error())
			progress = text.Doc{text.Line{text.Bad.Str("Your progress cannot be read just now.")}}
		}
		for _, block := range progress {
			if line, isLine := block.(text.Line); isLine {
				block = slices.Concat(text.Line{text.Str("  ")}, line)
			}
			doc = append(doc, block)
		}
	}
	if doc == nil {
		return text.Doc{text.Linef("No games are installed.")}
	}
	return doc
}

// waiting says at login which of today's puzzles are still to be played.
func (e *engine) waiting(player mud.Thing) text.Doc {
	if len(e.games) == 0 {
		return nil
	}
	var line text.Line
	done := "There are levels to play."
	for _, g := range e.games {
		r, err := g.record(player)
		switch {
		case !g.Info.Daily || err != nil: // the game reports the error when it is played
		case r.Daily >= g.today() && !r.dailyOpen():
			done = "You have played all of today's puzzles."
		case line == nil:
			line = text.Line{text.Strong.Str("Waiting today: "), g.cmd("start")}
		default:
			line = append(line, text.Str(", "), g.cmd("start"))
		}
	}
	if line == nil {
		line = text.Line{text.Str(done)}
	}
	return text.Doc{line, text.Line{text.Str("Type "), text.Cmd("games"), text.Str(" to see them all.")}}
}

func (g *hosted) card() mud.Card {
	card := mud.Card{
		ID: g.Info.ID, Title: g.Info.Title, Blurb: g.Info.Blurb, Credit: g.Info.Credit, Poster: g.Info.Poster,
		Levels: len(g.Info.Levels), Command: g.Info.ID + " start",
		Progress: func(player mud.Thing) (text.Doc, error) {
			r, err := g.record(player)
			return text.Doc{g.progress(r)}, err
		},
	}
	if g.Info.Daily {
		card.Ranking = func() (text.Doc, error) {
			table, err := g.leaders(cardRows, dayBoard(g.today(), false))
			if len(table) == 0 {
				return nil, err
			}
			return text.Doc{table}, err
		}
	}
	return card
}

func (g *hosted) progress(r record) (line text.Line) {
	if g.Info.Daily {
		state := text.Near.Str("waiting")
		if r.Daily >= g.today() {
			if state = text.Near.Str("under way"); !r.dailyOpen() {
				state = text.Strong.Str(string(r.Outcome))
			}
		}
		line = text.Line{text.Faint.Str("Today: "), state, text.Faint.Strf(". Streak: %d.", g.streak(r))}
	}
	if len(g.Info.Levels) > 0 {
		if line != nil {
			line = append(line, text.Str(" "))
		}
		line = append(line, text.Faint.Strf("Levels: %s.", g.levelTally(r)))
	}
	return line
}

// overview answers the game's bare command: where the player stands, and what to type.
func (g *hosted) overview(s *mud.Session) error {
	if t := g.tableOf(s); t != nil {
		return t.show(s)
	}
	player := s.Player().Thing
	r, err := g.record(player)
	if err != nil {
		return err
	}
	doc := appendLines(text.Doc{text.Line{text.Title.Str(g.Info.Title)}, text.Line{text.Str(g.Info.Blurb)}}, g.progress(r))
	var next []string
	if a, _, err := g.current(s); err == nil && a.Result == nil {
		doc, next = append(doc, text.Linef("You are in the middle of %s.", g.name(a))), []string{"board"}
	}
	switch {
	case g.Info.Daily && r.Daily >= g.today() && !r.dailyOpen():
		next = append(next, "top", "practice")
	case g.Info.Daily || next == nil:
		next = append(next, "start")
	}
	if g.Info.Daily && len(g.Info.Levels) > 0 {
		next = append(next, "level "+strconv.Itoa(g.levelToPlay(r)))
	}
	s.Send(append(doc, g.suggest("Next: ", append(next, "rules", "help")...))...)
	return nil
}
