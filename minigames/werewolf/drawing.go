package werewolf

import (
	"cmp"

	"github.com/parlor-mud/parlor/mud/text"
)

// A player's plate on the drawing, whose unit is about a pixel of a phone.
const (
	platesAcross            = 3
	plateWidth, plateHeight = 114, 33
	typeSize                = 12.5
	lettersAcross           = 14 // at that size
)

// drawing lays the board out as a plate for each player, since twelve rows are too many for a phone.
func (k knowledge) drawing(viewer int, picture text.Picture) text.Drawing {
	rows := (len(k.Players) + platesAcross - 1) / platesAcross
	d := text.Drawing{Picture: picture, Width: platesAcross * plateWidth, Height: float64(rows * plateHeight)}
	for seat, p := range k.Players {
		left, top := float64(seat%platesAcross*plateWidth)+1.5, float64(seat/platesAcross*plateHeight)+1.5
		right, bottom := left+plateWidth-3, top+plateHeight-3
		label := func(y float64, s text.Span) text.Shape {
			size := typeSize * min(1, lettersAcross/float64(len(s.Text)))
			at := []text.Point{{X: (left + right) / 2, Y: top + y}}
			return text.Shape{Kind: text.Label, Points: at, Size: size, Role: s.Role, Text: s.Text}
		}
		name := text.Name.Str(p.Name)
		if p.Fate != "" {
			name.Role = text.Faint
		}
		corners := []text.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
		d.Shapes = append(d.Shapes,
			text.Shape{Kind: text.Area, Points: corners, Role: name.Role, Edged: seat == viewer}, label(8.5, name), label(22, k.caption(seat)))
	}
	return d
}

// caption is what matters most of a player: their fate or standing, and their role if it is known.
func (k knowledge) caption(seat int) text.Span {
	p := k.Players[seat]
	standing := cmp.Or(string(p.Fate), k.standing(seat))
	switch {
	case p.Role == "" && standing != "":
		return text.Near.Str(standing)
	case standing == "":
		return p.Role.color().Str(string(cmp.Or(p.Role, "?")))
	}
	return p.Role.color().Str(string(p.Role) + ", " + standing)
}
