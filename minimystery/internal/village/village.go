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
	Dead                                                  Seats
}

// letters stands for the kinds, in the order of Village.kinds, and then for a
// normal villager.
const letters = "SAMETWN"

func (v *Village) kinds() [6]*Seats {
	return [...]*Seats{&v.Strong, &v.Afraid, &v.Murderers, &v.Elders, &v.Thieves, &v.Witnesses}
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
		if written[i] = v.Kind(i + 1); v.Dead.Has(i + 1) {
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

// Scene returns the village as a mini finds it.
func (v Village) Scene() Scene {
	scene := Scene{Size: v.Size, Dead: v.Dead, Afraid: v.Afraid &^ v.Dead, Deadly: (v.Murderers | v.Thieves) &^ v.Dead}
	living := v.Living()
	for seat := range (v.Witnesses & living).All() {
		if v.Murderers.Has(living.Nearest(seat, true)) || v.Murderers.Has(living.Nearest(seat, false)) {
			scene.Alarmed |= Seat(seat)
		}
	}
	return scene
}

// Blast kills whoever is in a seat, and returns them if they were alive.
func (v *Village) Blast(seat int) (killed Seats) {
	killed = Seat(seat) & v.Living()
	v.Dead |= killed
	return killed
}

// An Attack is what one murderer did in a night.
type Attack struct {
	Murderer int
	Up       bool
	Victim   int // 0 if nobody was that way
	Survived bool
}

// Night lets each living murderer attack: upwards if its seat is in up.
func (v *Village) Night(up Seats) []Attack {
	var attacks []Attack
	for seat := range v.AtLarge().All() {
		attack := Attack{Murderer: seat, Up: up.Has(seat)}
		attack.Victim = v.Innocents().Nearest(seat, attack.Up)
		if attack.Survived = v.Strong.Has(attack.Victim); attack.Survived {
			v.Strong &^= Seat(attack.Victim)
		} else {
			v.Dead |= Seat(attack.Victim)
		}
		attacks = append(attacks, attack)
	}
	return attacks
}
