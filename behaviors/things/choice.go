package things

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

var numbered = regexp.MustCompile(`^(?i:the\s+)?([0-9]+)\.\s*(\S.*)$`)

// A choice is what some words, such as "painting" or "2.painting", mean among some things.
type choice struct {
	thing    *fixture   // nil if they mean none
	fitting  []*fixture // all that the words fit, in the order of their numbers
	words    string     // without the number
	numbered bool
}

// choose takes the thing with the number or, without one, with the id, or else the first.
func choose(things []*fixture, typed string) choice {
	c := choice{words: typed}
	number := 1
	parts := numbered.FindStringSubmatch(typed)
	if parts != nil && !slices.ContainsFunc(things, func(f *fixture) bool { return f.Matches(typed) }) { // "a 3.5 inch disk"
		number, _ = strconv.Atoi(parts[1]) // too large is the largest
		c.words, c.numbered = parts[2], true
	}
	byName := words.Matching(things, c.words, func(f *fixture) string { return f.Name })
	for _, f := range things {
		if strings.EqualFold(f.ID, c.words) || slices.Contains(byName, f) {
			c.fitting = append(c.fitting, f)
		}
	}
	if !c.numbered {
		exact := slices.IndexFunc(c.fitting, func(f *fixture) bool { return f.ID == typed })
		number = 1 + max(exact, 0)
	}
	if number >= 1 && number <= len(c.fitting) {
		c.thing = c.fitting[number-1]
	}
	return c
}

// guessed reports whether the words could as well have meant another thing.
func (c choice) guessed() bool { return !c.numbered && len(c.fitting) > 1 }

// or returns the refusal for words that mean no thing: none, unless only the number is wrong.
func (c choice) or(none error) error {
	switch len(c.fitting) {
	case 0:
		return none
	case 1:
		return text.Refusef("There is only one of those.")
	}
	return text.Refusef("There are %d of those: %s to %s.", len(c.fitting), c.nth(0), c.nth(len(c.fitting)-1))
}

func (c choice) nth(i int) string {
	return strconv.Itoa(i+1) + "." + strings.TrimPrefix(c.words, "the ")
}

// note says how to pick another, after a guess.
func (c choice) note() text.Doc {
	if !c.guessed() {
		return nil
	}
	another := 0
	if c.thing == c.fitting[0] {
		another = 1
	}
	return text.Doc{text.Line{
		text.Faint.Strf("That is one of %d. To say which, add a number: ", len(c.fitting)), text.Code.Str(c.nth(another)),
	}}
}

// Only returns the thing in a player's reach that some words mean, or nil if nothing fits.
// It refuses to guess.
func (ts *Things) Only(s *mud.Session, typed string) (*Fixture, error) {
	things := ts.inReach(s)
	c := choose(things, typed)
	if c.thing == nil {
		return nil, c.or(nil)
	}
	if !c.guessed() {
		return &c.thing.Fixture, nil
	}
	var ids, numbers []string
	for i, f := range c.fitting[:min(len(c.fitting), lines.Crowd)] {
		numbers = append(numbers, c.nth(i)+" ("+f.Name+")")
		if !choose(things, f.ID).guessed() {
			ids = append(ids, f.ID)
		}
	}
	if len(ids) < len(numbers) {
		ids = numbers
	}
	return nil, text.Refusef("Do you mean %s?", text.List(ids, "or"))
}

// Numbered returns the thing in a player's reach that words such as "2.painting" mean.
// It returns nil if there is none, or if they have no number.
func (ts *Things) Numbered(s *mud.Session, typed string) *Fixture {
	if c := choose(ts.inReach(s), typed); c.numbered && c.thing != nil {
		return &c.thing.Fixture
	}
	return nil
}

// nameAmong returns words that a player might type to mean this one of some things.
func (f *fixture) nameAmong(things []*fixture) string {
	name := f.ID
	if own := words.Keywords(f.Name); len(own) > 0 && !slices.Contains(own, strings.ToLower(f.ID)) && !slices.Contains(own, "s") {
		name = strings.Join(own, " ")
	}
	c := choose(things, name)
	if c.thing == f {
		return name
	}
	if i := slices.Index(c.fitting, f); i >= 0 {
		return c.nth(i)
	}
	return f.ID
}
