package table

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A draft is the next state of a table, and all that follows from the command or
// alarm that brings it about. It is one commit, and one message to each person.
type draft struct {
	state
	t      *table
	before *state
	by     mud.Thing
	lapse  match.Lapse
	change *match.Change // of the sheet, if there is one
	// blind is why there are no views, if they were wanted.
	blind error

	// news is for the table and the room. Redraw says that everyone at the table gets
	// a screen too, with this telling.
	news    text.Doc
	redraw  bool
	telling screen.Telling
	// newcomer gets the whole screen, and some of what they have missed.
	newcomer *mud.Session
	missed   recall
	recap    text.Doc
	// gathering shows them who is here, in place of the game that has ended.
	gathering bool
	// visitor is to follow the table from now on.
	visitor *mud.Session
	leavers []*mud.Session

	writes           []func(*mud.Tx) error
	moved, phaseOver bool
	expired          bool
}

// change works out edit on a draft, stores the outcome, and then tells everyone. If the
// table has changed meanwhile it begins again, so edit must change nothing but the draft.
func (t *table) change(by mud.Thing, edit func(*draft) error) error {
	if !t.all.hold(t) {
		return ErrGone
	}
	defer t.all.release(t)
	defer t.think()
	return t.apply(by, edit)
}

func (t *table) apply(by mud.Thing, edit func(*draft) error) error {
	for {
		d := t.draft(by)
		if err := edit(d); err != nil {
			return err
		}
		d.finish()
		if committed, err := t.commit(d); committed || err != nil {
			return cmp.Or(err, d.unseen())
		}
	}
}

func (t *table) draft(by mud.Thing) *draft {
	t.mu.Lock() // a draft of a state that is about to be replaced would be wasted
	before, lapse := t.now(), t.clocks.Next()
	t.mu.Unlock()
	d := &draft{state: *before, t: t, before: before, by: by, lapse: lapse}
	d.Seating, d.game, d.audience = before.Clone(), t.all.Games.Find(before.Game), viewersOf(t.audience(before))
	if d.game != nil { // a new version may have dropped one
		d.Options = rules.Chosen(d.game.Info, d.Options)
	}
	if before.sheet != nil {
		d.lay(before.sheet.Copy(d.code()))
	}
	return d
}

// code is nil while the game is away.
func (d *draft) code() *run.Game {
	if d.game == nil {
		return nil
	}
	return d.game.Code
}

// caller outlasts a connection, since the others must hear even if a player has gone.
// What no player does is on the table's own account, so that it holds up no other.
func (d *draft) caller() run.Caller {
	return run.Caller{Ctx: context.Background(), Player: cmp.Or(d.by, mud.Thing(d.Code))}
}

// lay puts a match on the table.
func (d *draft) lay(sheet *ledger.Sheet) {
	ts := d.t.all
	d.sheet, d.Shown = sheet, true
	d.change = sheet.Change(match.Moment{By: d.caller(), Now: ts.Store.Now(), Pace: ts.limits.SlowMove, Audience: d.audience})
}

// clear takes the match off the table.
func (d *draft) clear() {
	d.sheet, d.change, d.Shown, d.redraw = nil, nil, false, true
}

// look brings the match up to date with the present version of its game.
func (d *draft) look() error {
	if d.change == nil || d.change.Views != nil {
		return nil
	}
	return d.change.Look()
}

// finish does what follows from any edit.
func (d *draft) finish() {
	d.views, d.ownViews = nil, nil
	if d.change != nil {
		if len(d.audience) > 0 {
			d.blind = d.look()
		}
		d.views = d.change.Views
		d.filterViews()
		d.settle()
	}
	d.recall()
	d.tidy()
}

// unseen is why a newcomer could not be shown the game, if they could not.
func (d *draft) unseen() error {
	switch {
	case d.newcomer == nil:
		return nil
	case d.game == nil:
		return errAway
	case d.underWay():
		return d.blind
	}
	return nil
}

// commit reports false if the draft is out of date.
func (t *table) commit(d *draft) (bool, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	current := t.now()
	if current.revision != d.before.revision || !d.serves(t.audience(current)) {
		return false, nil
	}
	seatingChanged, sheetChanged := !reflect.DeepEqual(d.Seating, current.Seating) || d.expired, d.sheet != nil && !d.past && !d.sheet.Saved()
	if seatingChanged || sheetChanged {
		d.revision++
	}
	if seatingChanged || sheetChanged || len(d.writes) > 0 {
		if err := t.all.Host.Update(func(tx *mud.Tx) error { return d.store(tx, seatingChanged, sheetChanged) }); err != nil {
			return false, err
		}
	}
	t.all.index(t, current, new(d.state))
	if d.visitor != nil && !d.past {
		t.all.follow(d.visitor.Player().Thing, t)
	}
	if d.moved {
		t.clocks.Moved(d.by)
	}
	if d.phaseOver {
		t.clocks.TimedOut()
	}
	t.wind()
	d.publish()
	return true, nil
}

// serves reports whether the draft has a view for each of those who are here by now.
func (d *draft) serves(audience []*mud.Session) bool {
	return !slices.ContainsFunc(viewersOf(audience), func(v match.Viewer) bool { return !slices.Contains(d.audience, v) })
}

func (d *draft) store(tx *mud.Tx, seatingChanged, sheetChanged bool) error {
	store := d.t.all.Store
	if sheetChanged {
		if err := store.Book(d.Game).Save(tx, d.sheet); err != nil {
			return err
		}
	}
	if seatingChanged {
		var before, after seating.Seating
		if d.before.stored {
			before = d.before.Seating
		}
		d.stored = !d.expired
		if d.stored {
			after = d.Seating
		}
		if err := store.Put(tx, before, after); err != nil {
			return err
		}
	}
	for _, write := range d.writes {
		if err := write(tx); err != nil {
			return err
		}
	}
	return nil
}

// forAccount adds a write about someone, unless their account has gone.
func (d *draft) forAccount(thing mud.Thing, name string, write func(*mud.Tx, mud.Player) error) {
	d.writes = append(d.writes, func(tx *mud.Tx) error {
		if player, stands, _ := tx.Current(mud.Player{Thing: thing, Name: name}); stands {
			return write(tx, player)
		}
		return nil
	})
}

// relocate changes someone's whereabouts.
func (d *draft) relocate(thing mud.Thing, name string, edit func(*whereabouts.State)) {
	d.forAccount(thing, name, func(tx *mud.Tx, _ mud.Player) error { return d.t.all.Where.Edit(tx, thing, edit) })
}

// inform tells someone what they must not miss, at their next login if need be.
func (d *draft) inform(thing mud.Thing, name string, news text.Line) {
	ts := d.t.all
	d.forAccount(thing, name, func(tx *mud.Tx, player mud.Player) error {
		if s := ts.session(thing); s != nil && thing == d.by {
			tx.Send(s, news)
			return nil
		}
		return ts.World.Notify(tx, player, news)
	})
}

// remark adds to the news what someone has done: " sits down at ".
func (d *draft) remark(name, did string) { d.news = append(d.news, screen.Remark(name, did, d.Name)) }

// hears reports whether someone is shown this change.
func (d *draft) hears(player mud.Thing) bool {
	return slices.ContainsFunc(d.audience, func(v match.Viewer) bool { return v.Player == player })
}
