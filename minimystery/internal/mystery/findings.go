package mystery

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// A finding is what a scan's log says of one seat.
type finding struct {
	seat   int
	what   string
	role   text.Role
	points int  // the seat that a tinkerer here pointed at
	news   bool // the board cannot show it, so the history does
}

// findings reads a scan's log. A wiped one has none.
func (n *notebook) findings(e *entry) (found []finding) {
	s, dead := e.scan, false
	var told *finding // comes before its seat's entry
	for _, event := range e.Log {
		switch {
		case event.Told():
			told = &finding{what: event.String(), role: text.Near, news: true}
		case event == village.Flare:
			last := &found[len(found)-1]
			last.what, last.role, dead = n.bodyWord(), text.Bad, true
		case event != village.End:
			f := finding{what: "alive", role: text.Good}
			if seat := s.seats[len(found)]; told != nil {
				f = *told
			} else if int(event) != seat {
				f = finding{what: fmt.Sprintf("tinkerer points at %d", event), role: text.Near, points: int(event), news: true}
			}
			f.seat = s.seats[len(found)]
			found, told, dead = append(found, f), nil, false
		}
	}
	if n.cutShort(e) {
		// There may have been a flare still to come.
		if last := len(found) - 1; last >= 0 && e.Log[len(e.Log)-1] < village.Flare && !found[last].news {
			found[last].what, found[last].role = "visited", text.Normal
		}
		return found
	}
	scared := e.Fate == village.Scared
	if done := len(found); e.Fate == "" && done > 0 && done < len(s.seats) {
		scared = !dead || s.strikes[found[done-1].seat] == 0
	}
	if scared {
		found = append(found, finding{seat: s.seats[len(found)], what: "afraid", role: text.Near})
	}
	return found
}

// cutShort reports whether a twist may have ended a log before its mini was done.
func (n *notebook) cutShort(e *entry) bool {
	return e.Fate == village.Exhausted || n.rules.Room > 0 && len(e.Log) == int(n.rules.Room)
}

// bodyWord says what "if dead" proves in this case.
func (n *notebook) bodyWord() string {
	if n.cast.Possums != 0 {
		return looksDead
	}
	return "dead"
}

// seen says what the scan showed, seat by seat.
func (n *notebook) seen(e *entry) text.Line {
	line := text.Line{text.Strong.Str("Seen:")}
	found := n.findings(e)
	if len(found) == 0 && !n.cutShort(e) {
		cause := n.wiper() + " sits at " + seatList(e.scan.seats, "or")
		if e.Fate == "" {
			cause += fmt.Sprintf(", or %d is afraid", e.start)
		}
		return append(line, text.Str(" nothing, so "+cause+"."))
	}
	for i, f := range found {
		line = append(line, text.Strf("%s %d: ", plural(i+1, "", ","), f.seat), f.role.Str(f.what))
	}
	if rest := e.scan.seats[len(found):]; len(rest) > 0 && n.cutShort(e) {
		line = append(line, text.Faint.Strf(" (nothing logged of %s)", seatList(rest, "and")))
	} else if len(rest) > 0 {
		line = append(line, text.Faint.Strf(" (%s not reached)", seatList(rest, "and")))
	}
	return line
}

// reportsHeard repeats, for the history, what the board cannot show of a log. On a small
// terminal the report itself has scrolled away.
func (n *notebook) reportsHeard(e *entry) (line text.Line) {
	if e.scan == nil {
		return logEnd(e.Log)
	}
	for _, f := range n.findings(e) {
		if who, what, _ := strings.Cut(f.what, " "); f.news {
			line = append(line, text.Str(strings.TrimSpace(fmt.Sprintf(", %s at %d %s", who, f.seat, what))))
		}
	}
	return line
}

// logEnd gives the last entries of a log, which tell where its mini stopped.
func logEnd(log []village.Event) text.Line {
	var words []string
	for _, event := range log[max(0, len(log)-historyEvents):] {
		if event != village.End {
			words = append(words, strings.TrimPrefix(event.String(), "register "))
		}
	}
	if len(words) == 0 {
		return nil
	}
	if len(log) > historyEvents {
		words = slices.Insert(words, 0, "...")
	}
	return text.Line{text.Str(" (log: " + strings.Join(words, ", ") + ")")}
}
