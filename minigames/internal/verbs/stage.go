package verbs

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// serveStages keeps a lone player's match on the stage of a client that has one.
func (vs *Verbs) serveStages() {
	mud.Guard(vs.Host, vs.followAddress)
	mud.On(vs.Host, func(e mud.LoggedIn) { vs.restage(e.Session) })
	mud.On(vs.Host, func(mud.Starting) { vs.awaitNextDay() })
}

// followAddress goes back to the match at an address. One that is over, or never was the
// player's, is stale as a bookmark or a friend's link, and so means the usual start.
func (vs *Verbs) followAddress(e mud.Following) error {
	id, rest, _ := strings.Cut(strings.ToLower(e.Word), "-")
	g := vs.Games.Find(id)
	if g == nil {
		return nil
	}
	blank, ok := screen.Addressed(g.Info, rest)
	if !ok {
		return nil
	}
	r, _ := g.Book.Record(e.Player) // the verb reports any damage
	now := g.Book.Calendar()
	underWay := slices.ContainsFunc(r.UnderWay(g.Info, now), func(a match.Match) bool { return a.Slot() == blank.Slot() })
	switch {
	case vs.Cardroom.Seated(e.Player).Game == id: // their seat takes this game's verbs, and an address must deal nothing there
		e.Found(id + " board")
	case e.Returning && r.Current != "" && g.Address(match.OfSlot(g.Info, r.Current)) == g.Address(blank):
		e.Found(id + " board")
	case underWay || blank.Level > 0 || blank.Mode == match.Archive:
		e.Found(id + " " + screen.Reopen(blank, r.Today(now)))
	case blank.Mode == match.Practice:
		e.Found(id + " practice")
	default:
		e.Found(id + " start")
	}
	return nil
}

// restage shows the game that a player was last at. A table has shown itself.
func (vs *Verbs) restage(s *mud.Session) {
	g := vs.gameOf(s)
	if !s.Terminal().Stage || g == nil {
		return
	}
	at, err := vs.placeOf(place.Visitor{Session: s, Game: g})
	if at != nil && !at.Policy().Table {
		err = at.Show()
	}
	if errorDoc(err) == nil && !errors.Is(err, match.ErrStale) {
		s.Report(err)
	}
}

// awaitNextDay has dailies drawn again when they become yesterday's, and when they stop counting.
func (vs *Verbs) awaitNextDay() {
	h := vs.Host
	h.At(calendar.NextTurn(h.Now()), func() {
		vs.awaitNextDay()
		mud.Broadcast(slices.DeleteFunc(h.Sessions(), func(s *mud.Session) bool { return !s.Terminal().Stage }), text.Envelope{Kind: text.Outdated})
		if err := mud.Raise(h, mud.CardsChanged{}, nil); err != nil {
			h.Log().Error("announcing the cards", "error", err.Error())
		}
	})
}
