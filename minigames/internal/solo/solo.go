// Package solo is where a player plays by themselves: a slot for each daily,
// level and archive day and one for practice, of which one is current.
package solo

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/attempt"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A desk is the [place.Place] of a lone player.
type desk struct {
	*Desks
	place.Visitor
}

func (desk) Policy() place.Policy { return place.Policy{} }

// current takes the attempt that the command refers to.
func (d desk) current() (*ledger.Sheet, error) {
	sheet, err := d.take(d.Player().Thing, d.Game)
	switch {
	case err != nil:
		return nil, err
	case sheet == nil:
		return nil, d.Game.Refuse("You have not started a game yet.", "start")
	}
	if err := d.Check(sheet.State); err != nil {
		d.keep(d.Player().Thing, sheet)
		return nil, err
	}
	return sheet, nil
}

func (d desk) Look() (place.Sight, error) {
	sheet, err := d.current()
	if err != nil {
		return place.Sight{}, err
	}
	d.keep(d.Player().Thing, sheet)
	return place.Sight{Scene: d.scene(sheet, nil), State: sheet.State()}, nil
}

func (d desk) Show() error {
	sheet, err := d.current()
	if err != nil {
		return err
	}
	views, lead, err := d.view(sheet)
	if err == nil {
		err = d.where.Arrive(d.Session, d.Game.Info.ID)
	}
	if err == nil {
		d.tell(sheet, views, screen.Telling{Lead: lead, Parts: screen.Opening})
	}
	return err
}

// view shows a finished attempt even if it no longer replays, since its result stands.
func (d desk) view(sheet *ledger.Sheet) (views rules.Views, lead text.Doc, err error) {
	views, err = sheet.Advance(d.Caller(), d.viewers())
	if errors.Is(err, attempt.ErrStale) && sheet.Over() {
		return nil, text.Doc{text.Linef("The game has changed, so this board can no longer be drawn.")}, nil
	}
	return views, nil, err
}

func (d desk) Change(act place.Act) error {
	player, g := d.Player(), d.Game
	sheet, err := d.current()
	if err != nil {
		return err
	}
	views, err := act.Apply(sheet.Live, d.Caller(), 0, d.viewers())
	if err != nil {
		if act.Verb != nil {
			d.keep(player.Thing, sheet)
		}
		return err
	}
	if sheet.Over() {
		sheet.Par = d.pars.Known(g, sheet.Attempt)
	}
	arrive := d.where.Arrival(d.Session, g.Info.ID)
	if err := d.host.Update(func(tx *mud.Tx) error { return errors.Join(g.Book.Keep(tx, player, sheet), arrive(tx)) }); err != nil {
		return err
	}
	// Drawn here, after the commit, so that the writer is kept for writing.
	d.tell(sheet, views, act.Telling)
	if sheet.Over() {
		d.Send(d.scene(sheet, views).ResultData())
		d.cardChanged(player.Thing)
		if sheet.Mode == attempt.Daily {
			d.cardChanged("")
		}
	}
	return nil
}

// tell sends the reply to a command whose change is on disk, and keeps the sheet.
func (d desk) tell(sheet *ledger.Sheet, views rules.Views, telling screen.Telling) {
	if !sheet.Over() || sheet.Par > 0 || !d.Game.Can(game.Par) || views == nil {
		d.Send(d.scene(sheet, views).Draw(telling, d.Terminal().Stage)...)
		d.keep(d.Player().Thing, sheet)
		return
	}
	replied, scene := make(chan struct{}), d.scene(sheet, views)
	defer close(replied)
	waited := d.pars.Then(d.Game, d.Player().Thing, sheet.Attempt, func(par int, late bool) {
		rated := scene
		if rated.Par = par; par == 0 {
			return
		}
		if err := d.Game.Book.Rate(d.Player(), rated.Attempt); err != nil {
			d.Game.Code.Log.Error("storing par", "error", err.Error())
		} else if !late {
			sheet.Par = par
		} else {
			<-replied
			d.Send(rated.ParLine())
			d.cardChanged(d.Player().Thing)
		}
	})
	if !waited {
		telling.Tail = append(telling.Tail, text.Line{text.Faint.Str("Par will follow.")})
	}
	d.Send(d.scene(sheet, views).Draw(telling, d.Terminal().Stage)...)
}

func (d desk) viewers() []rules.Viewer { return []rules.Viewer{{Controls: d.Terminal().Stage}} }

func (d desk) scene(sheet *ledger.Sheet, views rules.Views) screen.Scene {
	scene := screen.Scene{Game: d.Game.Game, Attempt: sheet.Attempt, View: views[0], Today: d.Game.Book.Calendar().Today}
	if d.Terminal().Stage {
		scene.Position = place.Position(d.Game, sheet.State())
	}
	return scene
}

func (d desk) cardChanged(player mud.Thing) {
	d.Report(mud.Raise(d.host, mud.CardsChanged{Card: d.Game.Info.ID, Player: player}, nil))
}
