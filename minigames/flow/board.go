package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/mud/text"
)

// A pipe across the board is its three middle columns and an arm on each side.
// The narrow board has no arms.
const (
	tileWidth = 3
	wideArm   = 2
)

// A scene is everything that one picture of the board shows.
type scene struct {
	network.Network
	closed  network.Set
	leak    network.Set // the way that water took to the drain
	wet     network.Places
	placing bool // the valve is shut, and pipes can be clicked
}

func (m *match) scene(wet network.Places, placing bool) scene {
	return scene{Network: m.Network, closed: m.closed, wet: wet, placing: placing}
}

func (s scene) picture(spoken []string) text.Picture {
	return text.Picture{Rows: s.rows(wideArm), Narrow: s.rows(0), Legend: s.legend(), Spoken: spoken}
}

// rows draws the board, with a blank row above and below.
func (s scene) rows(arm int) []text.Line {
	width := 0
	for _, marks := range s.Map {
		width = max(width, len(marks))
	}
	rows := []text.Line{nil}
	for r := range s.Map {
		// The places, then the three rows of pipe below them.
		band := []row{newRow(5 * width), newRow(2 * width), newRow(2 * width), newRow(2 * width)}
		for c := range width {
			here, x := network.Cell{Row: r, Column: c}, arm+c*(2*tileWidth+2*arm)
			place := s.At(here)
			if place == network.Gap {
				continue
			}
			band[0].put(x, tileWidth, placeTile(place, s.wet.Has(place)))
			if right := s.At(network.Cell{Row: r, Column: c + 1}); s.Find(place, right) >= 0 {
				band[0].put(x+tileWidth, tileWidth+2*arm, s.pipeAcross(place, right, arm)...)
			}
			s.drawDown(band[1:], x, place, s.At(network.Cell{Row: r + 1, Column: c}))
		}
		if r == len(s.Map)-1 {
			band = band[:2]
		}
		for _, drawn := range band {
			rows = append(rows, drawn.line)
		}
	}
	return rows
}

// A row is a line of the board, drawn from left to right.
type row struct {
	line  text.Line
	width int
}

func newRow(spans int) row { return row{line: make(text.Line, 0, spans)} }

func (r *row) put(x, width int, spans ...text.Span) {
	if x > r.width {
		r.line = append(r.line, text.Str(strings.Repeat(" ", x-r.width)))
	}
	r.line, r.width = append(r.line, spans...), x+width
}

func (s scene) pipeAcross(left, right byte, arm int) text.Line {
	i := s.Find(left, right)
	if s.closed.Has(i) {
		line := text.Line{plugAcross(s.Pipes[i], left)}
		if arm > 0 {
			line = text.Line{s.stroke(i, left).across(arm), line[0], s.stroke(i, right).across(arm)}
		}
		return s.clickable(i, line)
	}
	pen := s.stroke(i, left)
	line := text.Line{pen.across(arm + 1), s.price(i), pen.across(arm + 1)}
	if p := s.Pipes[i]; p.OneWay && p.Name[0] == left {
		line = text.Line{line[0], line[1], arrow(">"), pen.across(arm)}
	} else if p.OneWay {
		line = text.Line{pen.across(arm), arrow("<"), line[1], line[2]}
	}
	return s.clickable(i, slices.DeleteFunc(line, func(span text.Span) bool { return span.Text == "" }))
}

func (s scene) drawDown(rows []row, x int, top, bottom byte) {
	if top == bottom {
		for r := range rows {
			rows[r].put(x, tileWidth, tankTile(top, s.wet.Has(top)))
		}
		return
	}
	i := s.Find(top, bottom)
	if i < 0 {
		return
	}
	parts := text.Line{s.stroke(i, top).down(), s.price(i), s.stroke(i, bottom).down()}
	if p := s.Pipes[i]; p.OneWay && p.Name[0] == top {
		parts[2] = arrow("v")
	} else if p.OneWay {
		parts[0] = arrow("^")
	}
	if s.closed.Has(i) {
		parts[1] = plug(parts[1].Text)
	}
	for r, part := range s.clickable(i, parts) {
		if part.Role.IsTile() {
			rows[r].put(x, tileWidth, part)
		} else {
			rows[r].put(x+1, 1, part)
		}
	}
}

// stroke says how to draw the half of a pipe that is next to a place.
func (s scene) stroke(i int, place byte) stroke {
	p := s.Pipes[i]
	_, enters := p.Exit(place)
	switch {
	case s.placing:
		return dry
	case s.leak.Has(i):
		return leak
	case s.closed.Has(i) && s.wet.Has(place) && enters:
		return water
	case !s.closed.Has(i) && s.wet.Has(p.Name[0]) && s.wet.Has(p.Name[1]):
		return water
	}
	return dry
}

func (s scene) price(i int) text.Span { return text.Strong.Str(strconv.Itoa(s.Pipes[i].Cost)) }

// clickable makes every part of a pipe close it, or open it again.
func (s scene) clickable(i int, parts text.Line) text.Line {
	if !s.placing {
		return parts
	}
	click := s.click(i)
	for n := range parts {
		parts[n].Command = click
	}
	return parts
}

func (s scene) click(i int) string {
	if s.closed.Has(i) {
		return command(verbOpen, s.Pipes[i].Name)
	}
	return command(verbClose, s.Pipes[i].Name)
}

// legend explains the marks that matter now, in no more than 40 columns.
func (s scene) legend() text.Line {
	var line text.Line
	add := func(mark text.Span, meaning string) {
		if len(line) > 0 {
			line = append(line, text.Str("  "))
		}
		line = append(line, mark, text.Faint.Str(" "+meaning))
	}
	if s.placing && s.closed == 0 {
		add(placeTile(network.Source, true), "source")
		add(placeTile(network.Drain, false), "drain")
	}
	if s.placing {
		add(text.Strong.Str("n"), "cost")
	} else {
		add(water.across(2), "water")
	}
	if s.closed != 0 {
		add(plug("n"), "closed")
	}
	if slices.ContainsFunc(s.Pipes, func(p network.Pipe) bool { return p.OneWay }) {
		add(arrow(">"), "one-way")
	}
	if s.leak != 0 {
		add(leak.across(2), "leak")
	}
	return line
}
