package pinning

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/board"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/rope"
	"github.com/parlor-mud/parlor/mud/text"
)

// A cell of the board is this many characters.
const cellWidth, cellHeight = 4, 2

// A sheet holds one span for each character of a picture.
type sheet [][]text.Span

func newSheet(columns, rows int) sheet {
	s := make(sheet, rows)
	for y := range s {
		s[y] = slices.Repeat([]text.Span{{Text: " ", Plain: " "}}, columns)
	}
	return s
}

// put writes a span from one character onwards, if that is on the sheet.
func (s sheet) put(x, y int, span text.Span) {
	if y >= 0 && y < len(s) && x >= 0 && x+len(span.Plain) <= len(s[y]) {
		clear(s[y][x : x+len(span.Plain)])
		s[y][x] = span
	}
}

// lines joins the spans that look alike, and drops the spaces that end a row.
func (s sheet) lines() []text.Line {
	lines := make([]text.Line, len(s))
	for y, row := range s {
		for len(row) > 0 && strings.TrimSpace(row[len(row)-1].Plain) == "" {
			row = row[:len(row)-1]
		}
		for len(row) > 0 {
			run, n := row[0], 1
			var shown, plain strings.Builder
			for n < len(row) && row[n].Role == run.Role && !run.Role.IsTile() && row[n].Command == run.Command {
				n++
			}
			for _, span := range row[:n] {
				shown.WriteString(span.Text)
				plain.WriteString(span.Plain)
			}
			run.Text, run.Plain, row = shown.String(), plain.String(), row[n:]
			if run.Text != "" {
				lines[y] = append(lines[y], run)
			}
		}
	}
	return lines
}

func mark(s string, role text.Role) text.Span { return text.Span{Text: s, Plain: s, Role: role} }

func pinMark(name string) text.Span {
	return text.Span{Text: name, Plain: "(" + name + ")", Role: text.TileBad}
}

func slipMark(name string) text.Span { return mark("!"+name+"!", text.Bad) }

func crossingMark() text.Span { return text.Span{Text: "┼", Plain: "+"} }

func strandRole(strand int) text.Role {
	return [...]text.Role{text.Near, text.Cool, text.Good, text.Name}[strand%4]
}

// grid draws the rope as it lies, with the regions where it slips marked.
func (m *match) grid(slipped loop.Set, spoken []string) text.Picture {
	legend := text.Line{crossingMark(), text.Faint.Str(" crossing  "), pinMark("A"), text.Faint.Str(" pinned")}
	if slipped != 0 {
		legend = append(legend, text.Str("  "), slipMark("A"), text.Faint.Str(" slips"))
	}
	return text.Picture{Rows: m.gridSheet(slipped).lines(), Legend: legend, Spoken: spoken}
}

func (m *match) gridSheet(slipped loop.Set) sheet {
	s := newSheet(m.Width*cellWidth+1, m.Height*cellHeight+1)
	for n, strand := range m.Strands {
		across, down := text.Span{Text: "─", Plain: "-", Role: strandRole(n)}, text.Span{Text: "│", Plain: "|", Role: strandRole(n)}
		for i, node := range strand {
			next, x, y := strand[(i+1)%len(strand)], node.X*cellWidth, node.Y*cellHeight
			s.put(x, y, m.joint(node, across, down))
			if next.X == node.X {
				s.put(x, y+next.Y-node.Y, down)
				continue
			}
			for step := 1; step < cellWidth; step++ {
				s.put(x+step*(next.X-node.X), y, across)
			}
		}
	}
	for region, r := range m.Regions {
		span := mark(" "+letter(region)+" ", text.Strong)
		if m.pins.Has(region) {
			span = pinMark(letter(region))
		} else if slipped.Has(region) {
			span = slipMark(letter(region))
		}
		x, y := r.Spot()
		s.put(x*cellWidth/2-1, y*cellHeight/2, span)
	}
	return s
}

// joint returns the character at a node of the rope.
func (m *match) joint(node board.Node, across, down text.Span) text.Span {
	east, south, west, north := m.Runs(node, board.East), m.Runs(node, board.South), m.Runs(node, board.West), m.Runs(node, board.North)
	bend := across
	switch {
	case east && west && south:
		return crossingMark()
	case east && west:
		return across
	case north && south:
		return down
	case south && east:
		bend.Text, bend.Plain = "╭", "."
	case south:
		bend.Text, bend.Plain = "╮", "."
	case east:
		bend.Text, bend.Plain = "╰", "'"
	default:
		bend.Text, bend.Plain = "╯", "'"
	}
	return bend
}

