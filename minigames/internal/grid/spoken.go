package grid

import (
	"slices"
	"strings"
)

// say names a character, since screen readers often skip punctuation.
func say(c byte) string {
	switch c {
	case '+':
		return "plus"
	case '-':
		return "minus"
	case '*':
		return "times"
	case '/':
		return "divide"
	case '=':
		return "equals"
	}
	return tile(c, untried).Text
}

var operators = strings.NewReplacer("+", " plus ", "-", " minus ", "*", " times ", "/", " divided by ", "=", " equals ")

func (r Row) spoken() string {
	parts := append(make([]string, 0, 4*len(r.Marks)+2), strings.Join(strings.Fields(operators.Replace(r.Guess)), " "), ": ")
	for i, m := range r.Marks {
		parts = append(parts, say(r.Guess[i]), " ", m.look().name, ", ")
	}
	parts[len(parts)-1] = "."
	return strings.Join(parts, "")
}

// spokenKeys sums up what is known: the pattern so far, then the keyboard.
func (g *Grid) spokenKeys(known *keyboard) (sentences []string) {
	pattern, placed := slices.Repeat([]string{"blank"}, len(g.Answer)), false
	for _, row := range g.Rows {
		for i, m := range row.Marks {
			if m == InPlace {
				pattern[i], placed = say(row.Guess[i]), true
			}
		}
	}
	if placed {
		sentences = append(sentences, "So far: "+strings.Join(pattern, ", ")+".")
	}
	keys := []byte(strings.Join(g.Style.Keys, ""))
	slices.Sort(keys)
	for _, group := range []struct {
		mark  Mark
		title string
	}{{Elsewhere, "Still to place"}, {Absent, "Ruled out"}, {untried, "Not tried"}} {
		names := make([]string, 0, len(keys))
		for _, key := range keys {
			if known[key] == group.mark {
				names = append(names, say(key))
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, group.title+": "+strings.Join(names, ", ")+".")
		}
	}
	return sentences
}
