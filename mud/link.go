package mud

import "github.com/parlor-mud/parlor/mud/text"

// These events join a door that has addresses, such as the browser's, to a module
// that has something for one to lead to. Neither needs the other to be installed.

// Linking asks for the address that leads to a word, for a player to pass on.
type Linking struct {
	Session *Session
	Word    string
	Found   func(url string)
}

// Following asks what the last word of an address means, unless it is a card's id. For
// a stranger a guard goes by its shape alone, so that the answer gives away nothing. The
// word for something in a game begins with its card's id and a hyphen.
type Following struct {
	Word   string
	Player Thing // "" for a stranger
	// Returning says that they were there before, as at a reload, and ask for nothing new.
	Returning bool
	Found     func(command string)
}

// Knocking asks whether the last word of an address is a code for one of the page's forms,
// which are "signup" and "recover". A guard goes by its shape alone.
type Knocking struct {
	Word  string
	Found func(form, code string)
}

// Fronting asks what to show above the cards. A guard's module raises [CardsChanged] when that changes.
type Fronting struct {
	Player Player // the zero one for a stranger
	Add    func(doc text.Doc, buttons ...text.Span)
}

// Waiting asks what waits for a player. A guard's module raises [CardsChanged] when that changes.
type Waiting struct {
	Player Thing
	Add    func(Wait)
}

// A Wait is one thing that a player has to answer.
type Wait struct {
	// Key differs for each turn of a game, so that a page can tell what it has shown.
	Key string
	// Address is the last word of the address at which it is answered.
	Address string
	// Heading is for the title of a tab: "Your turn".
	Heading string
	Line    text.Line
	Buttons text.Buttons
}

// Seen is raised when a page says that its player has seen some notices; see [text.Envelope].
type Seen struct {
	Session *Session
	Notices []string
}

// Switching asks what a player can turn on and off, for a form.
type Switching struct {
	Session *Session
	Add     func(Switch)
}

// A Switch is one setting, and the commands that change it.
type Switch struct {
	Group, Label    string
	On              bool
	TurnOn, TurnOff string
}

// Proving is raised before a command asks for the player's password. A door that has a form
// for the command guards it.
type Proving struct {
	Session *Session
	Command string
}

// Succeeding is raised when a guest has logged in as a member, while neither has a
// session. The guest cannot come back.
type Succeeding struct{ Guest, Member Player }
