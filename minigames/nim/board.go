package nim

import (
	"fmt"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) board() text.Picture {
	var pic text.Picture
	taken := m.outlined()
	for row := range m.now.Rows {
		pic.Rows = append(pic.Rows,
			text.Line{text.Title.Str(" " + rowName(row)), text.Faint.Str("  " + caption(m.now, row))},
			drawRow(m.now, row, taken))
		pic.Spoken = append(pic.Spoken, speakRow(m.now, row))
	}
	if taken.Count > 0 {
		pic.Legend = text.Line{text.Str("    "), outline(), text.Faint.Str(" just taken")}
		pic.Spoken = append(pic.Spoken, "Just taken: "+describe(m.now, taken)+".")
	}
	return pic
}

// outlined returns the opponent's last move or, in a duel, anyone's.
func (m *match) outlined() rules.Take {
	if n := len(m.takes); n > 0 && (m.duel || n%2 == 0) {
		return m.takes[n-1]
	}
	return rules.Take{}
}

func outline() text.Span { return text.Bad.Str("( )") }

func caption(p rules.Position, row int) string {
	switch left, kind := p.Left(row), p.Rows[row].Kind; {
	case left == 0:
		return "empty"
	case kind == rules.Pins:
		return text.Count(left, "pin") + ", take one or a pair"
	case kind == rules.Capped:
		return fmt.Sprintf("%s, take up to %d", text.Count(left, "coin"), rules.Cap)
	default:
		return text.Count(left, "coin")
	}
}

func drawRow(p rules.Position, row int, taken rules.Take) text.Line {
	kind := p.Rows[row].Kind
	line := text.Line{text.Str("   ")}
	for i := range p.Rows[row].Size {
		gap, cell := text.Str(" "), text.Faint.Str(" · ")
		switch {
		case taken.Covers(row, i):
			cell = outline()
		case !p.Has(row, i):
		case kind == rules.Pins:
			number := strconv.Itoa(i + 1)
			cell = text.Span{Text: number, Plain: "[" + number + "]", Role: text.TileCool}
			if p.Has(row, i-1) {
				gap = text.Cool.Str("─")
			}
		default:
			cell = text.Span{Text: "●", Plain: "(O)", Role: text.TileNear}
		}
		line = append(line, gap, cell)
	}
	return line
}

func speakRow(p rules.Position, row int) string {
	if p.Rows[row].Kind != rules.Pins || p.Left(row) == 0 {
		return fmt.Sprintf("Row %s: %s.", rowName(row), caption(p, row))
	}
	var runs []string
	pin := 0
	for _, run := range p.Runs(row) {
		for !p.Has(row, pin) {
			pin++
		}
		if run == 1 {
			runs = append(runs, fmt.Sprintf("%d alone", pin+1))
		} else {
			runs = append(runs, fmt.Sprintf("%d to %d", pin+1, pin+run))
		}
		pin += run
	}
	return fmt.Sprintf("Row %s: %s. Standing: %s.", rowName(row), caption(p, row), text.List(runs, "and"))
}
