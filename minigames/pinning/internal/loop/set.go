package loop

import (
	"iter"
	"math/bits"
)

// A Set holds regions by number.
type Set uint32

// Only returns the set of one region.
func Only(region int) Set { return 1 << region }

// First returns the set of regions 0 to n-1.
func First(n int) Set { return Only(n) - 1 }

// Has reports whether the set holds a region.
func (s Set) Has(region int) bool { return s&Only(region) != 0 }

// Len counts the set's regions.
func (s Set) Len() int { return bits.OnesCount32(uint32(s)) }

// Lowest returns the first region of a set that is not empty.
func (s Set) Lowest() int { return bits.TrailingZeros32(uint32(s)) }

// All yields the set's regions, lowest first.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.Lowest()); {
			rest &= rest - 1
		}
	}
}
