package whatevle

import (
	"context"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/grid"
	"github.com/parlor-mud/parlor/mud/text"
)

const free = " That cost no guess."

type match struct {
	grid.Grid
	hard     bool
	switched bool // the last move set the mode
}

func (m *match) Play(_ context.Context, move game.Move) error {
	args := strings.ToLower(move.Args)
	if move.Verb == hardVerb {
		return m.setMode(args)
	}
	return m.guess(args)
}

func (m *match) guess(word string) error {
	switch {
	case word == "":
		return text.Refuse(text.Str("Guess a five-letter word, as in "), text.Example(id+" "+grid.Verb+" crane"), text.Str("."))
	case !lettersOnly(word):
		return text.Refusef("A guess is one word, of the letters A to Z." + free)
	case len(word) != wordLength:
		return text.Refusef("A guess has five letters, and that has %d."+free, len(word))
	case word != m.Answer && !guesses.has(word):
		return text.Refusef("%s is not in the word list."+free, strings.ToUpper(word))
	}
	if m.hard {
		for _, row := range m.Rows {
			if err := usesClues(word, row); err != nil {
				return err
			}
		}
	}
	m.Add(word)
	m.switched = false
	return nil
}

// usesClues refuses a word that ignores what an earlier row found.
func usesClues(word string, row grid.Row) error {
	var found string
	for i, mark := range row.Marks {
		if mark == grid.InPlace && word[i] != row.Guess[i] {
			place := [wordLength]string{"first", "second", "third", "fourth", "fifth"}[i]
			return text.Refusef("Hard mode: the %s letter must be %s."+free, place, strings.ToUpper(row.Guess[i:i+1]))
		}
		if mark != grid.Absent {
			found += row.Guess[i : i+1]
		}
	}
	for letter := range strings.SplitSeq(found, "") {
		if need := strings.Count(found, letter); strings.Count(word, letter) < need {
			often := [wordLength + 1]string{2: " twice", 3: " three times"}[need]
			return text.Refusef("Hard mode: the guess must use %s%s."+free, strings.ToUpper(letter), often)
		}
	}
	return nil
}

func (m *match) setMode(args string) error {
	on, off := text.Example(id+" "+hardVerb), text.Example(id+" "+hardVerb+" off")
	hard := args == "" || args == "on"
	switch {
	case !hard && args != "off":
		return text.Refuse(text.Str("Type "), on, text.Str(" or "), off, text.Str("."))
	case len(m.Rows) > 0:
		return text.Refusef("Hard mode can be changed only before the first guess.")
	case hard && m.hard:
		return text.Refuse(text.Str("Hard mode is already on. To leave it, type "), off, text.Str("."))
	case hard == m.hard:
		return text.Refusef("Hard mode is already off.")
	}
	m.hard, m.switched = hard, true
	return nil
}

func (m *match) View(context.Context, int) (game.View, error) {
	v := m.Show()
	switch {
	case m.switched && m.hard:
		v.Report = text.Doc{text.Linef("Hard mode is on: letters in place must stay there, and every letter found must be used.")}
	case m.switched:
		v.Report = text.Doc{text.Linef("Hard mode is off.")}
	}
	switch {
	case m.hard && v.Outcome == game.Playing:
		v.Status = append(v.Status, text.Str(" Hard mode."))
	case !m.hard && len(m.Rows) == 0:
		v.Next = append(v.Next, text.Str(" For hard mode, first type "), text.Cmd(id+" "+hardVerb), text.Str("."))
	}
	if m.hard {
		v.Summary += " (hard mode)"
	}
	return v, nil
}

// Controls adds the choice of mode to the keys, for as long as it can be changed.
func (m *match) Controls(ctx context.Context, seat int) (text.Doc, error) {
	keys, err := m.Grid.Controls(ctx, seat)
	if err != nil || len(m.Rows) > 0 {
		return keys, err
	}
	mode := text.Span{Text: "Hard mode", Command: id + " " + hardVerb}
	if m.hard {
		mode = text.Span{Text: "Normal mode", Command: id + " " + hardVerb + " off"}
	}
	return append(text.Doc{text.Line{mode}}, keys...), nil
}

func lettersOnly(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}
