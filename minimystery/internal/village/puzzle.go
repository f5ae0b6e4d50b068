package village

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	// DailyCast is who lives in the daily village.
	DailyCast = "NNNNNNSSAAMM"
	// LastDay is the safety stop: a case still open after it is lost.
	LastDay = 99

	coinBytes = (LastDay + 7) / 8
)

// Rules is what everyone knows of a puzzle before it begins. It is stored, so
// its JSON names and their meanings are fixed.
type Rules struct {
	// Cast is the village's letters, in no particular order.
	Cast string `json:"cast"`
	// Open says that Cast is in seat order, so that nobody is hidden.
	Open bool `json:"open,omitempty"`
	// Named tells the player who died, and not just how many.
	Named bool `json:"named,omitempty"`
	// LogOnly tells the player nothing but the log.
	LogOnly bool `json:"logOnly,omitempty"`
	// Deadline is the last day, if it comes before LastDay.
	Deadline int `json:"deadline,omitempty"`
	// Case is the id of one of Whodunit's cases or levels, and empty in Mini Mystery.
	Case string `json:"case,omitempty"`
	Twists
}

// Roster returns the cast as a village, whose order means nothing unless the
// rules are open.
func (r Rules) Roster() (Village, error) {
	v, err := Parse(r.Cast)
	v.Twists = r.Twists
	return v, err
}

// Size returns the number of seats.
func (r Rules) Size() int { return len(r.Cast) }

// A Puzzle holds every secret of one game. It is stored, like [Rules].
type Puzzle struct {
	Rules
	Village string `json:"village"`
	// Coins has 13 bytes for each murderer, in seat order. Bit n, counting from
	// the low bit of the first byte, is set if it strikes upwards on night n+1.
	Coins []byte `json:"coins"`
}

// Deal seats the cast, each way being equally likely, and tosses every coin.
func Deal(rules Rules, dice *rand.Rand) Puzzle {
	p := Puzzle{Rules: rules, Village: rules.Cast}
	if !rules.Open {
		p.Village = Seating(rules.Cast, int(dice.Uint64N(uint64(Seatings(rules.Cast)))))
	}
	for _, letter := range p.Village {
		for i := 0; strings.ContainsRune("MPC", letter) && i < coinBytes; i++ {
			p.Coins = append(p.Coins, byte(dice.Uint64()))
		}
	}
	return p
}

// opening returns the village at the start, if the puzzle is sound.
func (p Puzzle) opening() (Village, error) {
	v, err := Parse(p.Village)
	v.Twists = p.Twists
	switch {
	case err != nil:
		return v, fmt.Errorf("bad village: %w", err)
	case sorted(p.Cast) != sorted(p.Village), p.Open && p.Cast != p.Village:
		return v, errors.New("the village does not match its cast")
	case v.Active() == 0 || v.Innocents() == 0:
		return v, errors.New("the village lacks murderers or innocents")
	case len(p.Coins) != v.Murderers.Len()*coinBytes:
		return v, errors.New("the coins do not match the murderers")
	}
	return v, nil
}

func sorted(cast string) string {
	letters := []byte(cast)
	slices.Sort(letters)
	return string(letters)
}

// upwards returns those of the murderers whose coin says up on a night.
func (p Puzzle) upwards(murderers Seats, night int) (up Seats) {
	coins, bit := p.Coins, night-1
	for seat := range murderers.All() {
		if coins[bit/8]>>(bit%8)&1 == 1 {
			up |= Seat(seat)
		}
		coins = coins[coinBytes:]
	}
	return up
}
