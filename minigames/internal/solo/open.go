package solo

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/internal/attempt"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (d desk) Open(blank attempt.Attempt, afresh bool) (err error) {
	player, book := d.Player(), d.Game.Book
	d.Drop(player.Thing)
	if blank.Mode == "" {
		if blank, err = d.usual(); err != nil {
			return err
		}
	}
	var sheet *ledger.Sheet
	if !afresh {
		if sheet, err = book.Find(player.Thing, blank.Slot()); err != nil {
			return d.strand(blank, err)
		}
	}
	if sheet == nil {
		return d.deal(blank, nil)
	}
	views, lead, err := d.view(sheet)
	switch {
	case errors.Is(err, attempt.ErrStale) && sheet.Mode != attempt.Level:
		d.Game.Code.Log.Warn("dealing an attempt again", "player", player.Name, "error", err.Error())
		blank.Assisted = sheet.Assisted
		return d.deal(blank, text.Doc{text.Linef("The game has changed, and your moves no longer play. Here is the puzzle again, at no cost.")})
	case err != nil:
		return d.strand(blank, err)
	}
	return d.present(sheet, views, lead)
}

// usual is today's puzzle or, if there is none, the next level.
func (d desk) usual() (attempt.Attempt, error) {
	info, book := d.Game.Info, d.Game.Book
	r, err := book.Record(d.Player().Thing)
	if info.Daily {
		return attempt.Attempt{Mode: attempt.Daily, Date: r.Today(book.Calendar())}, err
	}
	return attempt.OfLevel(info, r.LevelToPlay(info)), err
}

// strand makes an attempt current though it cannot be shown. The player's next
// command, such as "clear", is meant for it and for no other.
func (d desk) strand(blank attempt.Attempt, cause error) error {
	arrive := d.where.Arrival(d.Session, d.Game.Info.ID)
	err := d.host.Update(func(tx *mud.Tx) error {
		return errors.Join(d.Game.Book.Point(tx, d.Player(), blank.Slot()), arrive(tx))
	})
	if err != nil {
		return err
	}
	return cause
}

func (d desk) deal(a attempt.Attempt, lead text.Doc) (err error) {
	book, key := d.Game.Book, ledger.Key(d.Player().Thing, a.Slot())
	if a.Dealt, err = book.Deal(d.Caller(), a); err != nil {
		return err
	}
	sheet := book.NewSheet(key, a)
	views, err := sheet.Advance(d.Caller(), d.viewers())
	if errors.Is(err, attempt.ErrStale) && a.Date != 0 {
		if a.Dealt, err = book.Redeal(d.Caller(), a); err == nil {
			sheet = book.NewSheet(key, a)
			views, err = sheet.Advance(d.Caller(), d.viewers())
		}
	}
	if errors.Is(err, attempt.ErrStale) { // it is the game that is broken, and not an attempt
		return errors.New("starting a puzzle that was just dealt: " + err.Error())
	} else if err != nil {
		return err
	}
	return d.present(sheet, views, lead)
}

// present stores an attempt as the current one, and shows it.
func (d desk) present(sheet *ledger.Sheet, views rules.Views, lead text.Doc) error {
	g, arrive := d.Game, d.where.Arrival(d.Session, d.Game.Info.ID)
	var opened ledger.Opened
	err := d.host.Update(func(tx *mud.Tx) (err error) {
		opened, err = g.Book.Present(tx, d.Player(), sheet)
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
	if !sheet.Over() {
		d.pars.Begin(g, sheet.Attempt)
	}
	d.tell(sheet, views, telling)
	d.cardChanged(d.Player().Thing)
	return nil
}
