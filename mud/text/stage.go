package text

import "time"

// A Stage is the whole screen of the game being played. A client that keeps one
// in place shows it instead of the last; no other client is sent one. Only the
// engine makes one, and a game never does.
type Stage struct {
	// Game is the id of the game's card. A Stage without one clears the stage.
	Game string
	// Address is the last word of the address that leads back here.
	Address string
	// Match tells one match from the next at the same address.
	Match string
	// Position names what is shown. The client hands it back with each click.
	Position string

	Title, Goal Line
	Board       Doc
	Status      Doc // how things stand, or how they ended
	Report      Doc // what has just happened
	// Controls are the game's own ways to move by tapping, such as a [Keypad].
	Controls Doc
	// Buttons are drawn as a [Buttons] block is.
	Buttons []Span
	// Left is the time until the turn runs out, if it is timed.
	Left time.Duration
	// Shared says that the game is at a table, so that talk needs room beside it.
	Shared bool
	// Due says that others are waiting for the viewer's move.
	Due bool
	// Over says that the game has ended.
	Over bool
	// Stays says that this is the viewer's own result, and is to be kept in sight though
	// others go on to another match.
	Stays bool
}

func (Stage) block() {}
