// Package lobby is what spans the games: their cards, the list of them, what waits
// at login, and making room in an account.
package lobby

import (
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/verbs"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	cardRows = 3
	// mostUnderWay is how many of one game's unfinished attempts a login lists.
	mostUnderWay = 3
)

// A Lobby is one server's.
type Lobby struct {
	verbs.Services
	library *ledger.Library
}

// New is for the engine's Setup.
func New(services verbs.Services, library *ledger.Library) *Lobby {
	l, h := &Lobby{services, library}, services.Host
	h.AddCommand(mud.Command{
		Name: "games", Bare: true, Group: verbs.Group, Summary: "What there is to play, and how you stand",
		Run: func(s *mud.Session, _ string) error {
			s.Send(l.list(s.Player().Thing)...)
			return nil
		},
	})
	h.AddCommand(mud.Command{
		Name: "tidy", Args: "[finished|all]", Group: "You", Summary: "See the room that your games take, or make more", Run: l.tidy,
	})
	mud.On(h, func(in mud.LoggedIn) {
		if player := in.Session.Player(); !in.Session.Confined() {
			in.Session.Send(screen.Lines(l.waiting(player.Thing), l.library.Unranked(player))...)
		}
	})
	mud.Guard(h, l.showResults)
	l.Games.OnChange(func(string) {
		if err := mud.Raise(h, mud.CardsChanged{}, nil); err != nil {
			h.Log().Error("announcing the cards", "error", err.Error())
		}
	})
	return l
}

// list has the cards of every module, whether or not the engine runs its game.
func (l *Lobby) list(player mud.Thing) (doc text.Doc) {
	for i, card := range l.Host.Cards() {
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
			l.Host.Log().Error("reading progress", "game", card.ID, "error", err.Error())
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

// waiting says at login what is under way, and which of today's puzzles are not begun.
func (l *Lobby) waiting(player mud.Thing) (doc text.Doc) {
	if len(l.Games.All()) == 0 {
		return nil
	}
	var underWay, waiting []text.Span
	dailies := false
	for _, g := range l.Games.All() {
		r, err := g.Book.Record(player)
		if err != nil {
			continue // the game reports the error when it is played
		}
		now := g.Book.Calendar()
		blanks := r.UnderWay(g.Info, now)
		for _, blank := range blanks[:min(len(blanks), mostUnderWay)] {
			underWay = append(underWay, g.Cmd(screen.Reopen(blank, r.Today(now))))
		}
		dailies = dailies || g.Info.Daily
		if g.Info.Daily && r.Daily != r.Today(now) {
			waiting = append(waiting, g.Cmd("start"))
		}
	}
	if underWay != nil {
		doc = append(doc, screen.Listed(text.Strong.Str("Under way: "), underWay))
	}
	switch {
	case waiting != nil:
		doc = append(doc, screen.Listed(text.Strong.Str("Waiting today: "), waiting))
	case underWay == nil && dailies:
		doc = append(doc, text.Linef("You have played all of today's puzzles."))
	}
	return append(doc, text.Line{text.Str("Type "), text.Cmd("games"), text.Str(" to see them all.")})
}

// showResults puts how someone did today and yesterday at the top of their record.
func (l *Lobby) showResults(e behaviors.Meeting) error {
	return l.Host.View(func(tx *mud.Tx) error {
		for ago, heading := range []string{"Today", "Yesterday"} {
			var rows text.Table
			for _, g := range l.Games.All() {
				daily := match.DailySlot(g.Book.Calendar().Today - calendar.Day(ago))
				if m, _, _ := g.Book.Outline(tx, ledger.Key(e.Other.Thing, daily)); m.Over() { // their own commands report any damage
					rows = append(rows, []text.Line{{text.Strong.Str(g.Info.Title)}, {screen.Outcome(m.Result(0)).Role.Str(screen.PublicPhrase(m, 0))}})
				}
			}
			if rows != nil {
				e.Show(text.Doc{text.Line{text.Title.Str(heading)}, rows})
			}
		}
		e.Show(text.Doc{text.Line{text.Title.Str("Record")}})
		return nil
	})
}

// Card presents a game.
func (l *Lobby) Card(g *registry.Game) mud.Card {
	info, book := g.Info, g.Book
	card := mud.Card{
		ID: info.ID, Title: info.Title, Blurb: info.Blurb, Poster: info.Poster,
		Levels: len(info.Levels), Command: info.ID + " start", Daily: info.Daily,
		Offers: func() text.Buttons { return l.Cardroom.Offers(g) },
		Progress: func(player mud.Thing) (text.Doc, error) {
			r, err := book.Record(player)
			return text.Doc{r.Progress(info, book.Calendar())}, err
		},
		Continue: func(player mud.Thing) (string, error) {
			if l.Cardroom.Seated(player).Game == info.ID {
				return "sit " + info.ID, nil
			}
			r, err := book.Record(player)
			now := book.Calendar()
			blank, found := r.ToContinue(info, now)
			if !found {
				return "", err
			}
			return info.ID + " " + screen.Reopen(blank, r.Today(now)), err
		},
	}
	if info.Daily || rules.CountsTables(info) {
		card.Offers = func() text.Buttons { return append(l.Cardroom.Offers(g), g.Button("top", "Ranking")) }
		card.Ranking = func() (text.Doc, error) {
			board := ledger.PeopleBoard
			if info.Daily {
				board = ledger.DayBoard(book.Calendar().Today, false)
			}
			table, err := book.Leaders(nil, cardRows, board)
			if len(table) == 0 {
				return nil, err
			}
			return text.Doc{table}, err
		}
	}
	return card
}
