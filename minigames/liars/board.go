package liars

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// board draws every seat's dice, the viewer's face up, and its latest bid.
func (m *match) board(viewer int) (pic text.Picture) {
	var own, others []string
	for seat, p := range m.players {
		row := nameCell(m.players, seat)
		for _, die := range p.dice {
			if seat == viewer {
				row = append(row, tile(die, text.Tile))
			} else {
				row = append(row, text.Span{Text: "?", Plain: "[?]", Role: text.TileFaint})
			}
		}
		if len(p.dice) == 0 { // a tile keeps the row its height
			row = append(row, text.Span{Text: "×", Plain: " x ", Role: text.TileFaint})
		}
		row = append(row, text.Faint.Str(strings.Repeat(" . ", m.diceEach-max(len(p.dice), 1))))
		row = append(row, m.bidCell(seat)...)
		pic.Rows = append(pic.Rows, row)
		if seat == viewer && len(p.dice) > 0 {
			own = []string{"You have " + listDice(p.dice) + "."}
		} else if len(p.dice) > 0 {
			others = append(others, p.name+" has "+countDice(len(p.dice)))
		}
	}
	pic.Spoken = append(own, text.List(others, "and")+".")
	if m.bid != (bid{}) {
		pic.Spoken = append(pic.Spoken, fmt.Sprintf("The bid is %v.", m.bid))
	}
	return pic
}

// bidCell has one width whatever it holds, so that the board keeps its size.
func (m *match) bidCell(seat int) text.Line {
	const width = len(" 30x6")
	b := m.players[seat].bid
	if b == (bid{}) || m.over() {
		return text.Line{text.Str(strings.Repeat(" ", width))}
	}
	cell := b.short()
	cell.Role = text.Faint
	if seat == m.bidder {
		cell.Role = text.Strong
	}
	return text.Line{text.Str(strings.Repeat(" ", width-len(cell.Plain))), cell}
}

// picture draws the lifted cups. Dice that count keep their brackets.
func (s *showdown) picture() (pic text.Picture) {
	for seat, p := range s.players {
		if len(p.dice) == 0 {
			continue
		}
		row := nameCell(s.players, seat)
		for _, die := range p.dice {
			if s.counts(die, s.bid.Face) {
				row = append(row, tile(die, text.TileGood))
			} else {
				row = append(row, text.Span{Text: strconv.Itoa(die), Plain: fmt.Sprintf(" %d ", die), Role: text.TileFaint})
			}
		}
		pic.Rows = append(pic.Rows, row)
		pic.Spoken = append(pic.Spoken, p.name+" had "+listDice(p.dice)+".")
	}
	return pic
}

func nameCell(players []player, seat int) text.Line {
	width := 0
	for _, p := range players {
		width = max(width, len(p.name))
	}
	role := text.Name
	if len(players[seat].dice) == 0 {
		role = text.Faint
	}
	return text.Line{role.Strf(" %-*s ", width, players[seat].name)}
}

func tile(die int, role text.Role) text.Span {
	return text.Span{Text: strconv.Itoa(die), Plain: fmt.Sprintf("[%d]", die), Role: role}
}

func listDice(dice []int) string {
	words := make([]string, len(dice))
	for i, die := range dice {
		words[i] = strconv.Itoa(die)
	}
	return text.List(words, "and")
}