// beforeAndAfter puts the tight rope beside the slack one, where there is room.
// Each has its own legend, so those are among the rows.
func (m *match) beforeAndAfter(p pull) text.Picture {
	const gap = 4
	slack, tight := m.grid(p.slipped, nil), m.sketch(p.moments[len(p.moments)-1])
	left, right := captioned("As it lay:", slack), captioned("Pulled tight:", tight)
	indent := 0
	for _, row := range left {
		indent = max(indent, columnsIn(row)+gap)
	}
	rows := make([]text.Line, max(len(left), len(right)))
	copy(rows, left)
	for y, row := range right {
		rows[y] = slices.Concat(rows[y], text.Line{text.Str(strings.Repeat(" ", indent-columnsIn(rows[y])))}, row)
	}
	replay := text.Line{text.Faint.Str("To see it tighten: "), text.Cmd(command("replay", ""))}
	return text.Picture{Rows: rows, Narrow: append(left, replay), Spoken: tight.Spoken}
}

// captioned returns a caption, the rows of a picture that are not blank, and its legend.
func captioned(caption string, picture text.Picture) []text.Line {
	rows := slices.DeleteFunc(picture.Rows, func(row text.Line) bool { return len(row) == 0 })
	return slices.Concat([]text.Line{{text.Faint.Str(caption)}}, rows, []text.Line{picture.Legend})
}

func columnsIn(row text.Line) (n int) {
	for _, span := range row {
		n += len(cmp.Or(span.Plain, span.Text))
	}
	return n
}

// sketch draws the rope in the middle of a pull.
func (m *match) sketch(at rope.Moment) text.Picture {
	legend := text.Line{mark("X", text.Strong), text.Faint.Str(" crossing  "), mark("A", text.Bad), text.Faint.Str(" pin")}
	return text.Picture{Rows: m.sketchSheet(at).lines(), Legend: legend, Spoken: m.spokenPins()}
}

func (m *match) sketchSheet(at rope.Moment) sheet {
	// It is larger than the grid, as a tight rope lies close to itself and to the pins.
	const widest, mostColumns = 38, 7
	columns := float64(min(widest/max(m.Width, m.Height), mostColumns))
	rows := columns / 2
	s := newSheet(m.Width*int(columns)+1, round(float64(m.Height)*rows)+1)
	scaled := func(p rope.Point) rope.Point { return rope.Point{X: p.X * columns, Y: p.Y * rows} }
	for n, strand := range at.Rope {
		for i, bead := range strand {
			s.stroke(scaled(bead), scaled(strand[(i+1)%len(strand)]), strandRole(n))
		}
	}
	for _, p := range at.Rope.Crossings() {
		s.put(round(scaled(p).X), round(scaled(p).Y), mark("X", text.Strong))
	}
	for region := range m.pins.All() {
		p := scaled(rope.Pin(m.Regions[region]))
		s.put(round(p.X), round(p.Y), mark(letter(region), text.Bad))
	}
	return s
}

func round(x float64) int { return int(math.Round(x)) }

// stroke draws a straight line: one character in each column if it is shallow,
// and otherwise one in each row.
func (s sheet) stroke(a, b rope.Point, role text.Role) {
	dx, dy := b.X-a.X, b.Y-a.Y
	if math.Abs(dx) > 1.5*math.Abs(dy) {
		for x := math.Ceil(min(a.X, b.X)); x < max(a.X, b.X); x++ {
			y := a.Y + (x-a.X)*dy/dx
			s.put(round(x), round(y), mark([...]string{"'", "-", "."}[1+round(2.4*(y-math.Round(y)))], role))
		}
		return
	}
	steep := "|"
	if math.Abs(dx) > 0.45*math.Abs(dy) && dx*dy > 0 {
		steep = `\`
	} else if math.Abs(dx) > 0.45*math.Abs(dy) {
		steep = "/"
	}
	for y := math.Ceil(min(a.Y, b.Y)); y < max(a.Y, b.Y); y++ {
		s.put(round(a.X+(y-a.Y)*dx/dy), round(y), mark(steep, role))
	}
}
