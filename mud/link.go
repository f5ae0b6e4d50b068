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

// Following asks what the last word of an address means. A guard goes by its shape
// alone, so that the answer gives away nothing. A card's id is asked about only when
// Returning, and with no answer the card is opened as if tapped.
type Following struct {
	Word string
	// Returning says that they were there before, as at a reload, and ask for nothing new.
	Returning bool
	Found     func(command string)
}

// Waiting asks what waits for a player, for their home page. A guard's module raises
// [CardsChanged] when that changes.
type Waiting struct {
	Player Thing
	Add    func(text.Doc)
}

// Succeeding is raised when a guest has logged in as a member, after the guest's
// session has ended and before the member's begins. The guest cannot come back.
type Succeeding struct{ Guest, Member Player }
