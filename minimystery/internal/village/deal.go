package village

import "slices"

// Seatings returns how many different ways there are to seat a cast, which is
// written like a village.
func Seatings(cast string) int {
	var seen [256]int
	ways := 1
	for i := range len(cast) {
		seen[cast[i]]++
		ways = ways * (i + 1) / seen[cast[i]]
	}
	return ways
}

// Seating returns the nth way to seat a cast, from 0, in alphabetical order.
func Seating(cast string, n int) string {
	waiting := []byte(cast)
	slices.Sort(waiting)
	var seated []byte
	for ways := Seatings(cast); len(waiting) > 0; {
		// Each letter leads a share of the seatings in proportion to its number.
		letter := waiting[n*len(waiting)/ways]
		first, alike := slices.Index(waiting, letter), 0
		for first+alike < len(waiting) && waiting[first+alike] == letter {
			alike++
		}
		n -= ways * first / len(waiting)
		ways = ways * alike / len(waiting)
		seated, waiting = append(seated, letter), slices.Delete(waiting, first, first+1)
	}
	return string(seated)
}
