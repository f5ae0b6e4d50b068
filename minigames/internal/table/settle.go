package table

import (
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/tablestore"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// An empty table lasts a while, for whoever has its link.
const (
	keptIfUnused = 24 * time.Hour
	keptIfUsed   = 30 * keptIfUnused
)

// settle enters what the match has decided in its players' records and histories.
func (d *draft) settle() {
	m, book := d.sheet.Match, d.t.all.Store.Book(d.Game)
	for _, news := range d.change.News {
		d.news = append(d.news, screen.News(d.Game, d.Name, news))
		if news.Event == match.TooSlow && !m.Over() && !d.hears(news.Who.Thing) {
			d.inform(news.Who.Thing, news.Who.Name, text.Linef("You ran out of time, and lost %s.", d.gameOf(news.Who.Thing)))
		}
	}
	for _, score := range d.change.Scores() {
		d.forPlayer(score.Player, func(tx *mud.Tx, player mud.Player) error {
			return book.CountGame(tx, player, m.People() > 1, score.Won)
		})
	}
	if d.Slow && (d.underWay() || d.change.Ended()) {
		d.Sitters = d.Those(func(who seating.Sitter) bool { return !m.Over() && (who.Bot || m.Players[m.Find(who.Thing)].Present()) })
		d.Deadline = m.Turn.Ends
	}
	if !d.change.Ended() {
		return
	}
	entry := tablestore.Entry{Game: d.Game, Address: d.Latest(), Ended: d.t.all.Host.Now().UTC(), Size: d.sheet.Size()}
	for _, p := range m.Players {
		if (m.Moved() || !m.Result(0).Void) && !p.Bot {
			d.forPlayer(p, func(tx *mud.Tx, player mud.Player) error { return d.t.all.Store.Remember(tx, player, entry) })
		}
		if p.Present() && !d.hears(p.Thing) && (m.Slow || d.Seats(p.Thing)) {
			d.inform(p.Thing, p.Name, d.endedMeanwhile(p.Thing))
		}
	}
}

// forPlayer is forAccount, for what must not stop the table if it is damaged.
func (d *draft) forPlayer(p match.Player, write func(*mud.Tx, mud.Player) error) {
	d.forAccount(p.Thing, p.Name, func(tx *mud.Tx, player mud.Player) error {
		d.t.all.log("entering a game at a table in a record", write(tx, player))
		return nil
	})
}

func (d *draft) endedMeanwhile(player mud.Thing) text.Line {
	phrase := d.sheet.ResultOf(player).Phrase()
	if !d.Slow {
		return text.Linef("Your game at %s ended while you were away: %s.", d.Name, phrase)
	}
	return text.Line{text.Strf("The end of %s: %s. To see it, ", d.gameOf(player), phrase), text.Cmd("watch " + d.Latest().String()), text.Str(".")}
}

// gameOf is "your game of Nim with Ann".
func (d *draft) gameOf(player mud.Thing) string {
	return "your game of " + d.t.all.Title(d.Game) + " " + screen.Company(d.sheet.Players, player)
}

// Title returns a game's, or its id while it is away.
func (ts *Tables) Title(id string) string {
	if g := ts.Games.Find(id); g != nil {
		return g.Info.Title
	}
	return id
}

// tidy closes a table that the last person has left. Its spot goes to whoever comes
// next, and so does a shared board, unless friends have its code.
func (d *draft) tidy() {
	switch {
	case len(d.People()) > 0 && !d.Slow:
		d.Deadline = time.Time{}
	case len(d.People()) > 0 || len(d.before.People()) == 0:
	default:
		d.Sitters = nil
		d.Withdraw()
		d.Deadline = d.t.all.Store.Now().Add(keptIfUnused)
		if d.Known || d.Dealt > 0 {
			d.Deadline = d.t.all.Store.Now().Add(keptIfUsed)
		}
		if d.Known || !d.underWay() {
			d.Spot = seating.Spot{}
		} else if d.Listed() {
			d.writes = append(d.writes, func(tx *mud.Tx) error { return d.t.all.Store.PutTalk(tx, d.Code, nil) })
		}
		if d.sheet != nil {
			d.sheet.Rest()
		}
	}
}
