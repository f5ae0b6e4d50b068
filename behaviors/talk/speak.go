package talk

import (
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
		audience = t.hearing(speech.From, audience)
		if speech.To != nil && len(audience) > 0 {
			t.setReplyTo(speech.To, speech.From.Player())
		}
		t.comeBack(speech.From)
		mud.Broadcast(audience, speech.Others...)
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

func refuseGuests(speech Speech) error {
	if speech.From.Player().Guest && (speech.Words != "" || len(speech.Self)+len(speech.Others) > 0) {
		return text.Refusef("Guests can play, but not talk. Take a name to join in.")
	}
	return nil
}

func quoted(who text.Span, verb, said string) text.Doc {
	return text.Doc{text.Line{who, text.Str(verb + `, "`), text.Quote.Str(said), text.Str(`"`)}}
}

func (t *Talk) say(s *mud.Session, args string) error {
	said, err := words.Fit(args, t.limit, text.Usage("say", "TEXT"))
	if err != nil {
		return err
	}
	self, others := quoted(text.Str("You"), " say", said), quoted(lines.Name(s), " says", said)
	return t.Speak(Speech{From: s, Words: said, Self: self, Others: others})
}

// emote has a mark of its own, or it could be any line that begins with a name.
func (t *Talk) emote(s *mud.Session, args string) error {
	said, err := words.Fit(args, t.limit, text.Usage("emote", "TEXT"))
	if err != nil {
		return err
	}
	mark := text.Span{Text: "* ", Role: text.Faint, Spoken: "Emote: "}
	doc := text.Doc{text.Line{mark, lines.Name(s), text.Str(" "), text.Quote.Str(said)}}
	return t.Speak(Speech{From: s, Words: said, Self: doc, Others: doc})
}
