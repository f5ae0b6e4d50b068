// Package solo is where a player plays by themselves: a slot for each daily,
// level and archive day and one for practice, of which one is current.
package solo

import (
	"errors"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A lonePlace is the [place.Place] of a lone player.
type lonePlace struct {
	*Cache
	place.Visitor
}

func (lonePlace) Policy() place.Policy { return place.Policy{} }

// current takes the attempt that the command refers to.
func (p lonePlace) current() (*ledger.Sheet, error) {
	sheet, err := p.take(p.Player().Thing, p.Game)
	switch {
	case err != nil:
		return nil, err
	case sheet == nil:
		return nil, p.Game.Refuse("You have not started a game yet.", "start")
	}
	if err := p.Check(sheet.State); err != nil {
		p.keep(p.Player().Thing, sheet)
		return nil, err
	}
	return sheet, nil
}

func (p lonePlace) Look() (place.Sight, error) {
	sheet, err := p.current()
	if err != nil {
		return place.Sight{}, err
	}
	p.keep(p.Player().Thing, sheet)
	return place.Sight{Scene: p.scene(sheet, nil), State: sheet.State()}, nil
}

func (p lonePlace) Awaits() bool {
	sight, err := p.Look()
	return err == nil && !sight.Over()
}

func (p lonePlace) Review() (place.Sight, error) { return p.Look() }

func (p lonePlace) Show() error {
	sheet, err := p.current()
	if err != nil {
		return err
	}
	views, lead, err := p.view(sheet)
	if err == nil {
		err = p.where.Arrive(p.Session, p.Game.Info.ID)
	}
	if err == nil {
		p.tell(sheet, views, screen.Telling{Lead: lead, Parts: screen.Opening})
	}
	return err
}

// view shows a finished attempt even if it no longer replays, since its result stands.
func (p lonePlace) view(sheet *ledger.Sheet) (views rules.Views, lead text.Doc, err error) {
	views, err = sheet.Advance(p.Caller(), p.viewers())
	if errors.Is(err, match.ErrStale) && sheet.Over() {
		return nil, text.Doc{text.Linef("The game has changed, so this board can no longer be drawn.")}, nil
	}
	return views, nil, err
}

func (p lonePlace) Change(act match.Act, telling screen.Telling) error {
	player, g := p.Player(), p.Game
	sheet, err := p.current()
	if err != nil {
		return err
	}
	if err := place.Confirm(p.Session, sheet.Match, act); err != nil {
		p.keep(player.Thing, sheet)
		return err
	}
	change := sheet.Change(match.Moment{By: p.Caller(), Audience: []match.Viewer{{Player: player.Thing, Controls: p.Terminal().Stage}}})
	if err := change.Do(player.Thing, act); err != nil {
		if act.Verb != nil {
			p.keep(player.Thing, sheet)
		}
		return err
	}
	if sheet.Over() {
		sheet.Par = p.pars.Known(g, sheet.Match)
	}
	arrive := p.where.Arrival(p.Session, g.Info.ID)
	if err := p.host.Update(func(tx *mud.Tx) error { return errors.Join(g.Book.Keep(tx, player, sheet), arrive(tx)) }); err != nil {
		return err
	}
	// Drawn here, after the commit, so that the writer is kept for writing.
	p.tell(sheet, change.Views, telling)
	if sheet.Over() {
		p.Send(p.scene(sheet, nil).ResultData())
		p.cardChanged(player.Thing)
		if sheet.Mode == match.Daily {
			p.cardChanged("")
		}
	}
	return nil
}

// tell sends the reply to a command whose change is on disk, and keeps the sheet.
func (p lonePlace) tell(sheet *ledger.Sheet, views rules.Views, telling screen.Telling) {
	if sheet.Over() && views != nil {
		defer func() { p.unjudged.Add(p.Game, p.Player(), sheet.Match) }()
	}
	if !sheet.Over() || sheet.Par > 0 || !p.Game.Can(game.Par) || views == nil {
		p.Send(p.scene(sheet, views).Draw(telling, p.Terminal().Stage)...)
		p.keep(p.Player().Thing, sheet)
		return
	}
	replied, scene := make(chan struct{}), p.scene(sheet, views)
	defer close(replied)
	waited := p.pars.Then(p.Game, p.Player().Thing, sheet.Match, func(par int, late bool) {
		rated := scene
		rated.Par = par
		if par == 0 {
			return
		}
		if err := p.Game.Book.Rate(p.Player(), rated.Match); err != nil {
			p.Game.Code.Log.Error("storing par", "error", err.Error())
		} else if !late {
			sheet.Par = par
		} else {
			<-replied
			p.Send(rated.ParLine())
			p.cardChanged(p.Player().Thing)
		}
	})
	if !waited {
		telling.Tail = append(telling.Tail, text.Line{text.Faint.Str("Par will follow.")})
	}
	p.Send(p.scene(sheet, views).Draw(telling, p.Terminal().Stage)...)
}

func (p lonePlace) viewers() []rules.Viewer {
	return []rules.Viewer{{Controls: p.Terminal().Stage, Plain: !p.Terminal().Stage}}
}

func (p lonePlace) scene(sheet *ledger.Sheet, views rules.Views) screen.Scene {
	scene := screen.Scene{Game: p.Game.Game, Match: sheet.Match, View: views[0], Page: p.Game.Book.Calendar(), Guest: p.Player().Guest}
	if p.Terminal().Stage {
		scene.Position, scene.Address = place.Position(p.Game, sheet.State()), p.Game.Address(sheet.Match)
		scene.Attempt = scene.Address
		if sheet.Mode == match.Practice {
			scene.Attempt += " " + place.Position(p.Game, string(sheet.Puzzle))
		}
	}
	return scene
}

func (p lonePlace) cardChanged(player mud.Thing) {
	p.Report(mud.Raise(p.host, mud.CardsChanged{Card: p.Game.Info.ID, Player: player}, nil))
}
