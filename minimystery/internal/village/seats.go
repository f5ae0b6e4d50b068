package village

import (
	"iter"
	"math/bits"
)

// The sizes that a village may have.
const (
	MinSeats = 6
	MaxSeats = 16
)

// Seats is a set of seats, which are numbered from 1.
type Seats uint16

// Seat returns the set of seat n alone, which is empty if no village has that seat.
func Seat(n int) Seats {
	if n < 1 || n > MaxSeats {
		return 0
	}
	return 1 << (n - 1)
}

// UpTo returns seats 1 to n.
func UpTo(n int) Seats { return Seats(uint32(1)<<n - 1) }

// Has reports whether seat n is in the set.
func (s Seats) Has(n int) bool { return s&Seat(n) != 0 }

// Len returns the number of seats in the set.
func (s Seats) Len() int { return bits.OnesCount16(uint16(s)) }

// First returns the lowest seat, or 0 if there is none.
func (s Seats) First() int {
	if s == 0 {
		return 0
	}
	return bits.TrailingZeros16(uint16(s)) + 1
}

// All yields the seats in order.
func (s Seats) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// Nearest returns the closest member above or below a seat, or 0. It does not
// wrap round.
func (s Seats) Nearest(seat int, up bool) int {
	if up {
		return (s &^ UpTo(seat)).First()
	}
	return bits.Len16(uint16(s & UpTo(seat-1)))
}
