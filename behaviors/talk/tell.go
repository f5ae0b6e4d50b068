package talk

import (
	"cmp"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/internal/durations"
	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/notices"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (t *Talk) setReplyTo(s *mud.Session, player mud.Player) {
	t.edit(s, func(l *listener) { l.replyTo = &player })
}

func (t *Talk) tell(s *mud.Session, args string) error {
	name, typed := words.CutName(args)
	said, err := words.Fit(typed, t.limit, text.Usage("tell", "NAME TEXT"))
	if err != nil {
		return err
	}
	to, err := t.rooms.Account(name)
	if stored.IsRefusal(err) {
		return text.Refuse(text.Str("Nobody of that name plays here. See "), text.Cmd("who"), text.Str("."))
	} else if err != nil {
		return err
	}
	return t.send(s, to, said)
}

func (t *Talk) reply(s *mud.Session, args string) error {
	to := t.listener(s).replyTo
	if to == nil {
		return text.Refusef("Nobody has told you anything yet.")
	}
	said, err := words.Fit(args, t.limit, text.Usage("reply", "TEXT"))
	if err != nil {
		return err
	}
	now := *to
	if err := t.host.View(func(tx *mud.Tx) error { now = renamed(tx, now); return nil }); err != nil {
		return err
	}
	return t.send(s, now, said)
}

// renamed returns a player under their present name, since another may have taken the old one.
func renamed(tx *mud.Tx, player mud.Player) mud.Player {
	if now, stands, _ := tx.Current(player); stands {
		player.Name = now.Name
	}
	return player
}

func (t *Talk) send(s *mud.Session, to mud.Player, said string) error {
	speech := Speech{
		From: s, To: t.rooms.Session(to), Words: said,
		Self: quoted(text.Str("You"), " tell "+to.Name, said), Others: quoted(lines.Name(s), " tells you", said),
	}
	if speech.To != nil && speech.To.Confined() {
		return text.Refusef("%s is a guest, and hears only their table.", to.Name)
	}
	switch speech.To {
	case s:
		return text.Refusef("You mutter to yourself.")
	case nil:
		speech.To = s
		return mud.Raise(t.host, speech, func() error { return t.leave(speech, to) })
	}
	speech.Self = append(speech.Self, t.AwayNotice(speech.To, s)...)
	if speech.To.Terminal().Stage {
		return mud.Raise(t.host, speech, func() error { return t.post(speech, to) })
	}
	return t.Speak(speech)
}

// post keeps a tell for a page until it has been seen there, since a phone's link may be
// dead long before the server can know.
func (t *Talk) post(speech Speech, to mud.Player) error {
	kept, err := t.keep(speech, to, true)
	if err != nil {
		return err
	}
	speech.From.Send(speech.Self...)
	switch s := t.rooms.Session(to); {
	case s == nil || kept == nil:
	case s == speech.To:
		t.setReplyTo(s, kept.From)
		s.Send(kept.message(s, speech.Others[0])...)
	default:
		t.deliver(s)
	}
	return nil
}

// leave keeps a tell for a player who is logged out.
func (t *Talk) leave(speech Speech, to mud.Player) error {
	if _, err := t.keep(speech, to, false); err != nil {
		return err
	}
	kept := text.Line{text.Faint.Strf("%s is logged out, and will see it at their next login.", to.Name)}
	speech.From.Send(append(speech.Self, kept)...)
	if s := t.rooms.Session(to); s != nil { // they came in meanwhile
		t.deliver(s)
	}
	return nil
}

// keep stores a tell. If its speaker is ignored it is dropped unbeknown, and there is no note.
func (t *Talk) keep(speech Speech, to mud.Player, here bool) (kept *note, err error) {
	from := speech.From.Player()
	deaf, err := t.deafTo(speech.From)
	if err != nil {
		return nil, err
	}
	err = t.host.Update(func(tx *mud.Tx) error {
		switch _, exists, err := tx.Current(to); {
		case err != nil:
			return err
		case !exists:
			return text.Refusef("The %s whom you mean no longer has an account here.", to.Name)
		case to.Guest && !here:
			return text.Refusef("%s has gone, and nothing is kept for a guest.", to.Name)
		case deaf[to.Thing]:
			return errHushed(to)
		}
		if list, err := t.ignored.Get(tx, to.Thing); err != nil || indexOf(list, from.Thing) >= 0 {
			return err
		}
		kept = &note{notices.NewID(), mud.Player{Thing: from.Thing, Name: from.Name}, t.host.Now().UTC(), speech.Words}
		return t.mail.add(tx, *kept, to, here)
	})
	if err == nil {
		t.comeBack(speech.From)
	}
	return kept, err
}

func (n note) message(to *mud.Session, line text.Block) text.Doc {
	doc := text.Doc{text.Envelope{Kind: text.Notice, Notice: n.ID}, line}
	if to.Player().Guest { // who cannot tell
		return doc
	}
	return append(doc, text.Buttons{TellButton("Reply", n.From.Name)})
}

// TellButton returns a button after which what is typed goes to one player.
func TellButton(label, name string) text.Span {
	return text.Span{Text: label, Spoken: "Tell " + name, Command: "tell " + name + " "}
}

// deliver shows a player the tells that are waiting, but for those from anyone who
// has since been muted, banned or ignored.
func (t *Talk) deliver(s *mud.Session) {
	player, page := s.Player().Thing, s.Terminal().Stage
	s.Report(t.withMail(player, func(tx *mud.Tx) error {
		shown := 0
		return t.mail.sift(tx, player, func(n *note) bool {
			if !t.Reaches(tx, n.From.Thing, player) {
				return false
			}
			shown++
			if shown == 1 && !page {
				tx.Send(s, text.Line{}, text.Line{text.Strong.Str("While you were away:")})
			}
			n.ID, n.From = cmp.Or(n.ID, notices.NewID()), renamed(tx, n.From)
			line := quoted(text.Name.Str(n.From.Name), " tells you", n.Words)[0].(text.Line)
			tx.Send(s, n.message(s, append(line, text.Faint.Strf(" (%s)", durations.Ago(t.host.Now().Sub(n.When)))))...)
			from := n.From
			tx.After(func() { t.setReplyTo(s, from) })
			return page
		})
	}))
}

func (t *Talk) seen(e mud.Seen) error {
	player := e.Session.Player().Thing
	return t.withMail(player, func(tx *mud.Tx) error {
		return t.mail.sift(tx, player, func(n *note) bool { return !slices.Contains(e.Notices, n.ID) })
	})
}

// withMail runs an update, if any tells are waiting for a player.
func (t *Talk) withMail(player mud.Thing, update func(*mud.Tx) error) error {
	waiting := false
	err := t.host.View(func(tx *mud.Tx) (err error) {
		waiting, err = t.mail.hasAny(tx, player)
		return err
	})
	if !waiting {
		return err
	}
	return t.host.Update(update)
}
