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
		lead := ""
		if len(n.level.Lesson) == 0 && !n.level.isCase { // here, and not on the board, since a browser has buttons for them
			lead = "New? See `$ briefing`, or learn from `$ level 1`. "
		}
		return n.prosef("%sTo visit %s%s, type: `$ %s`", lead, seatList(s.seats, "and"), blast, s)
	case n.level.teachesLanguage():
		return n.prose(n.level.Then)
	}
	advice, s := n.suggestion()
	if s == nil {
		return n.prose(advice + " For example: `$ scan SEATS detonate SEAT`")
	}
	return text.Line{text.Str(advice + " For example: "), text.Example(n.verb(s.String()))}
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

// A sorting is the seats by their marks on the board.
type sorting struct{ found, suspects, unknown, harmless, gone village.Seats }

func (n *notebook) sorting() (by sorting) {
	unexplained := n.unexplained()
	for i := range n.records {
		switch r, seat := &n.records[i], village.Seat(i+1); {
		case r.dead:
			by.gone |= seat
		case r.role == text.TileBad:
			by.found |= seat
		case r.meaning == wipedRoute && unexplained&seat != 0, r.meaning == looksDead:
			by.suspects |= seat
		case r.meaning == "", r.meaning == wipedRoute:
			by.unknown |= seat
		case r.role == text.TileGood, r.role == text.Tile:
			by.harmless |= seat
		}
	}
	return by
}

// unexplained returns the seats of each wiped route on which no murderer has been killed since.
func (n *notebook) unexplained() (seats village.Seats) {
	var killed village.Seats
	for i := range slices.Backward(n.entries) {
		e := &n.entries[i]
		if e.Hit {
			killed |= e.sighting.Target | e.Blasted
		}
		if e.wiped&killed == 0 {
			seats |= e.wiped
		}
	}
	return seats
}

// blasted returns the seats that the player has blown up, whose bodies are no clue.
func (n *notebook) blasted() (seats village.Seats) {
	for i := range n.entries {
		seats |= n.entries[i].sighting.Target | n.entries[i].Blasted
	}
	return seats
}

// suggestion is a visit and a blast that suit the marks on the board and that no earlier
// day has tried, if there is one, with the advice that it follows. It deduces nothing.
func (n *notebook) suggestion() (advice string, move *scan) {
	const suspect, neighbour = "Blow up a suspect without visiting it.", "Murderers sit beside the dead."
	by, wiped := n.sorting(), n.entries[len(n.entries)-1].wiped
	beside, look := n.cast.Beside(by.gone&^n.blasted()), "Nobody names the dead, so look for bodies."
	if n.rules.Named {
		look = "Try a seat that you know nothing of."
	}
	if last := &n.entries[len(n.entries)-1]; last.Fate == village.Murdered && wiped == 0 {
		return "The culprit is on that mini's route. " + suspect, nil
	}
	found := "Found one. Strike from another seat."
	if n.cast.Thieves != 0 {
		found = suspect
	}
	safe, bold := []village.Seats{by.harmless | by.gone, by.unknown, by.suspects}, []village.Seats{by.unknown, by.harmless | by.gone, by.suspects}
	for _, lead := range []struct {
		advice  string
		targets village.Seats
		starts  []village.Seats
	}{
		{found, by.found, safe},
		{suspect, wiped & by.suspects & beside, safe},
		{suspect, wiped & by.suspects, safe},
		{suspect, wiped &^ by.gone, safe}, // an accomplice may have done no harm before
		{suspect, by.suspects & beside, safe},
		{suspect, by.suspects, safe},
		{neighbour, by.unknown & beside, bold},
		{look, by.unknown, bold},
		{look, by.harmless, bold},
	} {
		for target := range lead.targets.All() {
			for _, from := range lead.starts {
				for start := range (from &^ village.Seat(target) &^ wiped).All() {
					if s := n.blastOrVisit(start, target); !n.tried(s) {
						return lead.advice, &s
					}
				}
			}
		}
	}
	return look, nil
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
