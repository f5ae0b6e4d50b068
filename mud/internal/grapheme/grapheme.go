// Package grapheme cuts text into grapheme clusters: what a reader takes for one
// character, such as a flag, a joined emoji or a letter with its accents. The
// widths of single runes do not add up, so only whole clusters are measured.
package grapheme

import (
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// First returns the cluster that s begins with, and the columns that it takes.
func First(s string) (cluster string, width int) {
	if len(s) > 1 && s[0] >= ' ' && s[0] <= '~' && s[1] < utf8.RuneSelf {
		return s[:1], 1 // most text, and many times faster
	}
	cluster, _, width, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	return cluster, width
}

// Last returns the cluster that s ends with.
func Last(s string) (cluster string) {
	for s != "" {
		cluster, _ = First(s)
		s = s[len(cluster):]
	}
	return cluster
}

// Boundary returns the first offset, at or after the given one, that is not inside a cluster of s.
func Boundary(s string, offset int) int {
	end := 0
	for end < offset {
		cluster, _ := First(s[end:])
		end += len(cluster)
	}
	return end
}
