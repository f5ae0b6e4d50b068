package talk

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (t *Talk) loadChat(s *mud.Session) error {
	return t.host.View(func(tx *mud.Tx) error {
		off, err := t.chatOff.Get(tx, s.Player().Thing)
		if off {
			t.edit(s, func(l *listener) { l.chatOff = true })
		}
		return err
	})
}

// chatters returns everyone who has chat on.
func (t *Talk) chatters() []*mud.Session {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return slices.DeleteFunc(t.rooms.Everyone(), func(s *mud.Session) bool { return t.listeners[s].chatOff })
}

func (t *Talk) chat(s *mud.Session, args string) error {
	switch word := strings.ToLower(args); {
	case word == "on" || word == "off":
		return t.turnChat(s, word == "off")
	case t.listener(s).chatOff:
		return text.Refusal{chatState(true)}
	case word == "":
		s.Send(chatState(false))
		return nil
	}
	said, err := words.Fit(args, t.limit, text.Usage("chat", "TEXT"))
	if err != nil {
		return err
	}
	if !s.Trusted() && !t.chats.Take(string(s.Player().Thing)) {
		return text.Refusef("That is too much chat for one minute. The whole house hears it.")
	}
	mark := text.Span{Text: "[chat] ", Role: text.Cool, Spoken: "Chat from "}
	doc := text.Doc{text.Line{mark, lines.Name(s), text.Str(": "), text.Quote.Str(said)}}
	return t.Speak(Speech{From: s, Chat: true, Words: said, Self: doc, Others: doc})
}

func (t *Talk) turnChat(s *mud.Session, off bool) error {
	return t.host.Update(func(tx *mud.Tx) error {
		tx.After(func() { t.edit(s, func(l *listener) { l.chatOff = off }) })
		tx.Send(s, chatState(off))
		return t.chatOff.Set(tx, s.Player().Thing, off)
	})
}

func chatState(off bool) text.Line {
	if off {
		return text.Line{text.Str("Chat is off. To hear it and join in: "), text.Cmd("chat on")}
	}
	return text.Line{
		text.Str("Chat is on. Talk with "), text.Usage("chat", "TEXT"), text.Str(", or leave with "), text.Cmd("chat off"), text.Str("."),
	}
}
