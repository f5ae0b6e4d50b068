package text

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Count returns a number with its regular English noun: "1 day", "2 guesses".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "x"),
		strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins items as a sentence would: "a, b and c" for the conjunction "and".
func List(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Cut splits s into its first word and the rest, without the spaces round them.
func Cut(s string) (word, rest string) {
	s = strings.TrimFunc(s, IsSpace)
	end := strings.IndexFunc(s, IsSpace)
	if end < 0 {
		return s, ""
	}
	return s[:end], strings.TrimLeftFunc(s[end:], IsSpace)
}

// IsSpace reports whether r separates words. U+FEFF, the zero-width no-break space,
// does, since a stored move or program may hold one.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// Complete returns the choices that word could be short for, in any letter
// case: the one that it spells out, or else all that begin with it.
func Complete(word string, choices []string) (matches []string) {
	word = strings.ToLower(word)
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		if lower == word {
			return []string{choice}
		}
		if strings.HasPrefix(lower, word) {
			matches = append(matches, choice)
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// Nearest returns the lower-case choice that word is most likely a slip for,
// or "" if none is close.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	best, fewest := "", min(2, len(word)/3+1)+1
	for _, choice := range choices {
		if len(word) > len(choice)+2 || len(choice) > len(word)+2 {
			continue
		}
		if n := slips(word, choice); n < fewest && n < len(word) {
			best, fewest = choice, n
		}
	}
	return best
}

// slips counts the letters added, dropped, changed or swapped between a and b.
func slips(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			d[i][j] = min(change, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}

// Clean returns s as it may be drawn. Tabs and line ends become spaces, invalid
// UTF-8 becomes U+FFFD, and control characters, direction overrides and other
// invisible formatting are removed. Front doors call it on every span.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case r == '\t', r == '\n', r == '\r', r == '\u2028', r == '\u2029':
			return ' '
		case r == '\u200c', r == '\u200d': // joiners are part of words and emoji
			return r
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, s)
}
