package mystery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// prose returns a line in which the parts between backquotes are things to
// type. It is for the game's own words, never for a player's.
func prose(words string) text.Line {
	var line text.Line
	for i, part := range strings.Split(words, "`") {
		blank := strings.IndexFunc(part, func(r rune) bool { return r == '[' || 'A' <= r && r <= 'Z' })
		switch {
		case part == "":
		case i%2 == 0:
			line = append(line, text.Str(part))
		case !strings.HasPrefix(part, "mystery "):
			line = append(line, text.Code.Str(part))
		case blank > 0:
			line = append(line, text.Usage(part[:blank-1], part[blank:]))
		default:
			line = append(line, text.Cmd(part))
		}
	}
	return line
}

func prosef(format string, args ...any) text.Line { return prose(fmt.Sprintf(format, args...)) }

func refuse(format string, args ...any) error { return text.Refusal{prosef(format, args...)} }

// seatList names seats in a sentence: "3, 4 and 7".
func seatList(seats []int, conjunction string) string {
	numbers := make([]string, len(seats))
	for i, seat := range seats {
		numbers[i] = strconv.Itoa(seat)
	}
	return text.List(numbers, conjunction)
}

// seatsNamed returns "seat 3" or "seats 3 and 4".
func seatsNamed(seats village.Seats) string {
	return plural(seats.Len(), "seat ", "seats ") + seatList(slices.Collect(seats.All()), "and")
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

func parseSeat(word string, size int, example string) (int, error) {
	seat := number(word)
	if seat < 1 || seat > size {
		return 0, refuse("Give a seat from 1 to %d, as in %s.", size, example)
	}
	return seat, nil
}

// parseSeats reads seats and ranges, such as "3-6,9" or "8-5", in their order.
func parseSeats(list string, size int, example string) (seats []int, err error) {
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
			return nil, refuse("Give seats from 1 to %d, as in %s.", size, example)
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
