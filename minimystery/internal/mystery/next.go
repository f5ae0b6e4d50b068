package mystery

import (
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// next says what to type. A command comes last, where it is plain to see
// without colour.
func (n *notebook) next() text.Line {
	switch {
	case len(n.entries) == 0 && n.level.Try != "":
		return n.prosef("Type: `$ %s`", n.level.Try)
	case len(n.entries) == 0:
		s, blast := n.firstScan(), ""
		if s.target != 0 {
			blast = ", then blow up " + strconv.Itoa(s.target)
		}
		return n.prosef("Pick your seats. To visit %s%s, type: `$ %s`", seatList(s.seats, "and"), blast, s)
	case n.level.Then != "":
		return n.prose(n.level.Then)
	}
	advice := "Look for bodies, and strike beside them. For example: "
	if last := &n.entries[len(n.entries)-1]; last.sighting.Wiped != 0 && n.cast.Thieves == 0 {
		advice = "Found one. Strike from another seat: "
	} else if last.Fate == village.Murdered {
		advice = "Blow up a suspect without visiting it. For example: "
	}
	if s, ok := n.suggestion(); ok {
		return text.Line{text.Str(advice), text.Example(string(n.command) + " " + s.String())}
	}
	return n.prose(advice + "`$ scan SEATS detonate SEAT`")
}

// firstScan is a sound way to begin.
func (n *notebook) firstScan() *scan {
	if n.cast.Elders != 0 {
		return &scan{seats: []int{3, 4}}
	}
	middle := n.cast.Size / 2
	s := &scan{seats: []int{middle - 1, middle}, target: middle + 1}
	if n.checkFuse(s) != nil {
		s.seats = s.seats[1:]
	}
	return s
}

// suggestion is a visit and a blast that suit the marks on the board, and that
// no earlier day has tried. It deduces nothing.
func (n *notebook) suggestion() (s scan, ok bool) {
	var found, suspects, unknown, harmless, gone village.Seats
	for i := range n.records {
		switch r, seat := &n.records[i], village.Seat(i+1); {
		case r.dead:
			gone |= seat
		case r.role == text.TileBad:
			found |= seat
		case r.meaning == wipedRoute, r.meaning == looksDead:
			suspects |= seat
		case r.meaning == "":
			unknown |= seat
		case r.role == text.TileGood:
			harmless |= seat
		}
	}
	beside := unknown & (n.cast.Beside(gone))
	for _, targets := range [...]village.Seats{found, suspects, beside, unknown, harmless} {
		starts := [...]village.Seats{unknown, harmless | gone, suspects}
		if targets&(found|suspects) != 0 {
			starts = [...]village.Seats{harmless | gone, unknown, suspects}
		}
		for target := range targets.All() {
			for _, from := range starts {
				for start := range (from &^ village.Seat(target)).All() {
					s = n.blastOrVisit(start, target)
					if !n.tried(s) {
						return s, true
					}
				}
			}
		}
	}
	return s, false
}

// blastOrVisit is a blast from a seat or, where a wild one could lose the game, a visit.
func (n *notebook) blastOrVisit(start, target int) scan {
	if n.cast.Elders != 0 && n.records[target-1].role != text.TileBad && n.records[target-1].meaning != wipedRoute {
		return scan{seats: []int{start, target}}
	}
	return scan{seats: []int{start}, target: target}
}

// tried reports whether an earlier day set out from the same seat to do the same.
func (n *notebook) tried(s scan) bool {
	for i := range n.entries {
		switch e := &n.entries[i]; {
		case e.start != s.seats[0]:
		case e.scan == nil:
			if e.sighting.Target == village.Seat(s.target) || e.sighting.Target == 0 {
				return true
			}
		case e.scan.target == s.target && slices.Equal(e.scan.seats, s.seats):
			return true
		}
	}
	return false
}
