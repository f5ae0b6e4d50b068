package behaviors

import (
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const longestAwayNote = 100

type regulars struct {
	*World
	seen mud.Behavior[time.Time]
}

func (w *World) addRegulars() {
	r := regulars{w, mud.NewBehavior[time.Time](w.host, "seen")}
	w.host.AddCommand(mud.Command{
		Name: "finger", Args: "NAME", Group: lookGroup, Summary: "When someone was here, and their streaks", Run: r.finger,
	})
	w.host.AddCommand(mud.Command{
		Name: "afk", Args: "[NOTE]", Group: talkGroup, Summary: "Say that you are away, until you talk or walk", Run: w.afk,
	})
	// The time of a login matters only if a crash forestalls the logout.
	mud.On(w.host, func(e mud.LoggedIn) { r.see(e.Session.Player(), time.Hour) })
	mud.On(w.host, func(e mud.LoggedOut) { r.see(e.Session.Player(), time.Minute) })
}

// see records that a player is here, unless what is stored is near enough.
func (r regulars) see(player mud.Player, nearEnough time.Duration) {
	now, stale := r.host.Now().UTC(), false
	r.logFailure(r.host.View(func(tx *mud.Tx) error {
		last, err := r.seen.Get(tx, player.Thing)
		stale = err == nil && now.Sub(last).Abs() >= nearEnough
		return err
	}))
	if !stale || player.Guest {
		return
	}
	r.logFailure(r.host.Update(func(tx *mud.Tx) error {
		if exists, err := stillExists(tx, player); !exists {
			return err
		}
		return r.seen.Set(tx, player.Thing, now.Truncate(time.Second))
	}))
}

func (r regulars) finger(s *mud.Session, args string) error {
	name, err := onlyName("finger", args)
	if err != nil {
		return err
	}
	if r.companion(s, name) == s {
		name = s.Player().Name
	}
	player, err := r.account(name)
	if err != nil {
		return err
	}
	heading := text.Line{text.Name.Str(player.Name)}
	if player.Admin {
		heading = append(heading, text.Near.Str(" (admin)"))
	}
	whereabouts, err := r.whereabouts(player, s)
	if err != nil {
		return err
	}
	s.Send(append(append(text.Doc{heading}, whereabouts...), r.progress(player))...)
	return nil
}

func (r regulars) whereabouts(player mud.Player, viewer *mud.Session) (doc text.Doc, err error) {
	if s := r.present(player); s != nil {
		return append(text.Doc{text.Linef("Here now, in %s.", r.here(s).Name)}, r.awayNotice(s, viewer)...), nil
	}
	err = r.host.View(func(tx *mud.Tx) error {
		last, err := r.seen.Get(tx, player.Thing)
		now := r.host.Now()
		if doc = (text.Doc{text.Linef("Last seen: not on record.")}); !last.IsZero() {
			doc = text.Doc{text.Linef("Last seen %s, on %s.", ago(now.Sub(last)), last.In(now.Location()).Format(time.DateOnly))}
		}
		return err
	})
	return doc, err
}

// progress is the first line of what each game's card says of a player.
func (r regulars) progress(player mud.Player) (rows text.Table) {
	for _, card := range r.host.Cards() {
		if card.Progress == nil {
			continue
		}
		doc, err := card.Progress(player.Thing)
		if err != nil {
			r.host.Log().Error("reading progress", "game", card.ID, "error", err.Error())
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

func (w *World) afk(s *mud.Session, args string) error {
	if v, _ := w.presence.visitor(s); v.away != nil && args == "" {
		w.comeBack(s)
		return nil
	}
	note := text.Clean(args)
	if err := atMost(note, longestAwayNote); err != nil {
		return err
	}
	goAway := func() error {
		w.presence.edit(s, func(v *visitor) { v.away = &note })
		s.Send(text.Line{text.Str("You are away until you talk, walk or type "), text.Cmd("afk"), text.Str(" again.")})
		return nil
	}
	if note == "" {
		return goAway()
	}
	return mud.Raise(w.host, Speech{From: s, To: s, Words: note}, goAway)
}

func (w *World) comeBack(s *mud.Session) {
	if v, _ := w.presence.visitor(s); v.away != nil {
		w.presence.edit(s, func(v *visitor) { v.away = nil })
		s.Send(text.Line{text.Faint.Str("You are back.")})
	}
}

// awayNotice says so if a player is away, with their note if the viewer may hear it.
func (w *World) awayNotice(s, viewer *mud.Session) text.Doc {
	v, _ := w.presence.visitor(s)
	switch {
	case v.away == nil:
		return nil
	case *v.away == "" || w.presence.ignores(viewer, s) || w.moderation.refuseMuted(Speech{From: s}) != nil:
		return text.Doc{text.Line{nameOf(s), text.Str(" is away from the keyboard.")}}
	}
	return quoted(nameOf(s), " is away from the keyboard", *v.away)
}
