package behaviors

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud/text"
)

// words returns what a player typed, fit to pass on.
func (w *World) words(typed string, usage text.Span) (string, error) {
	words := strings.TrimSpace(text.Clean(typed))
	if words == "" {
		return "", text.Refuse(text.Str("Add some words: "), usage)
	}
	return words, atMost(words, w.speechLimit)
}

func atMost(words string, limit int) error {
	if n := utf8.RuneCountInString(words); n > limit {
		return text.Refusef("That is too long: %d characters, and the limit is %d.", n, limit)
	}
	return nil
}

func usage(command, args string) error {
	return text.Refuse(text.Str("Type it like this: "), text.Usage(command, args))
}

func isRefusal(err error) bool {
	_, is := errors.AsType[text.Refusal](err)
	return is
}

// cutName splits off a name, and any comma or colon that follows it.
func cutName(args string) (name, rest string) {
	name, rest = text.Cut(args)
	if i := strings.IndexAny(name, ",:"); i > 0 {
		_, rest, _ = strings.Cut(args, name[:i+1])
		return name[:i], strings.TrimSpace(rest)
	}
	return name, rest
}

// onlyName returns the name that is a command's whole argument.
func onlyName(command, args string) (string, error) {
	name, rest := cutName(args)
	if name == "" || rest != "" {
		return "", text.Refuse(text.Str("Give one name, and no more: "), text.Usage(command, "NAME"))
	}
	return name, nil
}

func cutAtWord(words, word string) (before, after string, found bool) {
	fields := strings.Fields(words)
	i := slices.IndexFunc(fields, func(field string) bool { return strings.EqualFold(field, word) })
	if i < 0 {
		return words, "", false
	}
	return strings.Join(fields[:i], " "), strings.Join(fields[i+1:], " "), true
}

// keywords returns the words of a name that tell it from others, in lower case.
func keywords(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
	return slices.DeleteFunc(words, func(word string) bool { return word == "a" || word == "an" || word == "the" })
}

// matching returns the candidates whose names some words fit best: as a whole, by any
// of their words, or by the beginnings of those.
func matching[T any](candidates []T, words string, nameOf func(T) string) []T {
	typed := keywords(words)
	each := func(fits func(word, typed string) bool, name string) bool {
		own := keywords(name)
		return len(typed) > 0 && !slices.ContainsFunc(typed, func(t string) bool {
			return !slices.ContainsFunc(own, func(word string) bool { return fits(word, t) })
		})
	}
	for _, fits := range []func(name string) bool{
		func(name string) bool {
			return strings.EqualFold(name, words) || len(typed) > 0 && slices.Equal(keywords(name), typed)
		},
		func(name string) bool { return each(strings.EqualFold, name) },
		func(name string) bool { return each(strings.HasPrefix, name) },
		func(name string) bool { return words != "" && Fixture{Name: name}.Matches(words) },
	} {
		if found := slices.DeleteFunc(slices.Clone(candidates), func(c T) bool { return !fits(nameOf(c)) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// shortFor returns the alias of a direction.
func shortFor(direction string) string {
	if len(direction) > len("north") {
		return direction[:1] + direction[len("north"):][:1]
	}
	return direction[:1]
}

// directionOf returns the direction that a word is the name or alias of, or "".
func directionOf(word string) string {
	for _, direction := range worldfile.Directions() {
		if strings.EqualFold(word, direction) || strings.EqualFold(word, shortFor(direction)) {
			return direction
		}
	}
	return ""
}
