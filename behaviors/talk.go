package behaviors

import (
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const talkGroup = "Talking"

// Speech is the event of a player addressing others: a say, an emote, a tell, a
// chat, a boast, a gift. One guard on it covers them all.
type Speech struct {
	From *mud.Session
	// To is nil for the whole room. For words that are kept to be read later, such
	// as a tell for someone who is logged out, it is From.
	To *mud.Session
	// Words is what the player wrote, if anything.
	Words string
	// Self is what the speaker sees, and Others what listeners do.
	Self, Others text.Doc
	// Chat, with no To, reaches everyone who has chat on, in place of the room.
	Chat bool
}

// Speak raises the speech and, unless a guard refuses, delivers it to everyone
// who does not ignore the speaker.
func (w *World) Speak(speech Speech) error {
	return mud.Raise(w.host, speech, func() error {
		speaker, _ := w.presence.visitor(speech.From)
		var audience []*mud.Session
		switch {
		case speech.To != nil:
			audience = []*mud.Session{speech.To}
		case speech.Chat:
			audience = w.presence.chatters()
		default:
			audience = w.Occupants(speaker.room)
		}
		audience = w.presence.listening(speech.From, audience)
		if speech.To != nil && len(audience) > 0 {
			w.setReplyTo(speech.To, speech.From.Player())
		}
		if speaker.away != nil {
			w.comeBack(speech.From)
		}
		mud.Broadcast(audience, speech.Others...)
		speech.From.Send(speech.Self...)
		return nil
	})
}

func refuseGuests(speech Speech) error {
	if speech.From.Player().Guest && (speech.Words != "" || len(speech.Self)+len(speech.Others) > 0) {
		return text.Refusef("Guests can play, but not talk. Take a name to join in.")
	}
	return nil
}

func (w *World) addTalk() {
	mud.Guard(w.host, refuseGuests)
	for _, command := range []mud.Command{
		{Name: "say", Aliases: []string{"'"}, Args: "TEXT", Summary: "Talk to the room; 'TEXT is short for it", Run: w.say},
		{Name: "’", Aliases: []string{"‘"}, Args: "TEXT", Run: w.say}, // as a phone types '
		{Name: "emote", Aliases: []string{":"}, Args: "TEXT", Summary: "Act something out: emote waves", Run: w.emote},
	} {
		command.Group = talkGroup
		w.host.AddCommand(command)
	}
}

func quoted(who text.Span, verb, words string) text.Doc {
	return text.Doc{text.Line{who, text.Str(verb + `, "`), text.Quote.Str(words), text.Str(`"`)}}
}

func nameOf(s *mud.Session) text.Span { return text.Name.Str(s.Player().Name) }

func (w *World) say(s *mud.Session, args string) error {
	words, err := w.words(args, text.Usage("say", "TEXT"))
	if err != nil {
		return err
	}
	return w.Speak(Speech{From: s, Words: words, Self: quoted(text.Str("You"), " say", words), Others: quoted(nameOf(s), " says", words)})
}

// emote has a mark of its own, or it could be any line that begins with a name.
func (w *World) emote(s *mud.Session, args string) error {
	words, err := w.words(args, text.Usage("emote", "TEXT"))
	if err != nil {
		return err
	}
	mark := text.Span{Text: "* ", Role: text.Faint, Spoken: "Emote: "}
	doc := text.Doc{text.Line{mark, nameOf(s), text.Str(" "), text.Quote.Str(words)}}
	return w.Speak(Speech{From: s, Words: words, Self: doc, Others: doc})
}
