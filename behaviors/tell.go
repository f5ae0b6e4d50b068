package behaviors

import (
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

type tells struct {
	*World
	pigeonholes pigeonholes
}

func (w *World) addTells() {
	t := tells{w, newPigeonholes(w.host)}
	w.host.AddCommand(mud.Command{
		Name: "tell", Args: "NAME TEXT", Group: talkGroup, Summary: "Talk to one player, here or not", Run: t.tell,
		Help: text.Doc{text.Linef("  A tell for someone who is logged out waits up to %d days for them. You can leave %d each for %d players.",
			waitingDays, mostFromOne, mostAwaited)},
	})
	w.host.AddCommand(mud.Command{Name: "reply", Args: "TEXT", Group: talkGroup, Summary: "Answer the last tell", Run: t.reply})
	mud.On(w.host, func(e mud.LoggedIn) { t.deliver(e.Session) })
}

func (w *World) setReplyTo(s *mud.Session, player mud.Player) {
	w.presence.edit(s, func(v *visitor) { v.replyTo = &player })
}

// present returns a player's session if they are in the world, or nil.
func (w *World) present(player mud.Player) *mud.Session {
	if s := w.host.Session(player.Name); s != nil && s.Player().Thing == player.Thing && w.Room(s) != "" {
		return s
	}
	return nil
}

// account returns the player with a name, logged in or not.
func (w *World) account(name string) (player mud.Player, err error) {
	if s := w.host.Session(name); s != nil && w.Room(s) != "" {
		return s.Player(), nil
	}
	err = w.host.View(func(tx *mud.Tx) error {
		player, err = tx.Player(name)
		return err
	})
	return player, err
}

func (t tells) tell(s *mud.Session, args string) error {
	name, typed := cutName(args)
	words, err := t.words(typed, text.Usage("tell", "NAME TEXT"))
	if err != nil {
		return err
	}
	to, err := t.account(name)
	if isRefusal(err) {
		return text.Refuse(text.Str("Nobody of that name plays here. See "), text.Cmd("who"), text.Str("."))
	} else if err != nil {
		return err
	}
	return t.send(s, to, words)
}

func (t tells) reply(s *mud.Session, args string) error {
	v, _ := t.presence.visitor(s)
	if v.replyTo == nil {
		return text.Refusef("Nobody has told you anything yet.")
	}
	words, err := t.words(args, text.Usage("reply", "TEXT"))
	if err != nil {
		return err
	}
	return t.send(s, *v.replyTo, words)
}

func (t tells) send(s *mud.Session, to mud.Player, words string) error {
	speech := Speech{
		From: s, To: t.present(to), Words: words,
		Self: quoted(text.Str("You"), " tell "+to.Name, words), Others: quoted(nameOf(s), " tells you", words),
	}
	switch speech.To {
	case s:
		return text.Refusef("You mutter to yourself.")
	case nil:
		speech.To = s
		return mud.Raise(t.host, speech, func() error { return t.leave(speech, to) })
	}
	speech.Self = append(speech.Self, t.awayNotice(speech.To, s)...)
	return t.Speak(speech)
}

// leave keeps a tell for a player who is logged out. If they ignore the speaker,
// it is dropped unbeknown, as it would be if they were here.
func (t tells) leave(speech Speech, to mud.Player) error {
	from := speech.From.Player()
	err := t.host.Update(func(tx *mud.Tx) error {
		switch exists, err := stillExists(tx, to); {
		case err != nil:
			return err
		case !exists:
			return text.Refusef("The %s whom you mean no longer has an account here.", to.Name)
		case to.Guest:
			return text.Refusef("%s has gone, and nothing is kept for a guest.", to.Name)
		}
		if list, err := t.ignoring.Get(tx, to.Thing); err != nil || indexOf(list, from.Thing) >= 0 {
			return err
		}
		return t.pigeonholes.add(tx, from, to, speech.Words)
	})
	if err != nil {
		return err
	}
	t.comeBack(speech.From)
	speech.From.Send(append(speech.Self, text.Line{text.Faint.Strf("%s is logged out, and will see it at their next login.", to.Name)})...)
	if s := t.present(to); s != nil { // they came in meanwhile
		t.deliver(s)
	}
	return nil
}

// deliver shows a player the tells that are waiting, but for those from anyone who
// has since been muted, banned or ignored.
func (t tells) deliver(s *mud.Session) {
	player, waiting := s.Player().Thing, false
	err := t.host.View(func(tx *mud.Tx) (err error) {
		waiting, err = t.pigeonholes.hasAny(tx, player)
		return err
	})
	if s.Report(err); !waiting {
		return
	}
	s.Report(t.host.Update(func(tx *mud.Tx) error {
		notes, err := t.pigeonholes.takeAll(tx, player)
		ignoring, _ := t.ignoring.Get(tx, player) // the login reports any damage
		doc := text.Doc{text.Line{}, text.Line{text.Strong.Str("While you were away:")}}
		heading := len(doc)
		for _, n := range notes {
			if on, _ := t.moderation.against(tx, n.From.Thing); on.Muted || on.Banned || indexOf(ignoring, n.From.Thing) >= 0 {
				continue
			}
			line := quoted(text.Name.Str(n.From.Name), " tells you", n.Words)[0].(text.Line)
			doc = append(doc, append(line, text.Faint.Strf(" (%s)", ago(t.host.Now().Sub(n.When)))))
			tx.After(func() { t.setReplyTo(s, n.From) })
		}
		if len(doc) > heading {
			tx.Send(s, doc...)
		}
		return err
	}))
}
