package table

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// deal uses a practice puzzle or a level, and so never today's.
func (t *table) deal(c *change, level int) (err error) {
	info := t.game.Info
	if level == 0 && !info.Daily && len(info.Levels) > 0 {
		level = 1 + rand.IntN(len(info.Levels))
	}
	var a match.Match
	if level > 0 {
		a = match.OfLevel(info, level)
	}
	if t.opposed() {
		if !t.underWay() && slices.Equal(t.Sides, t.Sitters) { // a rematch: take turns to go first
			t.Sitters = append(t.Sitters[1:], t.Sitters[0])
		}
		t.Sides, t.People, t.Deal = t.ready(), len(people(t.ready())) > 1, rand.Uint32()
	}
	a.Mode, a.Names = match.Table, namesOf(t.Sides)
	if a.Dealt, err = t.game.Book.Deal(t.caller(c.by), a); err != nil {
		return err
	}
	t.sheet, t.views, t.quitters, t.shown, t.timer.ends = t.game.Book.NewSheet(t.sheetKey(), a), nil, nil, nil, time.Time{}
	t.together = nil
	if err := t.see(c.by); err != nil {
		return fmt.Errorf("starting a table's game: %s", err.Error()) // not the kind that dealing again would mend
	}
	t.sheet.Conclude(t.views)
	if t.party() {
		t.report(c, nil)
	}
	c.telling, c.redraw = screen.Telling{Parts: screen.Opening}, true
	t.playBots(c)
	return nil
}

// act does what a seated player asks.
func (t *table) act(s *mud.Session, act place.Act) error {
	player := s.Player()
	seat := t.seatOf(player.Thing)
	if act.Resign {
		return t.giveUp(player)
	}
	if err := t.see(player.Thing); err != nil {
		return err
	}
	if act.Verb != nil {
		if err := t.allow(s, seat, *act.Verb, act.Moves[0]); err != nil {
			return err
		}
	}
	var unchanged bool
	err := t.change(player.Thing, func(c *change) error {
		views, err := act.Apply(t.sheet.Live, t.caller(c.by), seat, t.viewers())
		if err != nil {
			unchanged = act.Verb != nil
			return err
		}
		t.views, c.telling, c.redraw = views, act.Telling, true
		if act.Verb == nil {
			c.news = append(c.news, t.remark(player.Name, act.Remark))
			return nil
		}
		if act.Verb.Kind == game.Turn {
			t.visits[player.Thing].progress()
			t.quitters = nil
		}
		t.report(c, t.announcement(player.Name, *act.Verb, act.Moves[0]))
		t.playBots(c)
		return nil
	})
	t.loaded = t.loaded || unchanged
	return err
}

// allow refuses a move that is out of turn.
func (t *table) allow(s *mud.Session, seat int, verb game.Verb, move game.Move) error {
	switch view := t.views[seat]; {
	case t.party() && view.Out:
		return text.Refusef("You are out of this game, and can only watch.")
	case !t.due(seat) && !verb.Anytime:
		return text.Refusal{t.awaited(seat, "It is not your turn.")}
	case verb.Kind != game.Note:
		return nil
	case t.opposed() && t.sheet.HalfFull():
		return text.Refusef("This game is so long that there is room only for moves.")
	}
	// A note is the player's own words, so whatever guards speech guards it.
	return t.all.world.Speak(behaviors.Speech{From: s, Words: move.Args})
}

func (t *table) due(seat int) bool { return t.views[seat].Due && !t.sheet.Over() }

// announcement tells others only enough to follow the game: it is no way to talk.
func (t *table) announcement(name string, verb game.Verb, move game.Move) text.Line {
	switch {
	case verb.Secret || verb.Reported:
		return nil
	case verb.Kind == game.Note:
		return t.remark(name, " makes a note at ")
	}
	words := strings.TrimSpace(fmt.Sprintf("%s %s %.40s", t.gameID, move.Verb, move.Args))
	return text.Line{text.Name.Str(name), text.Str(" plays: "), text.Quote.Str(words)}
}

// report adds the latest move to what each seat is told.
func (t *table) report(c *change, announcement text.Line) {
	c.announced = screen.Lines(c.announced, announcement)
	for seat, view := range t.views {
		c.told[seat] = append(screen.Lines(c.told[seat], announcement), view.Report...)
		if phase := view.Party.Phase; len(view.Party.Due) > 1 {
			t.together = &phase
		}
	}
}

// play makes a move that no player typed.
func (t *table) play(c *change, move game.Move, announcement text.Line) error {
	views, err := t.sheet.Advance(t.caller(c.by), t.viewers(), move)
	if err == nil {
		t.views, c.redraw = views, true
		c.telling.Parts |= screen.AfterMove
		t.report(c, announcement)
	}
	return err
}

// timeOut ends a phase whose time is up.
func (t *table) timeOut() error {
	t.timer.ends = time.Time{}
	return t.change("", func(c *change) error {
		if err := t.play(c, game.Move{Seat: game.Spectator, Verb: game.Timeout}, nil); err != nil {
			t.callOff(c, fmt.Errorf("a timeout: %w", err))
		}
		t.playBots(c)
		return nil
	})
}
