package kit

import (
	"slices"
	"strings"
	"unicode"
)

// A suit or a rank has a code, which is its part of a card's name.
type (
	suit struct {
		code, word, sign string
		red              bool
	}
	rank struct{ code, word string }
)

func suits() []suit {
	return []suit{{"C", "clubs", "♣", false}, {"D", "diamonds", "♦", true}, {"S", "spades", "♠", false}, {"H", "hearts", "♥", true}}
}

func ranks() []rank {
	return []rank{
		{"2", "two"}, {"3", "three"}, {"4", "four"}, {"5", "five"}, {"6", "six"}, {"7", "seven"}, {"8", "eight"},
		{"9", "nine"}, {"10", "ten"}, {"J", "jack"}, {"Q", "queen"}, {"K", "king"}, {"A", "ace"},
	}
}

// ReadCards reads one or more cards as people type them, such as "qs", "Q♠",
// "ten of hearts" or "qs, 2h and ad", and returns their names.
func ReadCards(typed string) (names []string, ok bool) {
	words := cardWords(typed)
	for len(words) > 0 {
		name, used := readWord(words[0]), 1
		if name == "" && len(words) > 1 {
			name, used = readPair(words[0], words[1]), 2
		}
		if name == "" {
			return nil, false
		}
		names, words = append(names, name), words[used:]
	}
	return names, len(names) > 0
}

// cardWords returns the words that matter, in lower case, with suits' signs spelt out.
func cardWords(typed string) []string {
	signs := strings.NewReplacer(
		"♣", " c ", "♧", " c ", "♦", " d ", "♢", " d ", "♠", " s ", "♤", " s ", "♥", " h ", "♡", " h ", "❤", " h ",
		"\ufe0e", "", "\ufe0f", "")
	words := strings.FieldsFunc(signs.Replace(strings.ToLower(typed)), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;.&+", r)
	})
	return slices.DeleteFunc(words, func(word string) bool { return word == "of" || word == "and" || word == "the" })
}

// readWord reads a card that is written without a space.
func readWord(word string) string {
	const longest = len("queendiamonds")
	if len(word) > longest {
		return ""
	}
	for i := 1; i < len(word); i++ {
		if name := readPair(word[:i], word[i:]); name != "" {
			return name
		}
	}
	return ""
}

// readPair reads a rank and a suit, in either order.
func readPair(a, b string) string {
	if readRank(a) == "" {
		a, b = b, a
	}
	if readRank(a) == "" || readSuit(b) == "" {
		return ""
	}
	return readRank(a) + readSuit(b)
}

func readRank(word string) string {
	if word == "t" {
		return "10"
	}
	for _, r := range ranks() {
		if word == r.word || strings.EqualFold(word, r.code) {
			return r.code
		}
	}
	return ""
}

func readSuit(word string) string {
	for _, s := range suits() {
		if word == s.word || word+"s" == s.word || strings.EqualFold(word, s.code) {
			return s.code
		}
	}
	return ""
}
