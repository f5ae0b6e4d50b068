package mystery

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// example returns the starting seat and the program of a lesson's first move, if it has one.
func (l level) example() (start, program string) {
	if verb, rest := text.Cut(l.Try); verb == "submit" {
		return text.Cut(rest)
	}
	return "", ""
}

// draft answers the verb of that name: a scan as a program, which is shown and not sent.
func (n *notebook) draft(args string) (text.Doc, error) {
	if args == "" {
		return n.firstDraft(), nil
	}
	if target, only := strings.CutPrefix(strings.ToLower(args), "detonate "); only {
		seat, err := n.parseSeat(target, n.cast.Size, "`$ draft detonate 4`")
		if err != nil {
			return nil, err
		}
		return n.offer(strconv.Itoa(n.safeStart(seat)), []string{blast(seat)[1:]}, "Your blast as a program. Change it, or send it."), nil
	}
	s, err := n.parseScan(args, n.cast.Size)
	if err != nil {
		return nil, err
	}
	advice, outlasts := "Your route as a program. Change it, or send it.", n.checkFuse(s) != nil
	if outlasts {
		advice = fmt.Sprintf("A scan would outlast the fuse of %d steps, so this only visits. Try it, to see how far it gets.", n.rules.Fuse)
	}
	var lines []string
	for i, seat := range s.seats {
		switch {
		case outlasts && i == 0 && s.strikes[seat] == 0 && len(s.seats)+s.target > 1:
		case (outlasts || n.level.teachesLanguage()) && s.strikes[seat] == 0: // a lesson may have yet to teach the other words
			lines = append(lines, fmt.Sprintf("set %d visit", seat))
		case i == 0 && n.cast.Tinkerers == 0:
			lines = append(lines, fmt.Sprintf("set %d post register", seat), ifDead(s.strikes[seat]))
		default:
			lines = append(lines, fmt.Sprintf("set %d visit post register", seat), ifDead(s.strikes[seat]))
		}
	}
	if s.target != 0 {
		lines = append(lines, blast(s.target)[1:])
	}
	return n.offer(strconv.Itoa(s.seats[0]), lines, advice), nil
}

// firstDraft is a lesson's example or else, in a browser, whatever the player last wrote.
func (n *notebook) firstDraft() text.Doc {
	start, program := n.level.example()
	switch {
	case program == "" || len(n.entries) > 0:
		return text.Doc{
			n.prose("Give a route, as in `$ draft 3,4 detonate 5`, to see it as a program."),
			text.Edit{Shown: text.Doc{n.prose("Write a program. To blow up 3, for example: `set 3 detonate`")}},
		}
	case n.level.Task == "":
		return n.offer(start, []string{program}, "Tap Send, or Try it to watch each step first.")
	}
	return text.Doc{n.sendIt(start, program), text.Edit{Lines: []string{n.level.Begin}, Choice: start, Shown: text.Doc{n.prose(n.level.Task)}}}
}

// offer shows a program: as a command in a terminal, and in a browser's box under some advice.
func (c command) offer(start string, lines []string, advice string) text.Doc {
	return text.Doc{c.sendIt(start, strings.Join(lines, " ")), text.Edit{Lines: lines, Choice: start, Shown: text.Doc{c.prose(advice)}}}
}

func (c command) sendIt(start, program string) text.Line {
	return text.Line{text.Str("To send it: "), text.Example(c.verb("submit " + start + " " + program))}
}

// safeStart is the seat other than a target from which the board makes it safest to set out.
func (n *notebook) safeStart(target int) int {
	by := n.sorting()
	for _, seats := range []village.Seats{by.gone | by.harmless, by.unknown} {
		if start := (seats &^ village.Seat(target)).First(); start != 0 {
			return start
		}
	}
	return target%n.cast.Size + 1
}
