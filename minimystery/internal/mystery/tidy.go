package mystery

import (
	"regexp"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	seatWord = `(?:seats?\s*|#)?`
	span     = `(?:[-\x{2010}-\x{2015}\x{2212}]|\.\.+|to|through|thru)`
	comma    = `(?:[,;&]|and|then)`
	// item is a seat, a range or a strike, and what parts it from the one before.
	item = `(?i)^((?:\s*` + comma + `)*)\s*` + seatWord + `(\d+)(?:\s*(?:` + span + `|(:))\s*(\d+))?`
)

var (
	seatItem = regexp.MustCompile(item)
	oneSeat  = regexp.MustCompile(`(?i)^(?:(?:at|from)\s+)?` + seatWord + `(\d+)[,;:.]?$`)
	blastAt  = regexp.MustCompile(`(?i)^(?:\s*` + comma + `)*\s*(?:detonate|blast)\s*(.*)$`)
)

// Tidy rewrites the seats in a move, from the ways that people list them to the
// one way that a match reads. Recorded moves must keep their meaning, so this
// is done before a move is recorded and never after. What it cannot make sense
// of it leaves for the match to refuse.
func Tidy(move game.Move) game.Move {
	switch move.Verb {
	case "scan", "draft":
		move.Args = tidyScan(move.Args)
	case "note":
		move.Args = tidyNote(move.Args)
	case "submit", "again":
		move.Args = tidySeat(move.Args)
	case "test", "trace":
		if written, seat := text.Cut(move.Args); seat != "" {
			move.Args = strings.TrimRight(written, ",") + " " + tidySeat(seat)
		}
	}
	return move
}

func tidySeat(typed string) string {
	if number(typed) >= 0 {
		return typed
	}
	return oneSeat.ReplaceAllString(typed, "$1")
}

// A listed is one item of a list of seats, and all that was typed after it.
type listed struct {
	item, rest string
	joined     bool // to the one before, by more than a space
}

// readList reads items for as long as there are any.
func readList(typed string) (list []listed) {
	for m := seatItem.FindStringSubmatch(typed); m != nil; m = seatItem.FindStringSubmatch(typed) {
		typed = typed[len(m[0]):]
		l := listed{item: m[2], rest: typed, joined: m[1] != ""}
		if m[3] != "" {
			l.item += ":" + m[4]
		} else if m[4] != "" {
			l.item += "-" + m[4]
		}
		list = append(list, l)
	}
	return list
}

func joinList(list []listed) string {
	items := make([]string, len(list))
	for i, l := range list {
		items[i] = l.item
	}
	return strings.Join(items, ",")
}

func tidyScan(typed string) string {
	list := readList(typed)
	if len(list) == 0 {
		return typed
	}
	rest := list[len(list)-1].rest
	if strings.Trim(rest, ",;. ") == "" {
		return joinList(list)
	}
	if m := blastAt.FindStringSubmatch(rest); m != nil {
		return joinList(list) + " detonate " + tidySeat(m[1])
	}
	return typed
}

// tidyNote has to tell seats from a note that begins with a number. After only
// a space, a number is a seat if a standard mark or nothing follows the list.
func tidyNote(typed string) string {
	list := readList(typed)
	for i, l := range list {
		// "5th" and "2:30" are words.
		if strings.Contains(l.item, ":") || l.rest != "" && !strings.ContainsAny(l.rest[:1], " \t,;:&") {
			list = list[:i]
			break
		}
	}
	if len(list) == 0 {
		return typed
	}
	words := func() string { return strings.TrimLeft(strings.TrimPrefix(list[len(list)-1].rest, ":"), " \t,;") }
	_, standard := noteMark(words())
	for i, l := range list {
		if i > 0 && !l.joined && (!standard && words() != "" || number(l.item) > village.MaxSeats) {
			list = list[:i]
			break
		}
	}
	return strings.TrimSpace(joinList(list) + " " + words())
}
