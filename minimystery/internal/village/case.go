package village

import "github.com/parlor-mud/parlor/minimystery/internal/lang"

// A Day is all that the player knows of one day: what they sent, and what the
// rules let them be told. Whatever the rules withhold is left zero.
type Day struct {
	Start   int
	Program lang.Program

	Log   []Event
	Fate  Fate
	Hit   bool // the blast killed a murderer
	Night bool // Died is told: night came, and the rules report it
	Died  int

	// Only where victims are named.
	Blasted, Victims Seats
}

// A Secret is what really happened on one day.
type Secret struct {
	Fate       Fate
	Route      []Moment
	Target     int
	Blasted    Seats
	Attacks    []Attack
	Dusk, Dawn Village // after the mini, and after the night
}

// An Ending is why a case is over.
type Ending uint8

// The endings. All but Solved are losses.
const (
	Unsolved Ending = iota // still going
	Solved
	NoSurvivors
	ElderKilled
	OutOfTime
)

// A Case is a puzzle being played. Days is the player's side of it; the rest
// stays hidden until the end.
type Case struct {
	Days   []Day
	Ending Ending

	Puzzle       Puzzle
	Opening, Now Village
	Secrets      []Secret // one for each day
}

// NewCase starts a puzzle, or says what is wrong with it.
func NewCase(p Puzzle) (*Case, error) {
	v, err := p.opening()
	if err != nil {
		return nil, err
	}
	return &Case{Puzzle: p, Opening: v, Now: v}, nil
}

// Restarted returns the same case, back at its first day.
func (c *Case) Restarted() *Case { return &Case{Puzzle: c.Puzzle, Opening: c.Opening, Now: c.Opening} }

// Send plays one day, and its night, of a case that is not over.
func (c *Case) Send(program lang.Program, start int) Day {
	var mini Mini
	mini.Run(program, c.Now.Scene(), start)
	secret := Secret{Fate: mini.Fate, Route: mini.Visits, Target: mini.Target, Blasted: c.Now.Blast(mini.Target)}
	secret.Dusk = c.Now

	today := len(c.Days) + 1
	c.Ending = c.Now.Ending(secret.Blasted)
	if c.Ending == Unsolved {
		secret.Attacks = c.Now.Night(c.Puzzle.upwards(c.Now.Murderers, today))
		c.Ending = c.Now.Ending(0)
	}
	if c.Ending == Unsolved && (today == LastDay || today == c.Puzzle.Deadline) {
		c.Ending = OutOfTime
	}
	secret.Dawn = c.Now

	day := Day{Start: start, Program: program, Log: mini.Log}
	c.Puzzle.disclose(&day, secret)
	c.Days, c.Secrets = append(c.Days, day), append(c.Secrets, secret)
	return day
}

// disclose is the one place where anything but the log reaches the player.
func (r Rules) disclose(day *Day, secret Secret) {
	if r.LogOnly {
		return
	}
	victims := secret.Dawn.Dead &^ secret.Dusk.Dead
	day.Fate, day.Hit = secret.Fate, secret.Blasted&secret.Dusk.Murderers != 0
	day.Night, day.Died = secret.Attacks != nil, victims.Len()
	if r.Named {
		day.Blasted, day.Victims = secret.Blasted, victims
	}
}

// Ending says whether the case is over, given whom a blast has just killed.
func (v Village) Ending(blasted Seats) Ending {
	switch {
	case v.AtLarge() == 0:
		return Solved
	case blasted&v.Elders != 0:
		return ElderKilled
	case v.Innocents() == 0:
		return NoSurvivors
	}
	return Unsolved
}
