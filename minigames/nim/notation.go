package nim

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// tokens finds words, numbers and strays. A dash is a separator only after a
// number, so that "-1" is not read as 1.
var tokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[a-z]+|[0-9]+-?|[^\s,]`)
})

func rowName(row int) string { return string(rune('A' + row)) }

// takeArgs writes a move as a player would type it.
func takeArgs(p rules.Position, t rules.Take) string {
	switch {
	case p.Rows[t.Row].Kind != rules.Pins:
		return fmt.Sprintf("%s %d", rowName(t.Row), t.Count)
	case t.Count == 1:
		return fmt.Sprintf("%s %d", rowName(t.Row), t.First+1)
	default:
		return fmt.Sprintf("%s %d-%d", rowName(t.Row), t.First+1, t.First+2)
	}
}

func takeCommand(p rules.Position, t rules.Take) string { return "nim take " + takeArgs(p, t) }

// describe names what a move takes: "2 coins from A", "pins 3 and 4 from B".
func describe(p rules.Position, t rules.Take) string {
	what := text.Count(t.Count, "coin")
	if p.Rows[t.Row].Kind == rules.Pins {
		what = fmt.Sprintf("pin %d", t.First+1)
		if t.Count == 2 {
			what = fmt.Sprintf("pins %d and %d", t.First+1, t.First+2)
		}
	}
	return what + " from " + rowName(t.Row)
}

// parseTake reads a legal move: "A 3", "a3", "3 from A", "A all", "B 3-4" or "b3 b4".
func parseTake(p rules.Position, args string) (rules.Take, error) {
	row, all := -1, false
	var numbers []int
	for _, token := range tokens().FindAllString(strings.ToLower(args), -1) {
		n, err := strconv.Atoi(strings.TrimSuffix(token, "-"))
		switch {
		case err == nil:
			numbers = append(numbers, n)
		case token == "all":
			all = true
		case slices.Contains([]string{"from", "and", "row", "heap", "pin", "pins", "coin", "coins"}, token):
		case len(token) > 1 || token[0] < 'a' || token[0] > 'z':
			return rules.Take{}, usage(p)
		case row >= 0 && row != int(token[0]-'a'):
			return rules.Take{}, text.Refusef("Take from just one row in a move.")
		default:
			row = int(token[0] - 'a')
		}
	}
	if row < 0 && len(p.Rows) == 1 {
		row = 0
	}
	switch {
	case row < 0 || all == (len(numbers) > 0):
		return rules.Take{}, usage(p)
	case row >= len(p.Rows):
		return rules.Take{}, text.Refusef("There is no row %s. The last is %s.", rowName(row), rowName(len(p.Rows)-1))
	case p.Left(row) == 0:
		return rules.Take{}, text.Refusef("Nothing is left in %s.", rowName(row))
	case p.Rows[row].Kind == rules.Pins:
		return takePins(p, row, numbers)
	case all:
		numbers = []int{p.Left(row)}
	}
	return takeCoins(p, row, numbers)
}

func takeCoins(p rules.Position, row int, numbers []int) (rules.Take, error) {
	count, most := numbers[0], p.Rows[row].Kind.Most()
	switch {
	case len(numbers) > 1:
		return rules.Take{}, text.Refusef("%s is a heap, so give one number: how many coins to take.", rowName(row))
	case count == 0:
		return rules.Take{}, text.Refusef("Take at least one coin. There is no passing.")
	case count > p.Left(row):
		return rules.Take{}, text.Refusef("%s has only %s.", rowName(row), text.Count(p.Left(row), "coin"))
	case count > most:
		return rules.Take{}, text.Refusef("You may take up to %d coins at a time from %s.", most, rowName(row))
	}
	return p.Coins(row, count), nil
}

func takePins(p rules.Position, row int, pins []int) (rules.Take, error) {
	slices.Sort(pins)
	if len(pins) != 1 && (len(pins) != 2 || pins[1] != pins[0]+1) {
		return rules.Take{}, text.Refusef("Take one pin, or two that stand side by side, by their numbers.")
	}
	for _, pin := range pins {
		if pin < 1 || pin > p.Rows[row].Size {
			return rules.Take{}, text.Refusef("The pins in %s are numbered 1 to %d.", rowName(row), p.Rows[row].Size)
		}
		if !p.Has(row, pin-1) {
			return rules.Take{}, text.Refusef("Pin %d in %s has already gone.", pin, rowName(row))
		}
	}
	return rules.Take{Row: row, First: pins[0] - 1, Count: len(pins)}, nil
}

func usage(p rules.Position) error {
	return text.Refuse(append(text.Line{text.Str("Name a row and a number. ")}, examples(p)...)...)
}

// examples shows a legal move for coins and one for pins, if any are left.
func examples(p rules.Position) text.Line {
	var line text.Line
	moves := p.Moves()
	for _, pins := range []bool{false, true} {
		i := slices.IndexFunc(moves, func(t rules.Take) bool { return pins == (p.Rows[t.Row].Kind == rules.Pins) })
		if i < 0 {
			continue
		}
		t := moves[i]
		if pair := (rules.Take{Row: t.Row, First: t.First, Count: 2}); pins && slices.Contains(moves, pair) {
			t = pair
		}
		if line != nil {
			line = append(line, text.Str(" "))
		}
		line = append(line, text.Example(takeCommand(p, t)), text.Strf(" takes %s.", describe(p, t)))
	}
	return line
}
