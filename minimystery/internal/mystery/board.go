package mystery

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	historyDays    = 6  // shown on the board
	historyProgram = 24 // characters of each program
	historyEvents  = 8  // of each log
)

// Some meanings of a seat's record.
const (
	wipedRoute     = "on a wiped route"
	pointedAt      = "a tinkerer points here"
	murdererKilled = "murderer killed"
	maybeGuarded   = "dead unless guarded"
	didNoHarm      = "did no harm"
	looksDead      = "looks dead"
)

// A seatRecord is the last that was observed of a seat.
type seatRecord struct {
	tile
	day    int
	dead   bool
	spoken string
}

func (n *notebook) blankRecords() []seatRecord {
	records := make([]seatRecord, n.cast.Size)
	for i := range records {
		records[i].tile = newTile(" ", text.Tile, "")
		if n.rules.Open {
			t := kindTile(n.cast, i+1)
			records[i] = seatRecord{tile: t, spoken: "Seat " + strconv.Itoa(i+1) + ": " + t.meaning + "."}
		}
	}
	return records
}

// record keeps what the latest report showed by itself.
func (n *notebook) record(e *entry) {
	day := len(n.entries)
	record := func(seats village.Seats, mark string, role text.Role, meaning string, dead bool) {
		for seat := range seats.All() {
			if r := &n.records[seat-1]; !r.dead && (dead || !n.rules.Open) {
				spoken := "Seat " + strconv.Itoa(seat) + ": " + meaning + ", as of day " + strconv.Itoa(day) + "."
				*r = seatRecord{newTile(mark, role, meaning), day, dead, spoken}
			}
		}
	}
	for seat := range e.wiped.All() {
		if n.records[seat-1].meaning == "" {
			record(village.Seat(seat), "?", text.TileNear, wipedRoute, false)
		}
	}
	if e.scan != nil && n.cast.Tinkerers != 0 {
		for _, f := range n.findings(e) {
			record(village.Seat(f.points), "!", text.TileBad, pointedAt, false)
		}
	}
	seen := e.sighting
	if e.wiped.Len() == 1 {
		seen.Wiped = e.wiped
	}
	if e.Hit {
		record(seen.Target|e.Blasted, "#", text.TileCool, murdererKilled, true)
	}
	// A possum makes a body doubtful, and a bodyguard a blast.
	dead, still, blasted := e.Blasted|e.Victims, seen.Dead, seen.Target
	if n.cast.Possums == 0 {
		dead |= still
	}
	if n.cast.Bodyguards == 0 {
		dead |= blasted
	}
	passed := seen.Passed
	for i := range n.records {
		if r := &n.records[i]; r.meaning == looksDead {
			passed &^= village.Seat(i + 1)
		} else if r.role == text.TileBad {
			blasted &^= village.Seat(i + 1)
		}
	}
	record(dead, "x", text.TileFaint, "dead", true)
	record(passed, "o", text.TileGood, n.safeWord(), false)
	record(still, "z", text.TileNear, looksDead, false)
	record(seen.Tinkered, "K", text.TileCool, "tinkerer", false)
	record(blasted, "*", text.TileFaint, maybeGuarded, false)
	record(seen.Afraid, "A", text.TileNear, "afraid", false)
	record(seen.Wiped, "M", text.TileBad, strings.TrimPrefix(n.wiper(), "a "), false)
}

// wipedOn returns the seats that a mini was to visit, if its log was wiped and its
// route did not depend on what it found.
func (n *notebook) wipedOn(e *entry) (seats village.Seats) {
	if e.Fate != village.Murdered {
		return 0
	}
	if e.scan == nil && (e.Program.Uses(lang.IfAlive) || e.Program.Uses(lang.IfDead) || n.cast.Tinkerers != 0) {
		return e.sighting.Wiped
	}
	seats, _ = rehearse(e.Program, e.start, village.Scene{Size: n.cast.Size, Twists: n.cast.Twists})
	return seats
}

// safeWord says what a visit without harm proves in this case.
func (n *notebook) safeWord() string {
	if n.cast.Possums|n.cast.Accomplices != 0 {
		return didNoHarm
	}
	return "safe"
}

// board draws what has been observed and noted. It deduces nothing.
func (n *notebook) board() text.Picture {
	var tiles [village.MaxSeats]tile
	var days, notes [village.MaxSeats]text.Span
	size := n.cast.Size
	spoken := make([]string, 0, size+1)
	var unknown village.Seats
	for i := range n.records {
		r := &n.records[i]
		tiles[i] = r.tile
		if r.day > 0 {
			days[i] = text.Faint.Str(strconv.Itoa(r.day))
		}
		said, standard := r.spoken, false
		note := n.notes[i+1]
		if note != "" {
			notes[i], standard = noteMark(note)
		}
		switch {
		case standard && said == "":
			said = fmt.Sprintf("Seat %d: noted %s.", i+1, note)
		case standard:
			said = strings.TrimSuffix(said, ".") + ", noted " + note + "."
		case said == "":
			unknown |= village.Seat(i + 1)
			continue
		}
		spoken = append(spoken, said)
	}
	if unknown.Len() == size {
		spoken = append(spoken, fmt.Sprintf("Nothing is known of seats 1 to %d.", size))
	} else if unknown != 0 {
		spoken = append(spoken, "Nothing is known of "+seatsNamed(unknown)+".")
	}
	pic := seatsPicture(tiles[:size], strip{"  Day", days[:size]}, strip{"  Note", notes[:size]})
	pic.Spoken = spoken
	return pic
}

// appendHistory lists the latest days, one to a row.
func (n *notebook) appendHistory(doc text.Doc) text.Doc {
	if len(n.entries) == 0 {
		return doc
	}
	first := max(0, len(n.entries)-historyDays)
	table := make(text.Table, 0, len(n.entries)-first+1)
	if first > 0 {
		table = append(table, []text.Line{{text.Faint.Str("Before")}, n.prose("see `$ log DAY`")})
	}
	for i := first; i < len(n.entries); i++ {
		table = append(table, n.entries[i].row)
	}
	return append(doc, text.Line{}, table)
}

// brief is what was sent, in a few words.
func (n *notebook) brief(e *entry) string {
	if e.scan != nil {
		return e.scan.String()
	}
	if len(e.sighting.Route) > 0 && !n.level.teachesLanguage() {
		return describe("visit", commas(e.sighting.Route), e.sighting.Target.First())
	}
	program := e.Program[:min(len(e.Program), historyProgram)].String()
	if len(program) > historyProgram {
		program = program[:strings.LastIndex(program[:historyProgram-2], " ")] + "..."
	}
	return "from " + strconv.Itoa(e.start) + ": " + program
}

// daySummary is what came of a day, in a few words.
func (n *notebook) daySummary(e *entry) text.Line {
	line := make(text.Line, 1, 2)
	if e.Fate == "" {
		line[0] = text.Str(text.Count(len(e.Log), "event") + " logged")
	} else {
		m := markOf(e.Fate, e.Hit)
		line[0] = m.role.Str(m.meaning)
		if m.plain == otherMark {
			line[0].Text = string(e.Fate)
		}
	}
	line = append(line, n.reportsHeard(e)...)
	if e.Night {
		line = append(line, text.Str(", "+strconv.Itoa(e.Died)+" died"))
	}
	return line
}
