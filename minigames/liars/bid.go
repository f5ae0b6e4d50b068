package liars

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/mud/text"
)

// A bid says that at least Count dice show Face. The zero bid is none.
type bid struct {
	Count int `json:"count"`
	Face  int `json:"face"`
}

func (b bid) beats(last bid) bool {
	return b.Count > last.Count || b.Count == last.Count && b.Face > last.Face
}

// raisedTo returns the lowest bid on a face that beats b.
func (b bid) raisedTo(face int) bid {
	if face > b.Face {
		return bid{max(b.Count, 1), face}
	}
	return bid{b.Count + 1, face}
}

// A counting says which dice match a face.
type counting struct {
	// Tame says that 1s are not wild.
	Tame bool `json:"tame,omitempty"`
}

func (c counting) counts(die, face int) bool { return die == face || die == wild && !c.Tame }

func (c counting) matching(dice []int, face int) (n int) {
	for _, die := range dice {
		if c.counts(die, face) {
			n++
		}
	}
	return n
}

func (b bid) args() string    { return fmt.Sprintf("%d %d", b.Count, b.Face) }
func (b bid) command() string { return id + " " + bidVerb + " " + b.args() }

func numberWords() []string {
	return strings.Fields("no one two three four five six seven eight nine ten eleven twelve")
}

// String spells the count, to set it apart from the face: "three 5s".
func (b bid) String() string {
	count := strconv.Itoa(b.Count)
	if words := numberWords(); b.Count < len(words) {
		count = words[b.Count]
	}
	if b.Count == 1 {
		return fmt.Sprintf("%s %d", count, b.Face)
	}
	return fmt.Sprintf("%s %ds", count, b.Face)
}

// short is the bid in four columns at most.
func (b bid) short() text.Span {
	return text.Span{Text: fmt.Sprintf("%d×%d", b.Count, b.Face), Plain: fmt.Sprintf("%dx%d", b.Count, b.Face), Spoken: b.String()}
}

// parseBid reads "3 5", and the forms that the game itself shows: "three 5s" and "3x5".
func parseBid(args string) (bid, bool) {
	args = strings.NewReplacer("sixes", "6", "six", "6").Replace(strings.ToLower(args)) // as x is a separator
	words := strings.FieldsFunc(args, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("x×,", r) })
	if len(words) != 2 {
		return bid{}, false
	}
	count, counted := number(words[0])
	face, faced := number(strings.TrimSuffix(strings.TrimSuffix(words[1], "s"), "'"))
	return bid{count, face}, counted && faced
}

func number(word string) (int, bool) {
	if n := slices.Index(numberWords(), word); n > 0 {
		return n, true
	}
	n, err := strconv.Atoi(word)
	return n, err == nil
}
