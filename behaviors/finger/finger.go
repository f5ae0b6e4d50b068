// Package finger tells when a player was last here, and how they stand in each game. It
// is a part of package behaviors.
package finger

import (
	"slices"
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/durations"
	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Meeting asks what to add to a player's record, which someone has opened on a page.
type Meeting struct {
	Viewer *mud.Session
	Other  mud.Player
	Show   func(text.Doc)
	// Offer is nil unless the one who is looking can reach the other.
	Offer func(button text.Span)
}

// Profiling asks what to say of a player, under their name, to anyone who asks.
type Profiling struct {
	Tx     *mud.Tx
	Viewer *mud.Session
	Other  mud.Player
	Add    func(text.Line)
}

// A Finger knows when each player was last here.
type Finger struct {
	host  *mud.Host
	rooms *rooms.Rooms
	talk  *talk.Talk
	seen  mud.Behavior[time.Time]
}

// New is for Setup.
func New(h *mud.Host, rs *rooms.Rooms, t *talk.Talk) Finger {
	f := Finger{h, rs, t, mud.NewBehavior[time.Time](h, "seen")}
	// The time of a login matters only if a crash forestalls the logout.
	mud.On(h, func(e mud.LoggedIn) { f.see(e.Session.Player(), time.Hour) })
	mud.On(h, func(e mud.LoggedOut) { f.see(e.Session.Player(), time.Minute) })
	return f
}

// LastSeen returns when a player last came or went, or the zero time.
func (f Finger) LastSeen(tx *mud.Tx, player mud.Thing) (time.Time, error) {
	return f.seen.Get(tx, player)
}

// Command returns finger.
func (f Finger) Command() mud.Command {
	return mud.Command{
		Name: "finger", Args: "NAME", Group: commands.GettingAbout, Summary: "When someone was here, and their streaks", Run: f.run,
	}
}

// see records that a player is here, unless what is stored is near enough.
func (f Finger) see(player mud.Player, nearEnough time.Duration) {
	now, stale := f.host.Now().UTC(), false
	stored.LogFailure(f.host, f.host.View(func(tx *mud.Tx) error {
		last, err := f.seen.Get(tx, player.Thing)
		stale = err == nil && now.Sub(last).Abs() >= nearEnough
		return err
	}))
	if !stale || player.Guest {
		return
	}
	stored.LogFailure(f.host, f.host.Update(func(tx *mud.Tx) error {
		if _, exists, err := tx.Current(player); !exists {
			return err
		}
		return f.seen.Set(tx, player.Thing, now.Truncate(time.Second))
	}))
}

func (f Finger) run(s *mud.Session, args string) error {
	name, err := words.OnlyName("finger", args)
	if err != nil {
		return err
	}
	if f.rooms.Companion(s, name) == s {
		name = s.Player().Name
	}
	player, err := f.rooms.Account(name)
	if err != nil {
		return err
	}
	heading := text.Line{text.Name.Str(player.Name)}
	if player.Admin {
		heading = append(heading, text.Near.Str(" (admin)"))
	}
	whereabouts, err := f.whereabouts(player, s)
	if err != nil {
		return err
	}
	s.Report(f.host.View(func(tx *mud.Tx) error {
		return mud.Raise(f.host, Profiling{tx, s, player, func(line text.Line) { whereabouts = append(whereabouts, line) }}, nil)
	}))
	more, err := f.meet(s, player)
	s.Send(slices.Concat(text.Doc{heading}, whereabouts, more, text.Doc{f.progress(player)})...)
	return err
}

// meet returns what a page adds: buttons, and whatever modules have to show.
func (f Finger) meet(s *mud.Session, other mud.Player) (text.Doc, error) {
	if !s.Terminal().Stage {
		return nil, nil
	}
	var offers text.Buttons
	var shown text.Doc
	meeting := Meeting{Viewer: s, Other: other, Show: func(doc text.Doc) { shown = append(shown, doc...) }}
	self := other.Thing == s.Player().Thing
	if !self && !s.Player().Guest && !f.talk.Silenced(s) && (!other.Guest || f.rooms.Session(other) != nil) {
		meeting.Offer = func(button text.Span) { offers = append(offers, button) }
		meeting.Offer(talk.TellButton("Tell", other.Name))
	}
	err := mud.Raise(f.host, meeting, nil)
	if f.talk.Ignores(s, other.Thing) {
		offers = append(offers, text.Span{Text: "Stop ignoring", Command: "unignore " + other.Name})
	} else if !self {
		offers = append(offers, text.Span{Text: "Ignore", Command: "ignore " + other.Name})
	}
	return append(text.Doc{offers}, shown...), err
}

func (f Finger) whereabouts(player mud.Player, viewer *mud.Session) (doc text.Doc, err error) {
	if s := f.rooms.Session(player); s != nil {
		return append(text.Doc{text.Linef("Here now, in %s.", f.rooms.Here(s).Name)}, f.talk.AwayNotice(s, viewer)...), nil
	}
	err = f.host.View(func(tx *mud.Tx) error {
		last, err := f.seen.Get(tx, player.Thing)
		now := f.host.Now()
		doc = text.Doc{text.Linef("Last seen: not on record.")}
		if !last.IsZero() {
			doc = text.Doc{text.Linef("Last seen %s, on %s.", durations.Ago(now.Sub(last)), last.In(now.Location()).Format(time.DateOnly))}
		}
		return err
	})
	return doc, err
}

// progress is the first line of what each game's card says of a player.
func (f Finger) progress(player mud.Player) (rows text.Table) {
	for _, card := range f.host.Cards() {
		if card.Progress == nil {
			continue
		}
		doc, err := card.Progress(player.Thing)
		if err != nil {
			f.host.Log().Error("reading progress", "game", card.ID, "error", err.Error())
			doc = text.Doc{text.Line{text.Bad.Str("Cannot be read just now.")}}
		}
		if len(doc) > 0 {
			if line, _ := doc[0].(text.Line); len(line) > 0 {
				rows = append(rows, []text.Line{{text.Strong.Str(card.Title)}, line})
			}
		}
	}
	return rows
}
