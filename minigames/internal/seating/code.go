package seating

import (
	cryptorand "crypto/rand"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// A Code leads to a table from anywhere. It begins with a digit, so it is no game's
// id, and it has no vowel, so it spells nothing and has no O or I to misread.
type Code string

const (
	digits     = "23456789"
	symbols    = digits + "BCDFGHJKMNPQRSTVWXYZ"
	codeLength = 8 // there are 10^11 of them
)

var typedCode = regexp.MustCompile(`^(?:\S*/)?([0-9][0-9A-Z]{3}-?[0-9A-Z]{4})(?:[ -]+([0-9]{1,6}))?[/.]?$`)

// NewCode returns one that nobody can foresee.
func NewCode() Code {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // documented never to fail
	dice := rand.New(rand.NewChaCha8(seed))
	code := []byte{digits[dice.IntN(len(digits))]}
	for len(code) < codeLength {
		code = append(code, symbols[dice.IntN(len(symbols))])
	}
	return Code(code)
}

// An Address is a table's code and, to name one of the games played there, its number.
type Address struct {
	Code   Code
	Number int // from 1, or 0 for the table itself
}

// Parse reads an address as people type or paste it: in any case, or as a whole link.
func Parse(words string) (address Address, ok bool) {
	parts := typedCode.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(words)))
	if parts == nil {
		return address, false
	}
	number, _ := strconv.Atoi(parts[2]) // 0 if there is none
	return Address{Code(strings.ReplaceAll(parts[1], "-", "")), number}, true
}

// String is "7KMQ2XBD", or "7KMQ2XBD-2".
func (a Address) String() string {
	if a.Number == 0 {
		return string(a.Code)
	}
	return string(a.Code) + "-" + strconv.Itoa(a.Number)
}

// MatchID returns the id of the match at an address.
func (a Address) MatchID() string { return "match/" + a.String() }

// MarshalText stores it as it is typed.
func (a Address) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText is the reverse of MarshalText.
func (a *Address) UnmarshalText(stored []byte) error {
	var ok bool
	*a, ok = Parse(string(stored))
	if !ok {
		return fmt.Errorf("%q is no table's code", stored)
	}
	return nil
}
