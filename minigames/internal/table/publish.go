package table

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// crowd is how many people a room holds before it stops hearing of its tables.
const crowd = 24

// A viewpoint is all that one person's screen depends on, so those who share one are sent
// one message.
type viewpoint struct {
	seat, seatBefore     int
	stage, seated, asked bool
	own                  mud.Thing // if they have a view of their own
}

func (d *draft) viewpointOf(s *mud.Session) viewpoint {
	player := s.Player().Thing
	v := viewpoint{
		seat: d.seatFor(player), seatBefore: d.before.seatFor(player), seated: d.Seats(player), asked: d.Asks(player),
		stage: s.Terminal().Stage && d.t.all.inFront(s, &d.state),
	}
	if _, own := d.ownViews[player]; own {
		v.own = player
	}
	return v
}

// publish gives everyone at the table their own screen, and the room the news.
func (d *draft) publish() {
	audience := d.t.company(&d.state)
	groups := map[viewpoint][]*mud.Session{}
	for _, s := range audience {
		switch {
		case s == d.newcomer || !d.hears(s.Player().Thing):
		case s.Player().Thing == d.by:
			d.reply(s, false)
		default:
			v := d.viewpointOf(s)
			groups[v] = append(groups[v], s)
		}
	}
	for v, sessions := range groups {
		if doc := d.screenFor(v, false); len(doc) > 0 {
			mud.Broadcast(sessions, append(text.Doc{d.envelope(text.News)}, doc...)...)
		}
	}
	if d.newcomer != nil {
		d.reply(d.newcomer, true)
	}
	d.tellRoom(audience)
	d.tellPlayers()
}

// reply shows the table to whoever has brought the change about.
func (d *draft) reply(s *mud.Session, whole bool) {
	if doc := d.screenFor(d.viewpointOf(s), whole); len(doc) > 0 {
		s.Send(append(text.Doc{d.envelope("")}, doc...)...)
	}
}

// kindFor makes a message a reply only for whoever has brought the change about.
func (d *draft) kindFor(s *mud.Session) text.Kind {
	if s.Player().Thing == d.by {
		return ""
	}
	return text.News
}

func (st *state) envelope(kind text.Kind) text.Envelope {
	return text.Envelope{Kind: kind, Game: st.Game, Address: st.address().String()}
}

func (d *draft) ended() bool { return d.change != nil && d.change.Ended() }

// screenFor returns what has changed for someone or, if it is whole, all that there is.
func (d *draft) screenFor(v viewpoint, whole bool) text.Doc {
	news := slices.Clip(d.news)
	switch changed := d.redraw || d.ended() || d.change != nil && len(d.change.Played) > 0; {
	case !changed && !whole:
		return news
	case d.ended() && d.game == nil:
		return append(news, screen.Verdict(d.match(), d.Name))
	case d.game == nil || d.underWay() && d.views == nil:
		return news
	case whole && (d.sheet == nil || d.gathering):
		return slices.Concat(d.recap, news, d.gatheringFor(v).Gathering(v.stage))
	case d.sheet == nil:
		return append(news, d.gatheringFor(v).Gathering(v.stage)...)
	}
	doc := d.sceneFor(v, whole)
	if d.ended() && v.seat != game.Spectator {
		doc = append(doc, d.t.scene(&d.state, v).ResultData())
	}
	return doc
}

func (d *draft) sceneFor(v viewpoint, whole bool) text.Doc {
	scene, telling := d.t.scene(&d.state, v), d.telling
	told, hushed := d.told(v)
	if len(d.change.Played) > 0 || scene.Seat != v.seatBefore {
		telling.Parts |= screen.Position
	}
	if d.ended() {
		telling.Parts |= screen.Prospect
	}
	party, fresh := scene.Terms.Party, true
	switch {
	case whole:
		telling.Parts |= screen.Opening
	case party && telling.Parts&screen.Heading == 0:
		telling.Parts, fresh = d.freshParts(v, scene, telling.Parts, len(told) == 0)
	case hushed && !v.stage:
		return d.news
	}
	recap := d.recap
	if !whole {
		recap = nil
	}
	switch {
	case !v.stage:
		if telling.Parts&screen.Prospect == 0 {
			telling.Tail = screen.Lines(slices.Clip(telling.Tail), scene.Offer)
		}
		scene.View.Report = told
		telling.Parts, telling.Lead = telling.Parts|screen.Report, slices.Concat(recap, d.news, telling.Lead)
		return scene.Draw(telling, false)
	case !party:
		if !whole || len(told) > 0 {
			scene.View.Report = told
		}
		telling.Parts |= screen.Report
		return append(slices.Concat(recap, d.news), scene.Stage(telling))
	case !fresh && len(told) == 0:
		return d.news
	}
	// Others move at their own pace, so a report goes beside the stage, where it will stay.
	return append(slices.Concat(recap, d.news, told), scene.Stage(screen.Telling{}))
}

