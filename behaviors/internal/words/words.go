// Package words reads what players type: text to pass on, and the names of players and things.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/text"
)

// Fit returns what a player typed, fit to pass on, or a refusal if it is blank or too long.
func Fit(typed string, limit int, usage text.Span) (string, error) {
	words := strings.TrimSpace(text.Clean(typed))
	if words == "" {
		return "", text.Refuse(text.Str("Add some words: "), usage)
	}
	return words, AtMost(words, limit)
}

// AtMost refuses words of more than limit characters.
func AtMost(words string, limit int) error {
	if n := utf8.RuneCountInString(words); n > limit {
		return text.Refusef("That is too long: %d characters, and the limit is %d.", n, limit)
	}
	return nil
}

// CutName splits off a name, and any comma or colon that follows it.
func CutName(args string) (name, rest string) {
	name, rest = text.Cut(args)
	if i := strings.IndexAny(name, ",:"); i > 0 {
		_, rest, _ = strings.Cut(args, name[:i+1])
		return name[:i], strings.TrimSpace(rest)
	}
	return name, rest
}

// OnlyName returns the name that is a command's whole argument.
func OnlyName(command, args string) (string, error) {
	name, rest := CutName(args)
	if name == "" || rest != "" {
		return "", text.Refuse(text.Str("Give one name, and no more: "), text.Usage(command, "NAME"))
	}
	return name, nil
}

// Keywords returns the words of a name that tell it from others, in lower case.
func Keywords(name string) []string {
	isGap := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	words := strings.FieldsFunc(strings.ToLower(name), isGap)
	return slices.DeleteFunc(words, func(word string) bool { return word == "a" || word == "an" || word == "the" })
}

// Begin reports whether words are the start of any word of a name, and what follows.
func Begin(words, name string) bool {
	return strings.Contains(" "+strings.ToLower(name), " "+strings.ToLower(words))
}

// Matching returns the candidates whose names some words fit best: as a whole, by any
// of their words, or by the beginnings of those.
func Matching[T any](candidates []T, words string, name func(T) string) []T {
	typed := Keywords(words)
	each := func(fits func(word, typed string) bool, name string) bool {
		own := Keywords(name)
		return len(typed) > 0 && !slices.ContainsFunc(typed, func(t string) bool {
			return !slices.ContainsFunc(own, func(word string) bool { return fits(word, t) })
		})
	}
	for _, fits := range []func(name string) bool{
		func(name string) bool {
			return strings.EqualFold(name, words) || len(typed) > 0 && slices.Equal(Keywords(name), typed)
		},
		func(name string) bool { return each(strings.EqualFold, name) },
		func(name string) bool { return each(strings.HasPrefix, name) },
		func(name string) bool { return words != "" && Begin(words, name) },
	} {
		if found := slices.DeleteFunc(slices.Clone(candidates), func(c T) bool { return !fits(name(c)) }); len(found) > 0 {
			return found
		}
	}
	return nil
}
