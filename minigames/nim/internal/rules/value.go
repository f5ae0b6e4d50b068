package rules

import "math/bits"

// Values returns the Sprague-Grundy values of runs of length 0 to longest:
// for each, the least value that no move from it leads to.
func (k Kind) Values(longest int) []int {
	values := make([]int, longest+1)
	for n := range values {
		var reached uint64
		for count := 1; count <= min(n, k.Most()); count++ {
			reached |= 1 << values[n-count]
			for left := 1; k == Pins && left < n-count; left++ {
				reached |= 1 << (values[left] ^ values[n-count-left])
			}
		}
		values[n] = bits.TrailingZeros64(^reached)
	}
	return values
}

// Value is the size of the plain heap that a row is worth.
func (p Position) Value(row int) int {
	values, value := p.Rows[row].Kind.Values(MaxSize), 0
	for _, run := range p.Runs(row) {
		value ^= values[run]
	}
	return value
}
