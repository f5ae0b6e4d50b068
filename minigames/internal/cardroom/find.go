package cardroom

import (
	"slices"
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A meaning is what some words stand for: one spot, or else any table of a game.
type meaning struct {
	spot *spot
	game string
}

func (c *Cardroom) find(s *mud.Session, verb, words string) (meaning, error) {
	if s.Confined() {
		return meaning{}, s.ErrConfined()
	}
	words = strings.TrimPrefix(words, "at ")
	if words == "down" {
		words = ""
	}
	if c.Games.Find(words) != nil {
		return meaning{game: words}, nil
	}
	room, numbered := c.World.Room(s), c.World.Numbered(s, words)
	var here, meant, near []spot
	for _, sp := range c.spots() {
		at := sp.blank.Spot
		if at.Word == strings.ReplaceAll(words, " ", "") || at.Key == string(numbered) {
			return meaning{spot: &sp}, nil
		}
		fits := behaviors.Fixture{Name: sp.blank.Name}.Matches(words)
		if at.Room == room {
			here = append(here, sp)
		}
		if fits && at.Room == room {
			near = append(near, sp)
		}
		if fits && words != "" {
			meant = append(meant, sp)
		}
	}
	switch games := c.gamesCalled(words); {
	case len(games) == 1:
		return meaning{game: games[0].Info.ID}, nil
	case len(near) == 1:
		return meaning{spot: &near[0]}, nil
	case len(meant) == 1:
		return meaning{spot: &meant[0]}, nil
	case words != "" && unicode.IsDigit(rune(words[0])) && numbered == "":
		return meaning{}, text.Refusef("That is no table's code. A code is 8 letters and digits.")
	}
	return meaning{}, c.which(verb, here)
}

// gamesCalled returns those whose id a word is, or begins.
func (c *Cardroom) gamesCalled(word string) (games []*registry.Game) {
	var ids []string
	for _, g := range c.Games.All() {
		ids = append(ids, g.Info.ID)
	}
	for _, id := range text.Complete(word, ids) {
		if g := c.Games.Find(id); g != nil && word != "" {
			games = append(games, g)
		}
	}
	return games
}

// which lists the tables in the room and, for sitting, the games that have none there.
func (c *Cardroom) which(verb string, here []spot) error {
	var choices []text.Span
	for _, sp := range here {
		if sp.fixture {
			choices = append(choices, text.Cmd(verb+" "+strings.TrimPrefix(sp.blank.Spot.Key, "thing/")))
		}
	}
	for _, g := range c.Games.All() {
		placed := slices.ContainsFunc(here, func(sp spot) bool { return sp.blank.Game == g.Info.ID && sp.fixture })
		if !placed && (verb == "sit" || slices.ContainsFunc(here, func(sp spot) bool { return sp.blank.Game == g.Info.ID })) {
			choices = append(choices, text.Cmd(verb+" "+g.Info.ID))
		}
	}
	if choices == nil {
		return text.Refuse(text.Str("There is no such table here. See "), text.Cmd("tables"), text.Str("."))
	}
	return text.Refusal{screen.Listed(text.Str("Which table? "), choices)}
}

// cutOptions parts words such as "wild=off" from the rest.
func cutOptions(words string) (rest string, options []string) {
	var others []string
	for _, word := range rules.OptionWords(words) {
		if strings.Contains(word, "=") {
			options = append(options, word)
		} else {
			others = append(others, word)
		}
	}
	return strings.Join(others, " "), options
}

// tidied returns words in lower case, with one space between each.
func tidied(words string) string { return strings.Join(strings.Fields(strings.ToLower(words)), " ") }
