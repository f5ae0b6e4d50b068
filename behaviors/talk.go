package behaviors

import (
	"strings"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const talkGroup = "Talking"

// Speech is the event of a player addressing others: a say, an emote, a tell, a
// boast. One guard on it covers them all.
type Speech struct {
	From *mud.Session
	To   *mud.Session // nil for the whole room
	// Words is what the player wrote, if anything.
	Words string
	// Self is what the speaker sees, and Others what listeners do.
	Self, Others text.Doc
}

// Speak raises the speech and, unless a guard refuses, delivers it to everyone
// who does not ignore the speaker.
func (w *World) Speak(speech Speech) error {
	return mud.Raise(w.host, speech, func() error {
		audience := []*mud.Session{speech.To}
		if speech.To == nil {
			audience = w.Occupants(w.Room(speech.From))
		}
		audience = w.presence.listening(speech.From, audience)
		if speech.To != nil && len(audience) > 0 {
			w.presence.setReplyTo(speech.To, speech.From.Player().Name)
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
		{Name: "emote", Aliases: []string{":"}, Args: "TEXT", Summary: "Act something out: emote waves", Run: w.emote},
		{Name: "tell", Args: "NAME TEXT", Summary: "Talk to one player, anywhere", Run: w.tell},
		{Name: "reply", Args: "TEXT", Summary: "Answer the last tell", Run: w.reply},
	} {
		command.Group = talkGroup
		w.host.AddCommand(command)
	}
}

// words returns what a player typed, fit to pass on.
func (w *World) words(typed string, usage text.Span) (string, error) {
	words := strings.TrimSpace(text.Clean(typed))
	if words == "" {
		return "", text.Refuse(text.Str("Add some words: "), usage)
	}
	if n := utf8.RuneCountInString(words); n > w.speechLimit {
		return "", text.Refusef("That is too long: %d characters, and the limit is %d.", n, w.speechLimit)
	}
	return words, nil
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

func (w *World) emote(s *mud.Session, args string) error {
	words, err := w.words(args, text.Usage("emote", "TEXT"))
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{nameOf(s), text.Str(" "), text.Quote.Str(words)}}
	return w.Speak(Speech{From: s, Words: words, Self: doc, Others: doc})
}

func (w *World) tell(s *mud.Session, args string) error {
	name, typed := text.Cut(args)
	words, err := w.words(typed, text.Usage("tell", "NAME TEXT"))
	if err != nil {
		return err
	}
	to := w.host.Session(name)
	switch to {
	case nil:
		return text.Refuse(text.Str("Nobody of that name is in the house. See "), text.Cmd("who"), text.Str("."))
	case s:
		return text.Refusef("You mutter to yourself.")
	}
	return w.Speak(Speech{
		From: s, To: to, Words: words,
		Self: quoted(text.Str("You"), " tell "+to.Player().Name, words), Others: quoted(nameOf(s), " tells you", words),
	})
}

func (w *World) reply(s *mud.Session, args string) error {
	name := w.presence.replyTo(s)
	if name == "" {
		return text.Refusef("Nobody has told you anything yet.")
	}
	return w.tell(s, name+" "+args)
}
