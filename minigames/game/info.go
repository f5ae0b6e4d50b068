package game

import "github.com/parlor-mud/parlor/mud/text"

// Info describes a game. It needs an ID, a Title, a verb, and something to play:
// Daily, some Levels, or Seats for a game that is only for tables.
type Info struct {
	// ID is the game's command and the prefix of its stored data: 2 to 16
	// lower-case letters. Never change it.
	ID     string
	Title  string
	Blurb  string   // one sentence, for the lobby
	Credit string   // whose idea it was, and the sources of its data
	Rules  text.Doc // how to play, and the idea or theorem behind it
	Poster string   // an SVG image for the home page, 16 wide by 9 high; optional
	Unit   string   // what a score counts, in the plural: "guesses"
	Ties   []string // what each of [View.Ties] counts; a ranking shows it without its sign

	// RulesNumber is stored with each puzzle. Raise it when puzzles or moves
	// gain a meaning that the previous version would misread; that version then
	// leaves them alone.
	RulesNumber int

	Verbs  []Verb
	Daily  bool    // there is a puzzle for each day, and for practice
	Levels []Level // numbered from 1, in this order; only ever append, unless each has an ID
	// Hidden says that there is hidden information or chance. Undo then marks an
	// attempt assisted, and a level is dealt anew for each attempt.
	Hidden bool
	// Seats is how many players oppose each other at a table. With fewer than
	// two, everyone at a table shares seat 0.
	Seats int
	// MinSeats, from 2 to Seats, makes it a party game: players gather until one
	// of them starts, and [View.Party] says who may move.
	MinSeats int
	// Abilities are the engine's optional verbs that the game supports.
	Abilities Ability
	// Options are choices that a table makes before a game; see [Deal.Option].
	Options []Option
}

// An Option is a variation of the rules, chosen as in "sit liars wild=off".
type Option struct {
	Name string // lower-case letters
	Help string // a few words: "1s count as any face"
	// Choices are from two to eight words of lower-case letters and digits. The first is the default.
	Choices []string
}

// A Level is an entry in a game's pack.
type Level struct {
	Group string // the heading that it is listed under
	Label string // a short name
	Par   int    // the score to meet; 0 leaves it to [Rater]
	// ID keeps a player's position and best with the level wherever it moves in
	// the pack: lower-case letters, digits and hyphens. Without one it is the
	// level's number, so to reorder an old pack, first give each level its number.
	ID string
}

// An Ability is a set of optional features, joined with |.
type Ability uint

// The abilities, and what each needs of a [Match].
const (
	Undo      Ability = 1 << iota // nothing: the engine replays fewer moves
	Hints                         // [Hinter]
	Replay                        // [Replayer]
	Solutions                     // [Solver]
	Par                           // [Rater]
	Bots                          // nothing, but the Game must be a [Bot]
	Moves                         // [Lister]
	Skill                         // [Judge]
)

// A Verb is a word that may follow the game's command. It wins over an engine
// verb of the same name, so a later engine cannot take it away.
type Verb struct {
	Name    string // lower-case letters
	Args    string // for help: "SEAT PROGRAM"
	Help    string // for help: "Send today's mini"
	Example string // arguments that are legal in most opening positions
	Kind    Kind

	// Body gives the verb a long last argument, after Words ordinary ones. It is
	// the rest of the line or, if there is none, the lines up to a lone ".".
	Body  bool
	Words int

	// Secret keeps the table from being told that the verb was used. Each seat
	// learns only what its own [View] says.
	Secret bool
	// Reported says that the game's own [View.Report] tells the table of a public
	// move, so the engine does not.
	Reported bool
	// Anytime lets a seat that is not due use a [Note], as for a team's private talk.
	Anytime bool
	// Open says that Play reads and judges this verb's words itself, though a [Lister] lists them.
	Open bool
	// InPlay sends a [Tool] to the Match, as a [Query], while an attempt is under way.
	InPlay bool
}

// A Kind says how the engine treats a verb.
type Kind int

// The kinds of verb.
const (
	// Turn is a move: it goes to [Match.Play] and is recorded.
	Turn Kind = iota
	// Note is recorded like a Turn but only annotates the position, in the
	// player's own words. It leaves the hints where they were.
	Note
	// Query asks about the attempt and changes nothing. It goes to the Match,
	// which must be an [Answerer].
	Query
	// Review is a Query that is refused until the attempt is over.
	Review
	// Tool needs no attempt. It goes to the Game, which must be an [Answerer].
	Tool
)
