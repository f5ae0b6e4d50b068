package mystery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	historyDays    = 10 // shown on the board
	historyProgram = 24 // characters of each program

	wipedRoute = "in a wiped scan"
)

// A seatRecord is the last that was observed of a seat.
type seatRecord struct {
	tile
	day  int
	dead bool
}

// records goes through the reports and keeps what each showed by itself.
func (n *notebook) records() []seatRecord {
	records := make([]seatRecord, n.cast.Size)
	for i := range records {
		if records[i].tile = (tile{" ", text.Tile, ""}); n.rules.Open {
			records[i].tile = kindTile(n.cast, i+1)
		}
	}
	for i, e := range n.entries {
		record := func(seats village.Seats, t tile, dead bool) {
			for seat := range seats.All() {
				if r := &records[seat-1]; !r.dead && (dead || !n.rules.Open) {
					*r = seatRecord{t, i + 1, dead}
				}
			}
		}
		if e.scan != nil && e.Fate == village.Murdered {
			for _, seat := range e.scan.seats {
				if records[seat-1].meaning == "" {
					record(village.Seat(seat), tile{"?", text.TileNear, wipedRoute}, false)
				}
			}
		}
		seen := e.sighting
		if e.Hit {
			record(seen.Target|e.Blasted, caughtTile(), true)
		}
		record(seen.Dead|seen.Target|e.Blasted|e.Victims, tile{"x", text.TileFaint, "dead"}, true)
		record(seen.Passed, tile{"o", text.TileGood, "safe"}, false)
		record(seen.Afraid, tile{"A", text.TileNear, "afraid"}, false)
		record(seen.Wiped, tile{"M", text.TileBad, strings.TrimPrefix(n.wiper(), "a ")}, false)
	}
	return records
}

func caughtTile() tile { return tile{"#", text.TileCool, "murderer killed"} }

// board draws what has been observed and noted. It deduces nothing.
func (n *notebook) board() text.Picture {
	size := n.cast.Size
	tiles := make([]tile, size)
	days, notes := strip{"Day", make([]text.Span, size)}, strip{"Note", make([]text.Span, size)}
	var spoken []string
	var unknown village.Seats
	for i, r := range n.records() {
		tiles[i] = r.tile
		var said []string
		if r.meaning != "" {
			said = append(said, r.meaning)
		}
		if r.day > 0 {
			days.cells[i] = text.Faint.Str(strconv.Itoa(r.day))
			said = append(said, fmt.Sprintf("as of day %d", r.day))
		}
		if note := n.notes[i+1]; note != "" {
			var standard bool
			if notes.cells[i], standard = noteMark(note); standard {
				said = append(said, "noted "+note)
			}
		}
		if len(said) == 0 {
			unknown |= village.Seat(i + 1)
		} else {
			spoken = append(spoken, fmt.Sprintf("Seat %d: %s.", i+1, strings.Join(said, ", ")))
		}
	}
	if unknown.Len() == size {
		spoken = append(spoken, fmt.Sprintf("Nothing is known of seats 1 to %d.", size))
	} else if unknown != 0 {
		spoken = append(spoken, "Nothing is known of "+seatsNamed(unknown)+".")
	}
	pic := street(tiles, days, notes)
	pic.Spoken = spoken
	return pic
}

// history lists the latest days, one to a row.
func (n *notebook) history() text.Doc {
	if len(n.entries) == 0 {
		return text.Doc{text.Line{}}
	}
	first := max(0, len(n.entries)-historyDays)
	var table text.Table
	if first > 0 {
		table = append(table, []text.Line{{text.Faint.Str("Before")}, prose("see `mystery log DAY`")})
	}
	for i, e := range n.entries[first:] {
		table = append(table, []text.Line{{text.Faint.Strf("Day %d", first+i+1)}, {text.Str(e.brief())}, e.upshot()})
	}
	return text.Doc{text.Line{}, table, text.Line{}}
}

// brief is what was sent, in a few words.
func (e entry) brief() string {
	if e.scan != nil {
		return e.scan.String()
	}
	if visited := e.sighting.Passed | e.sighting.Afraid; visited != 0 {
		return describe("visit", commas(slices.Collect(visited.All())), e.sighting.Target.First())
	}
	program := e.Program[:min(len(e.Program), historyProgram)].String()
	if len(program) > historyProgram {
		program = program[:strings.LastIndex(program[:historyProgram-2], " ")] + "..."
	}
	return fmt.Sprintf("from %d: %s", e.start, program)
}

// upshot is what came of a day, in a few words.
func (e entry) upshot() text.Line {
	var line text.Line
	if e.Fate == "" {
		line = text.Line{text.Str(text.Count(len(e.Log), "event") + " logged")}
	} else {
		m := markOf(e.Fate, e.Hit)
		if line = (text.Line{m.role.Str(m.meaning)}); m.plain == otherMark {
			line[0].Text = string(e.Fate)
		}
	}
	if e.scan != nil {
		for _, f := range e.scan.findings(e.Day) {
			if f.what == "alarm" {
				line = append(line, text.Strf(", alarm at %d", f.seat))
			}
		}
	}
	if e.Night {
		line = append(line, text.Strf(", %d died", e.Died))
	}
	return line
}
