package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
)

var (
	gameID   = regexp.MustCompile(`^[a-z]{2,16}$`)
	verbName = regexp.MustCompile(`^[a-z]+$`)
	levelID  = regexp.MustCompile(`^[a-z0-9-]{1,32}$`)
)

// MostSeats is the largest table.
const MostSeats = 24

// LevelID returns the name under which level n, from 1, is stored.
func LevelID(info game.Info, n int) string { return cmp.Or(info.Levels[n-1].ID, strconv.Itoa(n)) }

// Wrap checks a compiled game's Info and hides its puzzle's type.
func Wrap[P any](g game.Game[P]) (Game, error) {
	wrapped := Game{Info: g.Info(), Code: Compile(g, nil)}
	_, answers := g.(game.Answerer)
	_, chooses := g.(game.Bot)
	switch info := wrapped.Info; {
	case Declares(info, game.Tool) && !answers:
		return wrapped, wrapped.mistake(errors.New("a verb is a Tool, so the Game must be a game.Answerer"))
	case info.Abilities&game.Bots != 0 && !chooses:
		return wrapped, wrapped.mistake(errors.New("the ability Bots needs the Game to be a game.Bot"))
	}
	return wrapped, wrapped.Validate()
}

func (g Game) mistake(err error) error {
	return fmt.Errorf("game %q (%s): %w", g.Info.ID, g.Info.Title, err)
}

// Validate reports the first mistake in a game's Info.
func (g Game) Validate() error {
	if err := cmp.Or(g.validateInfo(), g.validateVerbs(), g.validateLevels(), g.validateOptions()); err != nil {
		return g.mistake(err)
	}
	return nil
}

func (g Game) validateInfo() error {
	info := g.Info
	switch {
	case !gameID.MatchString(info.ID):
		return errors.New("Info.ID must be 2 to 16 lower-case letters")
	case info.Title == "":
		return errors.New("Info.Title is empty")
	case len(info.Verbs) == 0:
		return errors.New("Info.Verbs is empty")
	case TableOnly(info) && info.Seats < 2:
		return errors.New("there is nothing to play: Info has neither Daily nor Levels, nor Seats for a table")
	case info.MinSeats != 0 && (info.MinSeats < 2 || info.MinSeats > info.Seats || info.Seats > MostSeats):
		return fmt.Errorf("Info.MinSeats must be from 2 to Info.Seats, which may be up to %d", MostSeats)
	case Can(info, game.Bots) && (info.Seats < 2 || info.Seats > MostSeats):
		return fmt.Errorf("the ability Bots needs 2 to %d Seats", MostSeats)
	}
	return nil
}

func (g Game) validateLevels() error {
	seen := map[string]int{}
	for i := range g.Info.Levels {
		id := LevelID(g.Info, i+1)
		if !levelID.MatchString(id) {
			return fmt.Errorf("the ID of level %d must be up to 32 lower-case letters, digits and hyphens", i+1)
		}
		if other, taken := seen[id]; taken {
			return fmt.Errorf("levels %d and %d both have the ID %q", other, i+1, id)
		}
		seen[id] = i + 1
	}
	return nil
}

func (g Game) validateVerbs() error {
	seen := map[string]bool{}
	for _, verb := range g.Info.Verbs {
		switch {
		case !verbName.MatchString(verb.Name):
			return fmt.Errorf("the verb %q must be lower-case letters", verb.Name)
		case seen[verb.Name]:
			return fmt.Errorf("the verb %q is listed twice", verb.Name)
		case verb.Kind < game.Turn || verb.Kind > game.Tool:
			return fmt.Errorf("the verb %q has an unknown Kind", verb.Name)
		case verb.Words < 0 || verb.Words > 0 && !verb.Body:
			return fmt.Errorf("the verb %q has Words, which count the arguments before a Body", verb.Name)
		case verb.Anytime && verb.Kind != game.Note:
			return fmt.Errorf("the verb %q is Anytime, so it must be a Note", verb.Name)
		}
		seen[verb.Name] = true
	}
	return nil
}
