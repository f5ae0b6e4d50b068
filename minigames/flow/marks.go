package flow

import (
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/flow/internal/network"
	"github.com/parlor-mud/parlor/mud/text"
)

// A stroke is one way of drawing pipe, with and without Unicode.
type stroke int

const (
	dry stroke = iota
	water
	leak
)

func (s stroke) across(n int) text.Span {
	span := [...]text.Span{
		dry:   {Text: "─", Plain: "-", Role: text.Faint},
		water: {Text: "═", Plain: "~", Role: text.Cool},
		leak:  {Text: "━", Plain: "!", Role: text.Bad},
	}[s]
	span.Text, span.Plain = strings.Repeat(span.Text, n), strings.Repeat(span.Plain, n)
	return span
}

func (s stroke) down() text.Span {
	span := s.across(1)
	span.Text = [...]string{dry: "│", water: "║", leak: "┃"}[s]
	if s == dry {
		span.Plain = "|"
	}
	return span
}

// placeTile draws a junction, the source or the drain. Round brackets mean wet.
func placeTile(place byte, wet bool) text.Span { return tile(place, string(place), wet) }

// tankTile fills the space between two cells of the source or of the drain.
func tankTile(place byte, wet bool) text.Span {
	if wet {
		return tile(place, "~", wet)
	}
	return tile(place, " ", wet)
}

func tile(place byte, face string, wet bool) text.Span {
	role, plain := text.Tile, " "+face+" "
	switch {
	case wet && place == network.Drain:
		role, plain = text.TileBad, "("+face+")"
	case wet:
		role, plain = text.TileCool, "("+face+")"
	case place == network.Drain:
		role, plain = text.TileGood, "["+face+"]"
	}
	return text.Span{Text: face, Plain: plain, Spoken: face, Role: role}
}

// arrow marks a one-way pipe, pointing as one of the characters <, >, ^ and v.
func arrow(plain string) text.Span {
	heads := []rune("◄►▲▼")
	return text.Span{Text: string(heads[strings.Index("<>^v", plain)]), Plain: plain, Role: text.Near}
}

// plug draws the middle of a closed pipe.
func plug(face string) text.Span {
	return text.Span{Text: face, Plain: "#" + face + "#", Role: text.TileNear}
}

// plugAcross keeps the arrow of a one-way pipe, as a narrow board has no other
// room for it.
func plugAcross(p network.Pipe, left byte) text.Span {
	cost := strconv.Itoa(p.Cost)
	span := plug(cost)
	if p.OneWay && p.Name[0] == left {
		span.Text, span.Plain = cost+arrow(">").Text, "#"+cost+">"
	} else if p.OneWay {
		span.Text, span.Plain = arrow("<").Text+cost, "<"+cost+"#"
	}
	return span
}
