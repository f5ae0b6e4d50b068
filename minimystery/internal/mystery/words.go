package mystery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// A command is what a game is called by, and so begins all that it says to type.
type command string

// prose returns a line in which the parts between backquotes are things to
// type, with $ for the command. It is for the game's own words, never a player's.
func (c command) prose(words string) text.Line {
	line := make(text.Line, 0, strings.Count(words, "`")+1)
	for quoted := false; words != ""; quoted = !quoted {
		var part string
		part, words, _ = strings.Cut(words, "`")
		rest, isCommand := strings.CutPrefix(part, "$ ")
		switch {
		case part == "":
		case !quoted:
			line = append(line, text.Str(part))
		case isCommand:
			line = append(line, c.link(rest))
		default:
			line = append(line, text.Code.Str(part))
		}
	}
	return line
}

// link shows a verb and its arguments. A click on it never makes a move.
func (c command) link(rest string) text.Span {
	whole := c.verb(rest)
	if blank := strings.IndexFunc(whole, func(r rune) bool { return r == '[' || 'A' <= r && r <= 'Z' }); blank > 0 {
		if verb, args := text.Cut(rest); verb != "test" && verb != "step" || args == "" { // whose capitals are a village
			return text.Span{Text: whole, Role: text.Code, Command: whole[:blank]}
		}
	}
	switch verb, _ := text.Cut(rest); verb {
	case "scan", "submit", "again", "note", "check", "test", "step":
		return text.Example(whole)
	}
	return text.Cmd(whole)
}

func (c command) prosef(format string, args ...any) text.Line {
	return c.prose(fmt.Sprintf(format, args...))
}

func (c command) refuse(format string, args ...any) error {
	return text.Refusal{c.prosef(format, args...)}
}

// seatList names seats in a sentence: "3, 4 and 7".
func seatList(seats []int, conjunction string) string {
	numbers := make([]string, 0, village.MaxSeats)
	for _, seat := range seats {
		numbers = append(numbers, strconv.Itoa(seat))
	}
	return text.List(numbers, conjunction)
}

// seatsNamed returns "seat 3" or "seats 3 and 4".
func seatsNamed(seats village.Seats) string {
	return plural(seats.Len(), "seat ", "seats ") + seatList(slices.AppendSeq(make([]int, 0, village.MaxSeats), seats.All()), "and")
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// number reads a small whole number, or returns -1.
func number(word string) int {
	n, err := strconv.ParseUint(word, 10, 16)
	if err != nil {
		return -1
	}
	return int(n)
}

func (c command) parseSeat(word string, size int, example string) (int, error) {
	seat := number(word)
	if seat < 1 || seat > size {
		return 0, c.refuse("Give a seat from 1 to %d, as in %s.", size, example)
	}
	return seat, nil
}

// parseSeats reads seats and ranges, such as "3-6,9" or "8-5", in their order.
func (c command) parseSeats(list string, size int, example string) (seats []int, err error) {
	items := strings.Fields(strings.ReplaceAll(list, ",", " "))
	if len(items) == 0 {
		items = []string{""}
	}
	for _, item := range items {
		first, last, isRange := strings.Cut(item, "-")
		if !isRange {
			last = first
		}
		from, to := number(first), number(last)
		if min(from, to) < 1 || max(from, to) > size {
			return nil, c.refuse("Give seats from 1 to %d, as in %s.", size, example)
		}
		for seat := from; ; seat += min(max(to-from, -1), 1) {
			if !slices.Contains(seats, seat) {
				seats = append(seats, seat)
			}
			if seat == to {
				break
			}
		}
	}
	return seats, nil
}
