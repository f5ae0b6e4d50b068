package match

import (
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
)

// A Company is what a match at a table has, and a lone player's does not.
type Company struct {
	// Players are by seat where seats oppose each other. Round a shared board, they
	// are whoever is there, and all have seat 0.
	Players []Player `json:"players,omitempty"`
	// Slow says that a move may take days, and its players need not be here.
	Slow bool `json:"slow,omitempty"`
	// Options are those that differ from the game's defaults: "wild=off".
	Options string `json:"options,omitempty"`
	Terms   Terms  `json:"terms,omitzero"`
	Turn    Turn   `json:"turn,omitzero"`
	Notes   []Note `json:"notes,omitempty"`
}

// A Player is a person or a bot in a match.
type Player struct {
	Thing mud.Thing `json:"thing,omitempty"`
	Name  string    `json:"name"`
	Bot   bool      `json:"bot,omitempty"`

	// Out says that the rules let them only watch. If they then get up they are Gone,
	// and still have their seat's result.
	Out  bool `json:"out,omitempty"`
	Gone bool `json:"gone,omitempty"`
	// Left says that they have lost by leaving while others play on, and Heir that a
	// bot plays on under their name.
	Left bool `json:"left,omitempty"`
	Heir bool `json:"heir,omitempty"`

	// Stops is their vote to give up a shared board, or to cancel a game.
	Stops bool `json:"stops,omitempty"`
	// Missed counts the turns in a row that they have let run out in a slow game.
	Missed int `json:"missed,omitempty"`
}

// Present reports whether it is a person who has not left.
func (p Player) Present() bool { return !p.Bot && !p.Left && !p.Gone }

// Terms are what the match must know of its game even while that is not loaded.
type Terms struct {
	Party   bool `json:"party,omitempty"`
	Bots    bool `json:"bots,omitempty"`
	Counted bool `json:"counted,omitempty"` // in its players' records
	Secret  bool `json:"secret,omitempty"`  // a seat may know what others must not
}

func termsOf(info game.Info) Terms {
	party := info.MinSeats > 0
	return Terms{Party: party, Bots: rules.Can(info, game.Bots), Counted: rules.CountsTables(info), Secret: party || info.Hidden}
}

// A Turn is who may move, where seats oppose each other, and for how long.
type Turn struct {
	// Due may be a secret in a party, where each seat's view says what it may know.
	Due   []int         `json:"due,omitempty"`
	Phase int           `json:"phase,omitempty"`
	Limit time.Duration `json:"limit,omitempty"` // the game's own
	// Together says that several seats have been seen to be due in this phase.
	Together bool `json:"together,omitempty"`
	// Ends is a slow game's deadline. That of a live one is in its [Clocks].
	Ends time.Time `json:"ends,omitzero"`
}

// A Note says whose own words a round holds.
type Note struct {
	Round int       `json:"round"`
	By    mud.Thing `json:"by"`
}

// Opposed reports whether seats oppose each other.
func (m Match) Opposed() bool { return len(m.Names) > 0 }

// Find returns a person's place in Players, or -1.
func (c Company) Find(player mud.Thing) int {
	return slices.IndexFunc(c.Players, func(p Player) bool { return p.Thing == player && player != "" })
}

// SeatOf returns the seat from which someone sees the match.
func (m Match) SeatOf(player mud.Thing) int {
	i := m.Find(player)
	switch {
	case m.Mode != Table:
		return 0
	case i < 0 || m.Players[i].Left:
		return game.Spectator
	case m.Opposed():
		return i
	}
	return 0
}

// Playing reports whether someone has a game against others to lose by leaving.
func (m Match) Playing(player mud.Thing) bool {
	i := m.Find(player)
	return m.Opposed() && !m.Over() && i >= 0 && m.Players[i].Present() && !m.Players[i].Out
}

// Due reports whether a seat may move.
func (m Match) Due(seat int) bool {
	return !m.Over() && seat != game.Spectator && (!m.Opposed() || slices.Contains(m.Turn.Due, seat))
}

// Awaits reports whether others are waiting for someone to move.
func (m Match) Awaits(player mud.Thing) bool { return m.Opposed() && m.Due(m.SeatOf(player)) }

// People counts those who began the match, or share its board.
func (c Company) People() int { return c.count(func(p Player) bool { return !p.Bot }) }

func (c Company) count(wanted func(Player) bool) (n int) {
	for _, p := range c.Players {
		if wanted(p) {
			n++
		}
	}
	return n
}

// Last reports whether all but one of the people who began the match have gone.
func (c Company) Last() bool { return c.People() > 1 && c.present() == 1 }

// Moved reports whether anyone has.
func (m Match) Moved() bool {
	return slices.ContainsFunc(m.Rounds, func(round []game.Move) bool { return round[0].Verb != rules.NewNames })
}

// ResultOf returns how the match ended for someone who played in it.
func (m Match) ResultOf(player mud.Thing) Result {
	if seat := m.SeatOf(player); seat != game.Spectator || m.Find(player) < 0 {
		return m.Result(seat)
	}
	return m.Players[m.Find(player)].defeat()
}

// defeat is the result of someone who has stopped playing.
func (p Player) defeat() Result {
	if p.Missed > 0 {
		return Result{Outcome: game.Lost, GaveUp: true, Summary: "on time"}
	}
	return Result{Outcome: game.Lost, GaveUp: true}
}

// Replace gives a person's place to another, or to themselves under a new name. It
// reports false if they have none, or if the other has one already.
func (c *Company) Replace(old mud.Thing, next mud.Player) bool {
	i := c.Find(old)
	if i < 0 || old != next.Thing && c.Find(next.Thing) >= 0 {
		return false
	}
	c.Players[i].Thing, c.Players[i].Name = next.Thing, next.Name
	c.Notes = slices.Clone(c.Notes)
	for i := range c.Notes {
		if c.Notes[i].By == old {
			c.Notes[i].By = next.Thing
		}
	}
	return true
}

// Without returns the match as it would be had some players made no notes, and
// whether they made any.
func (m Match) Without(ignored func(mud.Thing) bool) (Match, bool) {
	rounds := m.Rounds
	for _, note := range slices.Backward(m.Notes) {
		if note.Round < len(rounds) && ignored(note.By) {
			rounds = slices.Concat(rounds[:note.Round], rounds[note.Round+1:])
		}
	}
	fewer := len(rounds) < len(m.Rounds)
	m.Rounds, m.Notes = rounds, nil
	return m, fewer
}
