package game

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"time"
)

// Party is the part of a [View] that runs a party game: see [Info.MinSeats].
//
// After each move, every seat and the watchers are shown the Report of their own
// view, so leave it empty for those who are not to be told. The rest of a view
// is shown again only if it has changed. The match is over once every seat has an
// Outcome.
type Party struct {
	// Due lists the seats that may move now, as far as this viewer may know. A
	// seat may move if its own view lists it.
	Due []int
	// Out says that this seat only watches, though it may yet win with its team.
	// A seat that has an Outcome while others play on is out too.
	Out bool
	// Phase numbers the turn or round, the same in every view. A new number
	// starts the clock again.
	Phase int
	// Limit, if set, is how long the phase may last: at least a second, and the
	// same in every view. After that the engine plays [Timeout].
	Limit time.Duration
	// Facts is all that a [Bot] in this seat is told. No player sees it.
	Facts json.RawMessage
}

// The verbs of moves that the engine makes in a party game. They are recorded
// like any other, so a replay needs no clock.
const (
	// Timeout ends a phase whose [Party.Limit] has run out. Its seat is [Spectator].
	Timeout = "!timeout"
	// Leave says that a seat is abandoned and has no bot to take it over. Knock
	// the seat out, or refuse the move, which ends the match by forfeit.
	Leave = "!leave"
)

// A Namer is a Match that shows or reads its players' names.
type Namer interface {
	// SetNames is called before any move, with a name for each seat where seats
	// oppose each other. Each is one word, and they differ in any letter case. If it
	// does nothing but keep them, it is called again when a guest takes a name.
	SetNames(names []string)
}

// A Bot is a Game that can fill a seat at a table.
type Bot interface {
	// Choose returns a legal [Turn] for a seat that is due, from the [Party.Facts]
	// of its view.
	Choose(ctx context.Context, seat int, facts json.RawMessage, dice *rand.Rand) (Move, error)
}
