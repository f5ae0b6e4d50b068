package behaviors

import (
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

type chat struct {
	*World
	off   mud.Behavior[bool]
	quota *mud.Quota
}

func (w *World) addChat() {
	c := chat{w, mud.NewBehavior[bool](w.host, "chatoff"), mud.NewQuota(w.host, w.host.Number("limits.chats_per_minute"), time.Minute)}
	w.host.AddCommand(mud.Command{
		Name: "chat", Args: "TEXT|on|off", Group: talkGroup, Summary: "Talk to every room, or stop hearing it", Run: c.run,
	})
	mud.On(w.host, func(e mud.LoggedIn) {
		e.Session.Report(w.host.View(func(tx *mud.Tx) error {
			off, err := c.off.Get(tx, e.Session.Player().Thing)
			if off {
				w.presence.edit(e.Session, func(v *visitor) { v.chatOff = true })
			}
			return err
		}))
	})
}

func (c chat) run(s *mud.Session, args string) error {
	v, _ := c.presence.visitor(s)
	switch word := strings.ToLower(args); {
	case word == "on" || word == "off":
		return c.turn(s, word == "off")
	case v.chatOff:
		return text.Refusal{chatState(true)}
	case word == "":
		s.Send(chatState(false))
		return nil
	}
	words, err := c.words(args, text.Usage("chat", "TEXT"))
	if err != nil {
		return err
	}
	if !s.Trusted() && !c.quota.Take(string(s.Player().Thing)) {
		return text.Refusef("That is too much chat for one minute. The whole house hears it.")
	}
	doc := text.Doc{text.Line{{Text: "[chat] ", Role: text.Cool, Spoken: "Chat from "}, nameOf(s), text.Str(": "), text.Quote.Str(words)}}
	return c.Speak(Speech{From: s, Chat: true, Words: words, Self: doc, Others: doc})
}

func (c chat) turn(s *mud.Session, off bool) error {
	return c.host.Update(func(tx *mud.Tx) error {
		tx.After(func() { c.presence.edit(s, func(v *visitor) { v.chatOff = off }) })
		tx.Send(s, chatState(off))
		return c.off.Set(tx, s.Player().Thing, off)
	})
}

func chatState(off bool) text.Line {
	if off {
		return text.Line{text.Str("Chat is off. To hear it and join in: "), text.Cmd("chat on")}
	}
	return text.Line{text.Str("Chat is on. Talk with "), text.Usage("chat", "TEXT"), text.Str(", or leave with "), text.Cmd("chat off"), text.Str(".")}
}
