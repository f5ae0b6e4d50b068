package table

import (
	"fmt"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// crowd is how many people a room holds before it stops hearing of its tables.
const crowd = 24

// shown is what a seat of a party game was last shown. What has not changed is not
// sent again, so a secret move goes unnoticed.
type shown struct {
	board, rest string
	report      text.Doc // the last that said anything
}

// audience returns the sitters who are present, and the watchers.
func (t *table) audience() []*mud.Session {
	audience := slices.Clone(t.watchers)
	for _, who := range t.Sitters {
		if v := t.visits[who.Thing]; v != nil && v.here {
			audience = append(audience, v.session)
		}
	}
	return audience
}

// bystanders are those in the room who are at no table.
func (t *table) bystanders() []*mud.Session {
	occupants := t.all.world.Occupants(t.summary.Load().room)
	if len(occupants) > crowd {
		return nil
	}
	return slices.DeleteFunc(occupants, func(s *mud.Session) bool {
		seated, watched := t.all.tablesOf(s.Player().Thing)
		return seated != nil || watched != nil
	})
}

// staged reports whether a session's stage is this table's to fill.
func (t *table) staged(s *mud.Session) bool {
	return s.Terminal().Stage && t.all.where.Of(s).Game == t.gameID
}

// publish gives the room the news, and sitters and watchers each their own screen.
func (t *table) publish(c *change, ended bool) {
	type viewer struct {
		seat          int
		stage, seated bool
	}
	groups := map[viewer][]*mud.Session{}
	for _, s := range t.audience() {
		player := s.Player().Thing
		if c.newcomer && player == c.by {
			s.Send(c.news...)
			s.Report(t.show(s))
			continue
		}
		v := viewer{t.seatOf(player), t.staged(s), t.visits[player] != nil}
		groups[v] = append(groups[v], s)
	}
	parts := map[int]screen.Parts{}
	for seat := game.Spectator; c.redraw && t.sheet != nil && seat < t.sheet.Seats(); seat++ {
		parts[seat] = t.news(c, seat) // for those who are away too, who will want the last report
	}
	for v, sessions := range groups {
		if !c.redraw || t.sheet == nil {
			if doc := c.news; c.redraw {
				mud.Broadcast(sessions, append(slices.Clip(doc), t.gathering(v.stage, v.seated)...)...)
			} else if len(doc) > 0 {
				mud.Broadcast(sessions, doc...)
			}
			continue
		}
		doc := t.draw(c, v.seat, parts[v.seat], v.stage)
		if ended && v.seat != game.Spectator {
			doc = append(doc, t.scene(v.seat, false).ResultData())
		}
		if len(doc) > 0 {
			mud.Broadcast(sessions, doc...)
		}
	}
	t.tellRoom(c, ended)
	if len(c.quitters) > 0 {
		lost := screen.Scene{Game: t.game.Game, Match: match.Match{Mode: match.Table, Results: []match.Result{{Outcome: game.Lost, GaveUp: true}}}}
		mud.Broadcast(c.quitters, lost.ResultLine(), lost.ResultData())
	}
}

func (t *table) tellRoom(c *change, ended bool) {
	doc := c.news
	if !t.party() {
		doc = slices.Concat(doc, c.announced)
	}
	if ended {
		doc = append(slices.Clip(doc), t.verdict())
	}
	if len(doc) == 0 {
		return
	}
	audience := t.audience()
	listeners := slices.DeleteFunc(t.bystanders(), func(s *mud.Session) bool {
		return slices.Contains(c.leavers, s) || slices.Contains(audience, s)
	})
	mud.Broadcast(append(listeners, c.leavers...), doc...)
	for _, s := range c.leavers {
		if seated, _ := t.all.tablesOf(s.Player().Thing); seated == nil && t.staged(s) {
			s.Send(text.Stage{})
		}
	}
}

// news returns the parts of its screen that a seat is shown after a change.
func (t *table) news(c *change, seat int) screen.Parts {
	parts := c.telling.Parts
	if !t.party() {
		return parts | screen.Report
	}
	before := t.shown[seat]
	now := t.noteShown(seat, c.told[seat])
	unanswered := len(c.told[seat]) == 0 && c.by != "" && seat != game.Spectator && seat == t.seatOf(c.by)
	if parts&screen.Heading == 0 && now.board == before.board {
		if parts &^= screen.Board; now.rest == before.rest && !unanswered {
			parts = 0
		}
	}
	if parts &^= screen.Report; len(c.told[seat]) > 0 {
		parts |= screen.Report
	}
	return parts
}

// noteShown records that a seat has seen its view as it is, and a report if there is one.
func (t *table) noteShown(seat int, report text.Doc) shown {
	view := t.scene(seat, false).View
	now := shown{view.Board.String(), text.Doc{view.Status, view.Next, t.awaited(seat, "")}.String() + t.state(seat), report}
	if len(report) == 0 {
		now.report = t.shown[seat].report
	}
	if t.shown == nil {
		t.shown = map[int]shown{}
	}
	t.shown[seat] = now
	return now
}

func (t *table) draw(c *change, seat int, parts screen.Parts, stage bool) text.Doc {
	scene, telling := t.scene(seat, stage), c.telling
	scene.View.Report, telling.Parts = c.told[seat], parts
	switch {
	case !stage:
		telling.Lead = slices.Concat(c.news, telling.Lead)
		return scene.Draw(telling, false)
	case !t.party():
		return append(slices.Clip(c.news), scene.Stage(telling))
	case parts == 0:
		return c.news
	}
	// Others move at their own pace, so a report goes beside the stage, where it will stay.
	return append(slices.Concat(c.news, c.told[seat]), scene.Stage(screen.Telling{}))
}

// show sends one player the table as it is.
func (t *table) show(s *mud.Session) error {
	player, stage := s.Player().Thing, t.staged(s)
	seat, seated := t.seatOf(player), t.visits[player] != nil
	if t.sheet == nil {
		s.Send(t.gathering(stage, seated)...)
		return nil
	}
	t.views = nil
	if err := t.see(player); err != nil && !t.sheet.Over() {
		return err
	}
	t.setAlarm()
	scene, telling := t.scene(seat, stage), screen.Telling{Parts: screen.Opening}
	if t.party() { // they may have missed it
		scene.View.Report, telling.Parts = t.noteShown(seat, nil).report, screen.Opening|screen.Report
	}
	if t.party() && stage {
		s.Send(append(slices.Clip(scene.View.Report), scene.Stage(screen.Telling{}))...)
	} else {
		s.Send(scene.Draw(telling, stage)...)
	}
	return nil
}

func (t *table) scene(seat int, stage bool) screen.Scene {
	scene := screen.Scene{Game: t.game.Game, Match: t.sheet.Match, Seat: seat, View: t.views[seat], Today: t.game.Book.Calendar().Today}
	if stage {
		scene.Position = place.Position(t.game, t.state(seat))
	}
	if !t.timer.ends.IsZero() {
		scene.Left = max(t.timer.ends.Sub(t.all.host.Now()), time.Second)
	}
	if seat == game.Spectator || !t.party() && !t.due(seat) {
		scene.View.Next = nil
	}
	switch {
	case t.sheet.Over() && (seat == game.Spectator || t.party()):
		scene.Foot = text.Doc{t.verdict()}
	case !t.sheet.Over() && t.opposed():
		line := t.awaited(seat, "")
		if scene.Left > 0 && !stage { // a stage counts down by itself
			line = append(line, text.Faint.Strf("%s(%s left)", " "[:min(len(line), 1)], inWords(scene.Left)))
		}
		scene.Foot = screen.Lines(nil, line)
	}
	return scene
}

// state is what a seat's clicks belong to. In a party game it outlasts the moves
// that others make in the same phase.
func (t *table) state(seat int) string {
	switch {
	case t.sheet == nil:
		return gatheringState(t.key, namesOf(t.Sitters))
	case !t.party() || t.sheet.Over():
		return fmt.Sprint(t.key, t.Deal, t.sheet.State())
	}
	own := 0
	for _, round := range t.sheet.Rounds {
		if round[0].Seat == seat {
			own++
		}
	}
	return fmt.Sprint(t.key, t.Deal, seat, own, t.views[seat].Party.Phase, t.due(seat))
}

// awaited says whose move it is, as far as a seat may know, or else otherwise.
func (t *table) awaited(seat int, otherwise string) text.Line {
	if t.due(seat) {
		return text.Line{text.Good.Str("It is your turn.")}
	}
	var names []string
	for other, name := range t.sheet.Names {
		if t.party() && slices.Contains(t.views[seat].Party.Due, other) || !t.party() && t.due(other) {
			names = append(names, name)
		}
	}
	switch {
	case len(names) == 1 && (t.together == nil || *t.together != t.views[seat].Party.Phase):
		return text.Linef("It is %s's turn.", names[0])
	case len(names) > 0:
		return text.Linef("Waiting for %s.", text.List(names, "and"))
	case otherwise != "":
		return text.Line{text.Str(otherwise)}
	}
	return nil
}

// verdict says how a game ended.
func (t *table) verdict() text.Line {
	if !t.opposed() {
		return text.Linef("The game at %s is %s.", t.name(), t.sheet.Result(0).Phrase())
	}
	var winners []string
	for seat, side := range t.Sides {
		switch {
		case t.sheet.Result(seat).Outcome != game.Won || side.Thing == "" && !side.Bot:
		case side.Heir:
			winners = append(winners, side.Name+"'s bot")
		default:
			winners = append(winners, side.Name)
		}
	}
	if winners == nil {
		return text.Linef("Nobody wins at %s.", t.name())
	}
	return text.Line{text.Name.Str(text.List(winners, "and")), text.Strf(" won at %s.", t.name())}
}
