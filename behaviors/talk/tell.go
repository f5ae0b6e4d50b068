package talk

import (
	"github.com/parlor-mud/parlor/behaviors/internal/durations"
	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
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
	return t.send(s, *to, said)
}

func (t *Talk) send(s *mud.Session, to mud.Player, said string) error {
	speech := Speech{
		From: s, To: t.rooms.Session(to), Words: said,
		Self: quoted(text.Str("You"), " tell "+to.Name, said), Others: quoted(lines.Name(s), " tells you", said),
	}
	switch speech.To {
	case s:
		return text.Refusef("You mutter to yourself.")
	case nil:
		speech.To = s
		return mud.Raise(t.host, speech, func() error { return t.leave(speech, to) })
	}
	speech.Self = append(speech.Self, t.AwayNotice(speech.To, s)...)
	return t.Speak(speech)
}

// leave keeps a tell for a player who is logged out. If they ignore the speaker,
// it is dropped unbeknown, as it would be if they were here.
func (t *Talk) leave(speech Speech, to mud.Player) error {
	from := speech.From.Player()
	deaf, err := t.deafTo(speech.From)
	if err != nil {
		return err
	}
	err = t.host.Update(func(tx *mud.Tx) error {
		switch exists, err := stored.Exists(tx, to); {
		case err != nil:
			return err
		case !exists:
			return text.Refusef("The %s whom you mean no longer has an account here.", to.Name)
		case to.Guest:
			return text.Refusef("%s has gone, and nothing is kept for a guest.", to.Name)
		case deaf[to.Thing]:
			return errHushed(to)
		}
		if list, err := t.ignored.Get(tx, to.Thing); err != nil || indexOf(list, from.Thing) >= 0 {
			return err
		}
		return t.mail.add(tx, from, to, speech.Words)
	})
	if err != nil {
		return err
	}
	t.comeBack(speech.From)
	kept := text.Line{text.Faint.Strf("%s is logged out, and will see it at their next login.", to.Name)}
	speech.From.Send(append(speech.Self, kept)...)
	if s := t.rooms.Session(to); s != nil { // they came in meanwhile
		t.deliver(s)
	}
	return nil
}

// deliver shows a player the tells that are waiting, but for those from anyone who
// has since been muted, banned or ignored.
func (t *Talk) deliver(s *mud.Session) {
	player, waiting := s.Player().Thing, false
	err := t.host.View(func(tx *mud.Tx) (err error) {
		waiting, err = t.mail.hasAny(tx, player)
		return err
	})
	s.Report(err)
	if !waiting {
		return
	}
	s.Report(t.host.Update(func(tx *mud.Tx) error {
		notes, err := t.mail.takeAll(tx, player)
		doc := text.Doc{text.Line{}, text.Line{text.Strong.Str("While you were away:")}}
		heading := len(doc)
		for _, n := range notes {
			if !t.Reaches(tx, n.From.Thing, player) {
				continue
			}
			line := quoted(text.Name.Str(n.From.Name), " tells you", n.Words)[0].(text.Line)
			doc = append(doc, append(line, text.Faint.Strf(" (%s)", durations.Ago(t.host.Now().Sub(n.When)))))
			tx.After(func() { t.setReplyTo(s, n.From) })
		}
		if len(doc) > heading {
			tx.Send(s, doc...)
		}
		return err
	}))
}
