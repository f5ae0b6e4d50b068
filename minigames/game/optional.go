package game

import (
	"context"

	"github.com/parlor-mud/parlor/mud/text"
)

// An Answerer replies to the verbs that are not recorded: on a Match, each
// [Query] and [Review]; on a Game, each [Tool].
type Answerer interface {
	Answer(ctx context.Context, question Move) (text.Doc, error)
}

// A Hinter is a Match that helps a player who is stuck.
type Hinter interface {
	// Hint is asked for tier 1, 2 and then 3, and starts again after each
	// [Turn]. Tier 1 orients and gives nothing away. Tier 2 gives one piece of the
	// answer, a certain one if there is any. Tier 3 completes the solution or names
	// the next move. Tiers 2 and 3 mark the attempt assisted. Hint must not change
	// the match.
	Hint(ctx context.Context, tier int) (Hint, error)
}

// A Hint is one step of help.
type Hint struct {
	Text text.Doc
	// Play holds moves that the engine makes for the player, and that one undo
	// takes back. They must not end the match.
	Play []Move
	// Try, if it has a verb, is shown last as a command ready to type.
	Try Move
}

// A Replayer is a Match whose course is worth watching again.
type Replayer interface {
	// Frames returns one picture for each change. It is called only once the
	// attempt is over or given up, so it may show what was hidden.
	Frames(ctx context.Context) ([]text.Doc, error)
}

// A Solver is a Match that knows how to win. Package gametest proves par with
// it, and the [Solutions] ability shows its answers after a perfect result.
type Solver interface {
	// Solutions returns one or more best ways to win, each as all the moves from
	// the opening position, whatever has been played since.
	Solutions(ctx context.Context) ([][]Move, error)
}

// A Rater is a Match that works out par for puzzles that have none in the pack.
type Rater interface {
	// Par is called on an opening position, once for each puzzle and in the
	// background. Players see the result only when their attempt is over.
	Par(ctx context.Context) (int, error)
}

// A Judge is a Match that tells skill from luck. The engine puts skill in boasts and
// shares, and ranks dailies by it.
type Judge interface {
	// Skill rates the moves from 0 to 99, by what the player knew. It is called in the
	// background, once the match has been played to its end.
	Skill(ctx context.Context) (int, error)
}

// An Ender is a Match that builds its ending only when the attempt is over or
// given up, which spares every other view the work.
type Ender interface {
	// End returns what stands in for [View.Share] and [View.Reveal].
	End(ctx context.Context, seat int) (share, reveal text.Doc, err error)
}

// A Controller is a Match that offers ways to move by tapping, beyond the
// commands in its board.
type Controller interface {
	// Controls returns a [text.Keypad], some [text.Form] blocks, a [text.Editor], or
	// lines whose commands become buttons. It is asked only for a seat that may move, and
	// whose player has a screen for them.
	Controls(ctx context.Context, seat int) (text.Doc, error)
}

// A Lister is a Match that knows its legal moves. From them the engine refuses any other
// [Turn], and hands Play each one as it is listed. It also supplies what the game lacks:
// [View.Next], buttons, a bot that plays at random, and a move for those who are due if
// Play refuses a [Timeout].
type Lister interface {
	// Moves returns each Turn that a seat which is due may make. The player is shown
	// them, so they must give away no secret. Their Seat need not be set.
	Moves(ctx context.Context, seat int) ([]Move, error)
}
