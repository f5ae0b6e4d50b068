package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"slices"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

// A homeCard is a card as one visitor sees it.
type homeCard struct {
	ID, Title, Blurb, Credit string
	Daily                    bool

	Link     string // a relative URL
	Poster   string // a relative URL, or ""
	Initial  string // stands in for the poster
	Levels   string
	UnderWay bool
	Progress template.HTML
	Ranking  template.HTML
	Offers   template.HTML
}

// homeCards has today's puzzles apart from the rest.
type homeCards struct{ Dailies, Others []homeCard }

// freshCards serves the cards and what waits above them, for a page whose own are stale.
func (d *door) freshCards(w http.ResponseWriter, r *http.Request) {
	player := d.playerOf(r)
	if c := d.players.of(player.Thing); c != nil {
		c.knowsStale.Store(false) // before they are read, so that no change is missed
	}
	d.render(w, "fresh", d.freshParts(player))
}

// freshParts are those of the page that change as people play. A closed house has them for members alone.
func (d *door) freshParts(player mud.Player) (page homePage) {
	page.Closed, page.Waits = d.host.Server().Closed(), d.waits(player.Thing)
	page.Outside = page.Closed && !player.Member()
	if page.Outside {
		return page
	}
	page.Front, page.Cards = template.HTML(markup.Draw(d.front(player), browser())), d.cards(player.Thing)
	return page
}

// front is what the modules show above the cards, with all their buttons in one last row.
func (d *door) front(player mud.Player) (front text.Doc) {
	var row text.Buttons
	add := func(doc text.Doc, buttons ...text.Span) { front, row = append(front, doc...), append(buttons, row...) }
	if err := mud.Raise(d.host, mud.Fronting{Player: player, Add: add}, nil); err != nil {
		d.host.Log().Error("the front of the page cannot be drawn", "error", err.Error())
	}
	if row != nil {
		front = append(front, row)
	}
	return front
}

// cards draws every card for a player, or with "" for a stranger.
func (d *door) cards(player mud.Thing) (all homeCards) {
	for _, card := range d.host.Cards() {
		shown := homeCard{
			ID: card.ID, Title: cmp.Or(text.Clean(card.Title), card.ID), Blurb: text.Clean(card.Blurb),
			Credit: text.Clean(card.Credit), Daily: card.Daily, Link: "./" + url.PathEscape(card.ID),
		}
		shown.Initial = fmt.Sprintf("%.1s", shown.Title)
		if card.Poster != "" {
			shown.Poster = "poster/" + url.PathEscape(card.ID)
		}
		if card.Levels > 0 {
			shown.Levels = text.Count(card.Levels, "level")
		}
		if card.Ranking != nil {
			shown.Ranking = d.cardPart(card, card.Ranking)
		}
		if player != "" && card.Progress != nil {
			shown.Progress = d.cardPart(card, func() (text.Doc, error) { return card.Progress(player) })
		}
		shown.UnderWay = player != "" && d.continuation(card, player) != ""
		if card.Offers != nil {
			shown.Offers = template.HTML(markup.Draw(text.Doc{card.Offers()}, browser()))
		}
		if card.Daily {
			all.Dailies = append(all.Dailies, shown)
		} else {
			all.Others = append(all.Others, shown)
		}
	}
	return all
}

// cardPart draws what a module says, whose failure costs only that part of its card.
func (d *door) cardPart(card mud.Card, part func() (text.Doc, error)) template.HTML {
	doc, err := part()
	if err != nil {
		d.host.Log().Error("a card cannot be drawn", "card", card.ID, "error", err.Error())
		doc = text.Doc{text.Line{text.Faint.Str("This cannot be shown just now.")}}
	}
	return template.HTML(markup.Draw(doc, browser()))
}

func (d *door) card(id string) (card mud.Card, found bool) {
	cards := d.host.Cards()
	i := slices.IndexFunc(cards, func(card mud.Card) bool { return card.ID == id })
	if i < 0 {
		return mud.Card{}, false
	}
	return cards[i], true
}

// cardCommand returns the command for a tap on a card.
func (d *door) cardCommand(card mud.Card, player mud.Thing) string {
	return cmp.Or(d.continuation(card, player), card.Command, card.ID)
}

// continuation returns the command that goes on with what is under way, or "".
func (d *door) continuation(card mud.Card, player mud.Thing) string {
	if card.Continue == nil {
		return ""
	}
	command, err := card.Continue(player)
	if err != nil {
		d.host.Log().Error("a card cannot be continued", "card", card.ID, "error", err.Error())
		return ""
	}
	return command
}
