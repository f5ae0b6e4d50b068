package solo

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (p lonePlace) Open(blank match.Match, afresh bool) (err error) {
	player, book := p.Player(), p.Game.Book
	p.Drop(player.Thing)
	if blank.Mode == "" {
		blank, err = p.usual()
		if err != nil {
			return err
		}
	}
	var sheet *ledger.Sheet
	if !afresh {
		sheet, err = book.Find(player.Thing, blank.Slot())
		if err != nil {
			return p.strand(blank, err)
		}
	}
	if sheet == nil {
		return p.deal(blank, nil)
	}
	views, lead, err := p.view(sheet)
	switch {
	case errors.Is(err, match.ErrStale) && sheet.Mode != match.Level:
		p.Game.Code.Log.Warn("dealing an attempt again", "player", player.Name, "error", err.Error())
		blank.Assisted = sheet.Assisted
		return p.deal(blank, text.Doc{text.Linef("The game has changed, and your moves no longer play. Here is the puzzle again, at no cost.")})
	case err != nil:
		return p.strand(blank, err)
	}
	return p.present(sheet, views, lead)
}

// usual is today's puzzle or, if there is none, the next level.
func (p lonePlace) usual() (match.Match, error) {
	info, book := p.Game.Info, p.Game.Book
	r, err := book.Record(p.Player().Thing)
	if info.Daily {
		return match.Match{Mode: match.Daily, Date: r.Today(book.Calendar())}, err
	}
	return match.OfLevel(info, r.LevelToPlay(info)), err
}

// strand makes an attempt current though it cannot be shown. The player's next
// command, such as "clear", is meant for it and for no other.
func (p lonePlace) strand(blank match.Match, cause error) error {
	arrive := p.where.Arrival(p.Session, p.Game.Info.ID)
	err := p.host.Update(func(tx *mud.Tx) error {
		return errors.Join(p.Game.Book.Point(tx, p.Player(), blank.Slot()), arrive(tx))
	})
	if err != nil {
		return err
	}
	return cause
}

func (p lonePlace) deal(a match.Match, lead text.Doc) (err error) {
	book, key := p.Game.Book, ledger.Key(p.Player().Thing, a.Slot())
	a.Dealt, err = book.Deal(p.Caller(), a)
	if err != nil {
		return err
	}
	sheet := book.NewSheet(key, a)
	views, err := sheet.Advance(p.Caller(), p.viewers())
	if errors.Is(err, match.ErrStale) && a.Date != 0 {
		a.Dealt, err = book.Redeal(p.Caller(), a)
		if err == nil {
			sheet = book.NewSheet(key, a)
			views, err = sheet.Advance(p.Caller(), p.viewers())
		}
	}
	if errors.Is(err, match.ErrStale) { // it is the game that is broken, and not an attempt
		return errors.New("starting a puzzle that was just dealt: " + err.Error())
	} else if err != nil {
		return err
	}
	return p.present(sheet, views, lead)
}

// present stores an attempt as the current one, and shows it.
func (p lonePlace) present(sheet *ledger.Sheet, views rules.Views, lead text.Doc) error {
	g, arrive := p.Game, p.where.Arrival(p.Session, p.Game.Info.ID)
	var opened ledger.Opened
	err := p.host.Update(func(tx *mud.Tx) (err error) {
		opened, err = g.Book.Present(tx, p.Player(), sheet)
		return errors.Join(err, arrive(tx))
	})
	if err != nil {
		return err
	}
	telling := screen.Telling{Lead: lead, Parts: screen.Opening}
	for _, date := range opened.Lapsed {
		telling.Lead = append(telling.Lead, text.Line{text.Faint.Strf("Your unfinished puzzle of %s is put away, as played and not won.", date)})
	}
	if opened.Earlier != 0 {
		telling.Tail = text.Doc{text.Line{
			text.Str("Yesterday's puzzle can be finished until an hour past midnight: "), g.Cmd("resume yesterday"),
		}}
	}
	if sheet.Mode == match.Daily { // a browser may show nothing of what was said at login
		telling.Tail = screen.Lines(telling.Tail, g.Book.Unranked(p.Player()))
	}
	if !sheet.Over() {
		p.pars.Begin(g, p.Player().Thing, sheet.Match)
	}
	p.tell(sheet, views, telling)
	p.cardChanged(p.Player().Thing)
	return nil
}
