package whatevle

import (
	_ "embed"
	"sort"
)

//go:generate go run ./internal/wordgen

const wordLength = 5

var (
	//go:embed guesses.txt
	guesses wordList
	//go:embed answers.txt
	answers wordList
)

// A wordList is sorted words, one a line. The lines are all of one length, so
// it is searched where it lies.
type wordList string

const lineLength = wordLength + 1

func (l wordList) len() int { return len(l) / lineLength }

func (l wordList) at(i int) string { return string(l[i*lineLength:][:wordLength]) }

func (l wordList) has(word string) bool {
	i := sort.Search(l.len(), func(i int) bool { return l.at(i) >= word })
	return i < l.len() && l.at(i) == word
}
