package table

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/attempt"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const calledOff = "as the game could not go on"

// deal uses a practice puzzle or a level, and so never today's.
func (t *table) deal(c *change, level int) (err error) {
	info := t.game.Info
	if level == 0 && !info.Daily && len(info.Levels) > 0 {
		level = 1 + rand.IntN(len(info.Levels))
	}
	var a attempt.Attempt
	if level > 0 {
		a = attempt.OfLevel(info, level)
	}
	if t.opposed() {
		if !t.underWay() && slices.Equal(t.Sides, t.Sitters) { // a rematch: take turns to go first
			t.Sitters = append(t.Sitters[1:], t.Sitters[0])
		}
		t.Sides, t.People, t.Deal = t.ready(), len(people(t.ready())) > 1, rand.Uint32()
	}
	a.Mode, a.Names = attempt.Table, namesOf(t.Sides)
	if a.Dealt, err = t.game.Book.Deal(caller(c.by), a); err != nil {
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
		views, err := act.Apply(t.sheet.Live, caller(c.by), seat, t.viewers())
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
	case t.party() && view.Out():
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

func (t *table) due(seat int) bool {
	view, seen := t.views[seat]
	if !t.party() && t.opposed() {
		// The first seat's view says whose turn it is. If it names nobody, it is theirs.
		if view.Turn = t.views[0].Turn; view.Turn < 0 || view.Turn >= len(t.Sides) {
			view.Turn = 0
		}
		view.Outcome = game.Playing
	}
	return seen && t.sheet.Due(t.game.Info, seat, view)
}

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
	views, err := t.sheet.Advance(caller(c.by), t.viewers(), move)
	if err == nil {
		t.views, c.redraw = views, true
		c.telling.Parts |= screen.AfterMove
		t.report(c, announcement)
	}
	return err
}

// playBots moves for each bot that is due, until only people are.
func (t *table) playBots(c *change) {
	for seat := t.dueBot(); seat >= 0; seat = t.dueBot() {
		if err := t.playBot(c, seat); err != nil {
			t.callOff(c, fmt.Errorf("a bot's move: %w", err))
		}
	}
}

// dueBot returns the first seat in which a bot may move, or -1.
func (t *table) dueBot() int {
	for seat, side := range t.Sides {
		if side.Bot && t.underWay() && t.due(seat) {
			return seat
		}
	}
	return -1
}

func (t *table) playBot(c *change, seat int) error {
	code, facts := t.game.Code, t.views[seat].Party.Facts
	if code.Bot == nil {
		return errors.New("this version of the game has no bot")
	}
	move, err := run.Light(code, caller(c.by), func(ctx context.Context) (game.Move, error) {
		return code.Bot.Choose(ctx, seat, facts, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(code.Info.Verbs, func(v game.Verb) bool { return v.Name == move.Verb && v.Kind == game.Turn })
	if move.Seat = seat; i < 0 {
		return fmt.Errorf("%q is not one of the game's turns", move.Verb)
	}
	return t.play(c, move, t.announcement(t.Sides[seat].Name, code.Info.Verbs[i], move))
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

// callOff ends a game that is stuck through no fault of a player's. It counts for nobody.
func (t *table) callOff(c *change, cause error) {
	t.game.Code.Log.Error("calling off a table's game", "table", t.sign.Load().id, "error", cause.Error())
	t.sheet.Results = slices.Repeat([]attempt.Result{{Outcome: game.Drawn, GaveUp: true, Summary: calledOff}}, t.sheet.Seats())
	t.conclude(c)
}

// conclude shows the ending of a game that no move ended. It is shown even if the
// game's code is failing.
func (t *table) conclude(c *change) {
	t.views, c.redraw = nil, true
	c.telling.Parts |= screen.Prospect
	if err := t.see(c.by); err != nil {
		t.game.Code.Log.Error("drawing a table's ending", "error", err.Error())
	}
}

// giveUp resigns a seat or, once more than half of those seated agree, a shared board.
func (t *table) giveUp(player mud.Player) error {
	if seat := t.seatOf(player.Thing); t.party() && t.see(player.Thing) == nil && t.views[seat].Out() {
		return text.Refuse(text.Str("You are out of this game already. To leave, "), text.Cmd("stand"), text.Str("."))
	}
	return t.change(player.Thing, func(c *change) error {
		if t.opposed() {
			c.news = append(c.news, t.remark(player.Name, " gives up at "))
			t.abandon(c, []int{t.seatOf(player.Thing)})
			return nil
		}
		t.quitters = slices.DeleteFunc(t.quitters, func(other mud.Thing) bool { return other == player.Thing || t.visits[other] == nil })
		t.quitters = append(t.quitters, player.Thing)
		if more := len(t.Sitters)/2 + 1 - len(t.quitters); more > 0 {
			c.news = append(c.news, append(t.remark(player.Name, " would give up at "),
				text.Strf(" It takes %d more to type ", more), text.Example(t.gameID+" giveup"), text.Str(" before the next move.")))
			return nil
		}
		c.news = append(c.news, t.remark(player.Name, " gives up at "))
		t.sheet.Resign(0)
		t.conclude(c)
		return nil
	})
}

// abandon deals with seats whose players have stopped playing. If any person plays
// on, a bot takes each over, or else a party game is told. Otherwise they forfeit.
func (t *table) abandon(c *change, seats []int) {
	playsOn := slices.ContainsFunc(t.Sitters, func(s sitter) bool {
		seat := indexOf(t.Sides, s.Thing)
		return seat >= 0 && !slices.Contains(seats, seat)
	})
	// While the game is away a bot can still take a seat, and moves when it is back.
	away, failure := t.all.games.Find(t.gameID) == nil, error(nil)
	if !away {
		failure = t.see(c.by)
	} else if !t.game.Can(game.Bots) {
		failure = errors.New("a player left while the game was away")
	}
	if failure != nil && t.party() {
		t.callOff(c, failure)
		return
	}
	playsOn = playsOn && failure == nil
	for i, seat := range seats {
		side := t.Sides[seat]
		switch {
		case !t.underWay():
			return
		case playsOn && t.party() && t.views[seat].Out():
			continue // their game is counted when it ends
		case playsOn && t.game.Can(game.Bots):
			t.Sides[seat] = sitter{Name: side.Name, Bot: true, Heir: true}
			c.news = append(c.news, text.Linef("A bot takes over %s's seat.", side.Name))
		case playsOn && t.party() && t.play(c, game.Move{Seat: seat, Verb: game.Leave}, nil) == nil:
			t.Sides[seat].Thing = ""
		default:
			t.forfeit(c, seats[i:])
			return
		}
		t.count(c, side, false)
		if v := t.visits[side.Thing]; v != nil && v.session != nil {
			c.quitters = append(c.quitters, v.session)
		}
	}
	if t.views = nil; !away && t.see(c.by) == nil {
		c.redraw = true
		c.telling.Parts |= screen.AfterMove
		t.playBots(c)
	}
}

// forfeit ends the game. Whoever had left it, or was out of it, loses too.
func (t *table) forfeit(c *change, seats []int) {
	for seat, side := range t.Sides {
		if v := t.visits[side.Thing]; v != nil && v.session != nil && indexOf(t.Sitters, side.Thing) < 0 {
			c.quitters = append(c.quitters, v.session)
		}
		if !side.Bot && indexOf(t.Sitters, side.Thing) < 0 || t.party() && t.views != nil && t.views[seat].Out() {
			seats = append(slices.Clip(seats), seat)
		}
	}
	t.sheet.Resign(seats...)
	t.conclude(c)
}
