package text

// These blocks are for a client that keeps a [Stage]. Any other passes over them, and a
// game never makes one.

// An Envelope says what a message is, so that the client knows where to show it. Of several
// in one Doc, the last counts. A Doc with none is for one player, and answers their command.
type Envelope struct {
	Kind Kind
	// Game is the id of the game that it is about, and Address the [Stage.Address] of the match.
	Game, Address string
	// Notice, if set, names it to the server, which sends it again until it has been seen.
	Notice string
}

// A Kind is a sort of message.
type Kind string

// The kinds, besides the zero value, which is a reply.
const (
	Refused  Kind = "refusal"  // the command was not done
	Talk     Kind = "talk"     // someone's words, for whoever is there
	News     Kind = "news"     // what goes on round about
	Notice   Kind = "notice"   // it stays until the player has seen it
	Parting  Kind = "parting"  // why the connection is closing
	Outdated Kind = "outdated" // a lone player's stage should be asked for again
)

// Buttons are commands in a row, each labelled by its Text. One with no Command cannot
// be used just now, one with the role Strong is the chosen of several, and Good marks
// the likeliest. If a Command ends in a space, the player's next lines finish it, under
// the heading Spoken.
type Buttons []Span

// A Question asks whether a click was meant, before it costs something.
type Question struct {
	Action string // "Give up"
	Cost   string // a sentence
}

func (Envelope) block() {}
func (Buttons) block()  {}
func (Question) block() {}
