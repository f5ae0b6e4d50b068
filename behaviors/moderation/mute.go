package moderation

import (
	"errors"

	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/notices"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m moderator) enforceMutes() {
	mud.Guard(m.host, func(e talk.Speech) error { return m.refuseMuted(e.From) })
	mud.Guard(m.host, func(e talk.Relaying) error {
		on, err := m.against(e.Tx, e.From)
		if on.Muted || on.Banned {
			return text.Refusal{}
		}
		return err
	})
	mud.On(m.host, func(e mud.LoggedIn) {
		if why, muted := errors.AsType[text.Refusal](m.refuseMuted(e.Session)); muted {
			e.Session.Send(append(text.Doc{text.Line{}}, why...)...)
		}
	})
	mud.Guard(m.host, func(e mud.Naming) error {
		on, err := m.against(e.Tx, e.Player.Thing)
		if err != nil {
			return err
		}
		return m.store(e.Tx, e.Player, on)
	})
	mud.Guard(m.host, func(e mud.Forgetting) error { // or the name could be taken again, unmuted
		if on, _ := m.against(e.Tx, e.Player.Thing); on.Muted {
			return text.Refusef("%s is muted%s. An admin has to lift that before the account can be deleted.", e.Player.Name, m.left(on.mute()))
		}
		return m.sanctions.Delete(e.Tx, string(e.Player.Thing))
	})
}

func (m moderator) refuseMuted(s *mud.Session) error {
	return m.host.View(func(tx *mud.Tx) error {
		on, err := m.against(tx, s.Player().Thing)
		if on.Muted {
			return text.Refusal{withReason("You are muted"+m.left(on.mute())+", so nobody hears. You can still play.", on.MuteReason)}
		}
		return err
	})
}

func (m moderator) mute(s *mud.Session, args string) error {
	name, rest := words.CutName(args)
	t, err := m.readTerms(rest)
	if err != nil {
		return err
	}
	target, err := m.sanction(name, func(tx *mud.Tx, target mud.Player, on *sanctions) error {
		on.Muted, on.MuteReason, on.MuteEnds = true, t.Reason, t.Ends
		return m.notify(tx, target, notices.Notice{Line: m.sentence("You are muted", t), Until: t.Ends, Repeated: true})
	})
	if err == nil {
		m.confirm(s, target.Name+" is muted", t)
	}
	return err
}

func (m moderator) unmute(s *mud.Session, args string) error {
	name, err := words.OnlyName("unmute", args)
	if err != nil {
		return err
	}
	target, err := m.sanction(name, func(tx *mud.Tx, target mud.Player, on *sanctions) error {
		if !on.Muted {
			return text.Refusef("%s is not muted, so there is nothing to lift.", target.Name)
		}
		on.Muted = false
		return m.notify(tx, target, notices.Notice{Line: text.Linef("You are no longer muted.")})
	})
	if err == nil {
		s.Send(text.Linef("%s is no longer muted.", target.Name))
	}
	return err
}

func (m moderator) notify(tx *mud.Tx, player mud.Player, notice notices.Notice) error {
	notice.Line[0].Role, notice.Topic = text.Near, "mute"
	return m.notices.Post(tx, player, notice)
}
