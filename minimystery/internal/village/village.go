// Package village holds the rules of Mini Mystery: who lives where, what a mini
// does there, what happens at night, and what the player is told of it all.
package village

import (
	"fmt"
	"strings"
	"unicode"
)

// A Village is who sits where, and who is dead. Anyone who is in none of the
// sets of kinds is a normal villager.
type Village struct {
	Size                                                  int
	Strong, Afraid, Murderers, Elders, Thieves, Witnesses Seats
	Newcomers
	Dead Seats
	Twists
}

// Newcomers are the kinds that only Whodunit deals. Possums and accomplices are
// among the village's murderers too.
type Newcomers struct {
	Possums, Accomplices, Doctors, Bodyguards, Gossips, Tinkerers Seats
}

// Twists change the rules for a whole case. They are stored, as part of [Rules].
type Twists struct {
	// Round makes the last seat and the first neighbours.
	Round bool `json:"round,omitempty"`
	// Fuse is how many steps a mini has, if fewer than MaxSteps.
	Fuse uint8 `json:"fuse,omitempty"`
	// Room is how many entries a log keeps, if it drops the later ones.
	Room uint8 `json:"room,omitempty"`
}

// letters stands for the kinds, in the order of Village.kinds, and then for a
// normal villager.
const letters = "SAPCMETWDBGKN"

func (v *Village) kinds() [len(letters) - 1]*Seats {
	return [...]*Seats{
		&v.Strong, &v.Afraid, &v.Possums, &v.Accomplices, &v.Murderers, &v.Elders,
		&v.Thieves, &v.Witnesses, &v.Doctors, &v.Bodyguards, &v.Gossips, &v.Tinkerers,
	}
}

// KindName returns what the kind with a capital letter is called.
func KindName(letter rune) string {
	return [len(letters)]string{
		"strong", "afraid", "possum", "accomplice", "murderer", "elder",
		"thief", "witness", "doctor", "bodyguard", "gossip", "tinkerer", "normal",
	}[strings.IndexRune(letters, letter)]
}

// Parse reads a village written as a letter a seat, in lower case for the dead.
func Parse(written string) (Village, error) {
	var v Village
	for _, letter := range written {
		v.Size++
		kind := strings.IndexRune(letters+strings.ToLower(letters), letter)
		if kind < 0 {
			return Village{}, fmt.Errorf("%+q in seat %d is no kind of villager", letter, v.Size)
		}
		if kind >= len(letters) {
			v.Dead |= Seat(v.Size)
		}
		if kinds := v.kinds(); kind%len(letters) < len(kinds) {
			*kinds[kind%len(letters)] |= Seat(v.Size)
		}
	}
	if v.Size < MinSeats || v.Size > MaxSeats {
		return Village{}, fmt.Errorf("a village has %d to %d seats, and that one has %d", MinSeats, MaxSeats, v.Size)
	}
	v.Murderers |= v.Possums | v.Accomplices
	return v, nil
}

// Kind returns the capital letter of whoever sits in a seat, alive or dead.
func (v Village) Kind(seat int) rune {
	for i, kind := range v.kinds() {
		if kind.Has(seat) {
			return rune(letters[i])
		}
	}
	return 'N'
}

// String writes the village as [Parse] reads it.
func (v Village) String() string {
	written := make([]rune, v.Size)
	for i := range written {
		written[i] = v.Kind(i + 1)
		if v.Dead.Has(i + 1) {
			written[i] = unicode.ToLower(written[i])
		}
	}
	return string(written)
}

// Living returns everyone who is alive.
func (v Village) Living() Seats { return UpTo(v.Size) &^ v.Dead }

// Innocents returns everyone alive who is not a murderer.
func (v Village) Innocents() Seats { return v.Living() &^ v.Murderers }

// AtLarge returns the living murderers.
func (v Village) AtLarge() Seats { return v.Murderers &^ v.Dead }

// Active returns the living murderers who are not lying low, as accomplices do
// until another murderer is dead.
func (v Village) Active() Seats {
	if v.Murderers&^v.Accomplices&v.Dead == 0 {
		return v.AtLarge() &^ v.Accomplices
	}
	return v.AtLarge()
}

// nearest returns the closest of some seats in one direction from another, or 0.
func (v *Village) nearest(among Seats, seat int, up bool) int {
	found := among.Nearest(seat, up)
	switch {
	case found != 0 || !v.Round:
		return found
	case up:
		return (among &^ Seat(seat)).First()
	}
	return (among &^ Seat(seat)).Nearest(MaxSeats+1, false)
}

// Beside returns the seats next door to any of some seats.
func (v *Village) Beside(seats Seats) Seats {
	beside := seats<<1 | seats>>1
	if v.Round {
		beside |= seats>>(v.Size-1) | seats&1<<(v.Size-1)
	}
	return beside & UpTo(v.Size)
}
