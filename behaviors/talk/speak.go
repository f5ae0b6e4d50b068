package talk

import (
	"slices"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Speak raises the speech and, unless a guard refuses, delivers it to everyone
// who does not ignore the speaker.
func (t *Talk) Speak(speech Speech) error {
	return mud.Raise(t.host, speech, func() error {
		var audience []*mud.Session
		switch {
		case speech.To != nil:
			audience = []*mud.Session{speech.To}
		case speech.Chat:
			audience = t.chatters()
		default:
			audience = t.rooms.Occupants(t.rooms.Of(speech.From))
		}
		deaf, err := t.deafTo(speech.From)
		if err != nil {
			return err
		}
		if speech.To != nil && deaf[speech.To.Player().Thing] {
			return errHushed(speech.To.Player())
		}
		audience = slices.DeleteFunc(t.hearing(speech.From, audience), func(s *mud.Session) bool { return deaf[s.Player().Thing] })
		if speech.To != nil && len(audience) > 0 {
			t.setReplyTo(speech.To, speech.From.Player())
		}
		t.comeBack(speech.From)
		if len(speech.Others) > 0 { // an envelope of its own wins
			mud.Broadcast(audience, append(text.Doc{text.Envelope{Kind: text.Talk}}, speech.Others...)...)
		}
		speech.From.Send(speech.Self...)
		return nil
	})
}

// Silenced reports whether a guard on [Relaying] keeps a player from others.
func (t *Talk) Silenced(s *mud.Session) bool {
	return t.host.View(func(tx *mud.Tx) error { return mud.Raise(t.host, Relaying{tx, s.Player().Thing}, nil) }) != nil
}

// remark tells a room what someone has done, unless it is crowded. Guests go
// unremarked, since a phone reloads its page often.
func (t *Talk) remark(e rooms.Remark) {
	if others, total := t.rooms.Others(e.Room, e.Session); total <= lines.Crowd && !e.Session.Player().Guest {
		mud.Broadcast(t.hearing(e.Session, others), text.Line{lines.Name(e.Session), text.Faint.Str(e.Did)})
	}
}

// deafTo returns those who must not hear a player just now, logged in or not.
func (t *Talk) deafTo(s *mud.Session) (map[mud.Thing]bool, error) {
	deaf := map[mud.Thing]bool{}
	err := mud.Raise(t.host, Hushing{s, func(listener mud.Thing) { deaf[listener] = true }}, nil)
	return deaf, err
}

func errHushed(to mud.Player) error {
	return text.Refusef("%s is still playing a game whose secrets you know, so that has to wait.", to.Name)
}

func refuseGuests(speech Speech) error {
	if speech.From.Player().Guest && !speech.Circle && (speech.Words != "" || len(speech.Self)+len(speech.Others) > 0) {
		return text.Refusef("Guests can talk only at a table. Take a name to join in.")
	}
	return nil
}

func quoted(who text.Span, verb, said string) text.Doc {
	return text.Doc{text.Line{who, text.Str(verb + `, "`), text.Quote.Str(said), text.Str(`"`)}}
}

// Spoken returns what a player said or emoted, as others get it. An emote has a mark
// of its own, or it could be any line that begins with a name.
func Spoken(name, said string, emote bool) text.Doc {
	if emote {
		mark := text.Span{Text: "* ", Role: text.Faint, Spoken: "Emote: "}
		return text.Doc{text.Line{mark, text.Name.Str(name), text.Str(" "), text.Quote.Str(said)}}
	}
	return quoted(text.Name.Str(name), " says", said)
}

func (t *Talk) say(s *mud.Session, args string) error { return t.aloud(s, "say", args) }

func (t *Talk) emote(s *mud.Session, args string) error { return t.aloud(s, "emote", args) }

// aloud speaks to the player's circle if they are in one, and otherwise to the room.
func (t *Talk) aloud(s *mud.Session, command, args string) error {
	said, err := words.Fit(args, t.limit, text.Usage(command, "TEXT"))
	if err != nil {
		return err
	}
	emote := command == "emote"
	speech := Speech{From: s, Words: said, Others: Spoken(s.Player().Name, said, emote)}
	speech.Self = speech.Others
	if !emote {
		speech.Self = quoted(text.Str("You"), " say", said)
	}
	if page, ok := s.Conn().(mud.Requester); ok && page.InRoom() {
		return t.Speak(speech)
	}
	var deliver func(string, bool) error
	err = mud.Raise(t.host, Circling{s, func(found func(string, bool) error) { deliver = found }}, nil)
	if err != nil {
		return err
	}
	if deliver == nil {
		return t.Speak(speech)
	}
	speech.Circle = true
	return mud.Raise(t.host, speech, func() error {
		if err := deliver(said, emote); err != nil {
			return err
		}
		t.comeBack(s)
		s.Send(speech.Self...)
		return nil
	})
}