// told returns someone's account of the moves, and whether they were all notes that they ignore.
func (d *draft) told(v viewpoint) (doc text.Doc, hushed bool) {
	s := d.t.all.session(v.own)
	for _, played := range d.change.Played {
		if s != nil && played.Verb.Kind == game.Note && d.t.all.World.Ignores(s, played.By.Thing) {
			hushed = true
			continue
		}
		doc = append(screen.Lines(doc, screen.Announce(d.Game, d.Name, played)), played.Reports[v.seat]...)
	}
	return doc, hushed
}

// freshParts leaves out what a seat of a party game has been shown already, so that a
// secret move goes unnoticed. Whoever made it is always answered.
func (d *draft) freshParts(v viewpoint, now screen.Scene, parts screen.Parts, untold bool) (screen.Parts, bool) {
	earlier := v
	earlier.seat = v.seatBefore
	if _, seen := d.before.views[earlier.seat]; !seen || d.before.sheet == nil {
		return parts, true
	}
	before := d.t.scene(d.before, earlier)
	if before.View.Board.String() != now.View.Board.String() {
		return parts, true
	}
	rest := func(st *state, sc screen.Scene) string {
		sc.Left = 0
		return append(sc.Standing(st.Name, false), sc.View.Status, sc.View.Next, sc.Offer).String() + st.position(sc.Seat)
	}
	unanswered := untold && v.seat != game.Spectator && v.seat == d.seatFor(d.by)
	if rest(d.before, before) == rest(&d.state, now) && !unanswered {
		return 0, false
	}
	return parts &^ screen.Board, true
}

// scene needs the table's lock.
func (t *table) scene(st *state, v viewpoint) screen.Scene {
	ts := t.all
	scene := screen.Scene{
		Game: st.game.Game, Match: st.sheet.Match, Seat: v.seat, View: st.views[v.seat], Page: st.game.Book.Calendar(),
		Address: st.address().String(), Attempt: st.sheet.ID, Asked: v.asked, Visiting: st.Slow || !v.seated, Bots: len(st.Sitters) - len(st.People()),
	}
	if own, has := st.ownViews[v.own]; has {
		scene.View = own
	}
	if v.stage {
		scene.Position = place.Position(st.game, st.position(v.seat))
	}
	if ends := t.clocks.PhaseEnds(); !ends.IsZero() {
		scene.Left = max(ends.Sub(ts.Host.Now()), time.Second)
	} else if ends := st.sheet.Turn.Ends; !ends.IsZero() {
		scene.Left = max(ends.Sub(ts.Store.Now()), time.Second)
	}
	if v.seat == game.Spectator || !scene.Terms.Party && !scene.Due(v.seat) {
		scene.View.Next = nil
	}
	scene.Foot, scene.Offer = scene.Standing(st.Name, v.stage), screen.Offer(st.Seating, v.asked, v.stage)
	scene.Vacant = !v.seated && !st.Slow && !st.past && len(st.People()) < seating.Capacity(st.game.Info)
	if scene.Vacant && len(st.Sitters) == 0 {
		scene.Foot = append(scene.Foot, text.Line{text.Near.Str("Nobody is sitting here now.")})
	}
	if v.seated && v.seat == game.Spectator && st.underWay() {
		scene.Foot = append(scene.Foot, text.Line{text.Faint.Str("You have a seat for the next game.")})
	}
	return scene
}

func (d *draft) gatheringFor(v viewpoint) screen.Table {
	table := screen.Table{
		Game: d.game.Game, Seating: d.Seating, Seated: v.seated, Asked: v.asked, Ready: len(d.ready(d.game.Info.MinSeats > 0)),
		Missing: map[mud.Thing]string{}, Position: place.Position(d.game, d.gatheringPosition()),
		MakesWay: d.t.makesWay(&d.state, d.by) != "",
	}
	for _, who := range d.People() {
		switch is := d.t.presenceOf(&d.state, who.Thing); {
		case is == looking || who.Thing == d.by:
		case is == busy:
			table.Missing[who.Thing] = "is busy with another game"
		case is == dropped:
			table.Missing[who.Thing] = "has stepped out for a moment"
		default:
			table.Missing[who.Thing] = "is away"
		}
	}
	return table
}

