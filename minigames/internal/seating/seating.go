// Package seating is a group of people who play together: their code, who sits where,
// and who has been asked. It outlasts any one match, and knows no session or storage.
package seating

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
)

// sharedSeats is how many can sit round one shared board.
const sharedSeats = 8

// A Seating is all that is stored of a table.
type Seating struct {
	Code Code   `json:"code"`
	Game string `json:"game"`
	Name string `json:"name"` // "the nim table"
	Slow bool   `json:"slow,omitempty"`
	// Options are those of its next game that differ from the defaults: "wild=off".
	Options string `json:"options,omitempty"`
	// Spot is where anyone can find the table. Without one, only its code leads there.
	Spot Spot `json:"spot,omitzero"`
	// Known says that the code has been given out, so that someone may be on their way.
	Known bool `json:"known,omitempty"`

	Sitters []Sitter `json:"sitters,omitempty"`
	// Asker has offered a game, which begins when Wanted people have said yes.
	Asker  mud.Thing `json:"asker,omitempty"`
	Wanted int       `json:"wanted,omitempty"`

	// Dealt counts the matches, and Shown says that the latest is still on the table.
	Dealt int  `json:"dealt,omitempty"`
	Shown bool `json:"shown,omitempty"`
	// Deadline is when something falls due though nobody is here: a slow move, an
	// answer to a challenge, or the end of an empty table.
	Deadline time.Time `json:"deadline,omitzero"`
}

// A Spot is a listed table's place in the house. It passes from one group to the next.
type Spot struct {
	Key  string    `json:"key"`  // a fixture's Thing, or "open/N"
	Word string    `json:"word"` // "nim2"
	Room mud.Thing `json:"room,omitempty"`
}

// Fixture returns the thing that the world places there, or "" if a player opened it.
func (s Spot) Fixture() mud.Thing {
	if strings.HasPrefix(s.Key, "open/") {
		return ""
	}
	return mud.Thing(s.Key)
}

// Opened returns the name and the spot of the nth table that players open for a game.
func Opened(game string, n int, room mud.Thing) (name string, spot Spot) {
	number := strconv.Itoa(n)
	spot = Spot{Key: "open/" + number, Word: game + number, Room: room}
	if n == 1 {
		return "the " + game + " table", spot
	}
	return game + " table " + number, spot
}

// A Sitter is a person or a bot with a seat.
type Sitter struct {
	Thing mud.Thing `json:"thing,omitempty"`
	Name  string    `json:"name"`
	Bot   bool      `json:"bot,omitempty"`
	// Asked says that they have yet to answer an offer. If it is Unheard they ignore
	// the asker, who is not to know that, and they never will.
	Asked   bool `json:"asked,omitempty"`
	Unheard bool `json:"unheard,omitempty"`
}

// Capacity is how many can sit at a table of a game.
func Capacity(info game.Info) int {
	if info.Seats > 1 {
		return info.Seats
	}
	return sharedSeats
}

// Quorum is how many a game needs.
func Quorum(info game.Info) int { return max(cmp.Or(info.MinSeats, info.Seats), 1) }

// Clone returns a seating that can be changed without changing this one.
func (s Seating) Clone() Seating {
	s.Sitters = slices.Clone(s.Sitters)
	return s
}

// Listed reports whether strangers can find the table.
func (s Seating) Listed() bool { return s.Spot.Key != "" }

// Live reports whether it is a live table that has a sitter or a spot.
func (s Seating) Live() bool { return !s.Slow && (len(s.Sitters) > 0 || s.Listed()) }

// Word is what to type after "sit" or "watch".
func (s Seating) Word() string { return cmp.Or(s.Spot.Word, string(s.Code)) }

// Latest is the address of the last match dealt.
func (s Seating) Latest() Address { return Address{s.Code, s.Dealt} }

// Find returns a person's place in Sitters, or -1.
func (s Seating) Find(player mud.Thing) int {
	return slices.IndexFunc(s.Sitters, func(who Sitter) bool { return who.Thing == player && player != "" })
}

// Seats reports whether a person has a seat.
func (s Seating) Seats(player mud.Thing) bool { return s.Find(player) >= 0 }

// Asks reports whether a person has yet to answer an offer.
func (s Seating) Asks(player mud.Thing) bool {
	return s.Seats(player) && s.Sitters[s.Find(player)].Asked
}

// Those returns the sitters that are wanted.
func (s Seating) Those(wanted func(Sitter) bool) []Sitter {
	return slices.DeleteFunc(slices.Clone(s.Sitters), func(who Sitter) bool { return !wanted(who) })
}

// People returns the sitters who are not bots.
func (s Seating) People() []Sitter { return s.Those(func(who Sitter) bool { return !who.Bot }) }

// Undecided returns those who have yet to answer an offer.
func (s Seating) Undecided() []Sitter { return s.Those(func(who Sitter) bool { return who.Asked }) }

// Agreed reports whether a game was offered, and all have said yes.
func (s Seating) Agreed() bool {
	return s.Asker != "" && len(s.Undecided()) == 0 && len(s.People()) >= s.Wanted
}

// AskerName is "" unless a game is on offer.
func (s Seating) AskerName() string {
	if i := s.Find(s.Asker); i >= 0 {
		return s.Sitters[i].Name
	}
	return ""
}

// Withdraw ends an offer.
func (s *Seating) Withdraw() {
	s.Asker, s.Wanted = "", 0
	for i := range s.Sitters {
		s.Sitters[i].Asked = false
	}
}

// Remove frees a person's seat. An offer goes with whoever made it, and the bots
// with the last person.
func (s *Seating) Remove(player mud.Thing) {
	s.Sitters = s.Those(func(who Sitter) bool { return who.Thing != player })
	if player == s.Asker {
		s.Withdraw()
	}
	if len(s.People()) == 0 {
		s.Sitters = nil
	}
}

// AddBots seats some bots, and returns their names.
func (s *Seating) AddBots(count int) (names []string) {
	for n := 1; len(names) < count; n++ {
		if name := "Bot" + strconv.Itoa(n); !slices.Contains(Names(s.Sitters), name) {
			names, s.Sitters = append(names, name), append(s.Sitters, Sitter{Name: name, Bot: true})
		}
	}
	return names
}

// Trim sends bots away until there are no more sitters than seats.
func (s *Seating) Trim(capacity int) {
	for len(s.Sitters) > capacity {
		bot := slices.IndexFunc(s.Sitters, func(who Sitter) bool { return who.Bot })
		if bot < 0 {
			return
		}
		s.Sitters = slices.Delete(s.Sitters, bot, bot+1)
	}
}

// Names returns those of some sitters.
func Names(sitters []Sitter) (names []string) {
	for _, who := range sitters {
		names = append(names, who.Name)
	}
	return names
}