// bystanders are those in a room who are at no table.
func (ts *Tables) bystanders(room mud.Thing) []*mud.Session {
	if room == "" {
		return nil
	}
	occupants := ts.World.Occupants(room)
	if len(occupants) > crowd {
		return nil
	}
	return slices.DeleteFunc(occupants, func(s *mud.Session) bool {
		return ts.seatOf(s.Player().Thing) != nil || ts.visitOf(s.Player().Thing) != nil
	})
}

// tellRoom tells those who have just left the table too.
func (d *draft) tellRoom(audience []*mud.Session) {
	doc := slices.Clip(d.news)
	if d.change != nil && !d.sheet.Terms.Party {
		for _, played := range d.change.Played {
			doc = screen.Lines(doc, screen.Announce(d.Game, d.Name, played))
		}
	}
	if d.ended() {
		doc = append(doc, screen.Verdict(d.match(), d.Name))
	}
	if len(doc) == 0 {
		return
	}
	listeners := slices.DeleteFunc(d.t.all.bystanders(cmp.Or(d.Spot.Room, d.before.Spot.Room)), func(s *mud.Session) bool {
		return slices.Contains(d.leavers, s) || slices.Contains(audience, s)
	})
	mud.Broadcast(append(listeners, d.leavers...), doc...)
	for _, s := range d.leavers {
		if s.Terminal().Stage && d.t.all.seatOf(s.Player().Thing) == nil && d.t.all.showsNothingElse(s, d.Game) {
			s.Send(d.envelope(d.kindFor(s)), text.Stage{})
		}
	}
}

// showsNothingElse reports whether a stage is still that of a seat which has been left.
func (ts *Tables) showsNothingElse(s *mud.Session, id string) bool {
	at := ts.Where.Of(s)
	_, visiting := at.Visits[id]
	return at.Game == "" || at.Game == id && !visiting
}

// tellPlayers reaches those in the match who are not shown it: a result for one who has
// left, and a word for one whose turn has come.
func (d *draft) tellPlayers() {
	ts, before, now := d.t.all, d.before.match(), d.match()
	for _, p := range now.Players {
		s := ts.session(p.Thing)
		switch {
		case s == nil:
		case before.ID == now.ID && before.Playing(p.Thing) && (p.Left || now.Over() && slices.Contains(d.leavers, s)):
			left := screen.Scene{Game: screen.Game{Info: game.Info{ID: d.Game}}, Match: match.Match{Mode: match.Table, Results: []match.Result{now.ResultOf(p.Thing)}}}
			s.Send(d.envelope(d.kindFor(s)), left.ResultLine(), left.ResultData())
		case !d.hears(p.Thing) && now.Awaits(p.Thing) && (before.ID != now.ID || !before.Awaits(p.Thing)):
			s.Send(d.envelope(text.News),
				text.Line{text.Good.Str("It is your turn"), text.Strf(" in %s: ", d.gameOf(p.Thing)), text.Cmd("sit " + d.Word())})
		}
	}
	if d.revision == d.before.revision {
		return
	}
	for _, who := range slices.Concat(d.before.Sitters, d.Sitters) {
		wanted := before.Awaits(who.Thing) != now.Awaits(who.Thing) || d.before.Asks(who.Thing) != d.Asks(who.Thing)
		if !who.Bot && (d.Slow || d.ended() || d.before.Seats(who.Thing) != d.Seats(who.Thing) || wanted) {
			ts.cardChanged(d.Game, who.Thing)
		}
	}
	offers := (d.Listed() || d.before.Listed()) && (d.underWay() != d.before.underWay() || len(d.Sitters) != len(d.before.Sitters))
	if offers || d.change != nil && len(d.change.Scores()) > 0 {
		ts.cardChanged(d.Game, "")
	}
}

func (ts *Tables) cardChanged(id string, player mud.Thing) {
	ts.log("announcing a card", mud.Raise(ts.Host, mud.CardsChanged{Card: id, Player: player}, nil))
}
