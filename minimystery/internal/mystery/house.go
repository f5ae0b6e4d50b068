package mystery

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// A facade is what a house shows of whoever lives there.
type facade struct {
	// word is written in the window, in the colour of the role.
	word string
	role text.Role
	// dead and killer put a cross or a pair of eyes there instead.
	dead, killer bool
	caption      string // under the window
}

// shortWord fits a window, in place of some meanings and marks.
func shortWord(words string) string {
	switch words {
	case wipedRoute:
		return "?"
	case pointedAt:
		return "named"
	case looksDead:
		return "dead?"
	case maybeGuarded:
		return "hit"
	case didNoHarm:
		return "quiet"
	case "murderer or thief":
		return "wiper"
	case "murderer":
		return "killer"
	case "accomplice":
		return "accomp."
	case "bodyguard":
		return "guard"
	case "tinkerer":
		return "tinker"
	case "innocent":
		return "clear"
	}
	return words
}

func (r seatRecord) facade() facade {
	f := facade{word: shortWord(r.meaning), role: r.role, dead: r.dead, killer: r.meaning == "murderer" || r.meaning == murdererKilled}
	if r.day > 0 {
		f.caption = "day " + strconv.Itoa(r.day)
	} else if f.killer {
		f.caption = f.word
	}
	if r.meaning == village.KindName('N') {
		f.word = ""
	}
	return f
}

// facades shows a village with nothing hidden.
func facades(v village.Village) []facade {
	all := make([]facade, v.Size)
	for i := range all {
		t := kindTile(v, i+1)
		f := facade{role: t.role, dead: v.Dead.Has(i + 1), killer: v.Murderers.Has(i + 1)}
		if v.Kind(i+1) != 'N' {
			f.word = shortWord(t.meaning)
		}
		if f.dead || f.killer {
			f.caption = cmp.Or(f.word, "dead")
		}
		all[i] = f
	}
	return all
}

// house draws a seat's. It hides any that was drawn there before.
func (s street) house(seat int, f facade) []text.Shape {
	door, pane, half := s.doors[seat-1], s.window(seat), s.houseWidth/2
	wall, roof, ink := s.wall, s.roof, cream
	if f.dead {
		wall, roof, ink = s.darkWall, s.darkRoof, twilight
	}
	shapes := append(make([]text.Shape, 0, 8),
		box(door.X-half, door.Y-37, door.X+half, door.Y, wall),
		figure(text.Area, door, 0, roof, -half-2, -36, -half+7, -houseHeight+3, 0, -houseHeight, half-7, -houseHeight+3, half+2, -36),
		label(offset(door, 0, -44), 13, cream, strconv.Itoa(seat)))
	glass := func(inset float64, paint string) text.Shape {
		return box(pane.X-half+inset, pane.Y-9, pane.X+half-inset, pane.Y+9, paint)
	}
	switch {
	case f.dead:
		cross := twilight
		if f.killer {
			cross = blood
		}
		shapes = append(shapes, glass(6, pitch), figure(text.Path, pane, 2.2, cross, -5, -5, 5, 5, 0, 0, 5, -5, -5, 5))
	case f.killer:
		shapes = append(append(shapes, glass(4, pitch)), eyes(pane)...)
	case f.word == "":
		shapes = append(shapes, glass(half-9, "#e8d9a0"), figure(text.Path, pane, 1.4, wall, 0, -9, 0, 9, 0, 0, -9, 0, 9, 0))
	default:
		ground, word := glass(1.5, ""), label(pane, fitted(f.word, 2*half-3, 14-min(float64(len(f.word)), 3)), "", f.word)
		ground.Role, word.Role = f.role, f.role
		shapes = append(shapes, ground, word)
	}
	if f.caption != "" {
		shapes = append(shapes, label(offset(door, 0, -7.5), fitted(f.caption, 2*half, 10), ink, f.caption))
	}
	return shapes
}

func eyes(centre text.Point) []text.Shape {
	return []text.Shape{
		figure(text.Area, centre, 0, blood, -10, -4, -2, 1, -8, 4),
		figure(text.Area, centre, 0, blood, 10, -4, 2, 1, 8, 4),
	}
}

// tag draws the player's note on the road outside a house.
func (s street) tag(seat int, note string) []text.Shape {
	word := "note"
	if _, standard := noteMark(note); standard {
		word = shortWord(strings.ToLower(note))
	}
	at, half := s.kerb(seat), s.houseWidth/2
	return []text.Shape{box(at.X-half, at.Y-6, at.X+half, at.Y+5, cream), label(offset(at, 0, -1), fitted(word, 2*half-1, 10), pitch, word)}
}

// doorbell is a clear shape over a house, to be tapped.
func (s street) doorbell(seat int, meaning string) text.Shape {
	door, half := s.doors[seat-1], s.houseWidth/2+2.5
	bell := box(door.X-half, door.Y-houseHeight-1, door.X+half, door.Y+roadWidth-1, "")
	bell.Text = strings.TrimSuffix("Seat "+strconv.Itoa(seat)+", "+meaning, ", ")
	return bell
}

// robot draws a mini that stands at a point.
func robot(at text.Point) []text.Shape {
	return []text.Shape{
		figure(text.Path, at, 1.2, frost, 0, -10, 0, -14),
		disc(offset(at, 0, -15), 1.8, blood),
		figure(text.Path, at, 4.5, "#2c7f84", -7, 4, 7, 4),
		figure(text.Path, at, 12, teal, -2.5, -4, 2.5, -4),
		figure(text.Path, at, 5, pitch, -3, -4.5, 3.5, -4.5),
		disc(offset(at, -2, -4.5), 1.3, "#fff3b0"),
		disc(offset(at, 2.8, -4.5), 1.3, "#fff3b0"),
	}
}

// prowler draws a murderer who is out at a point.
func prowler(at text.Point) []text.Shape {
	return append([]text.Shape{disc(offset(at, 0, -4), 13, blood), disc(offset(at, 0, -4), 12, "#000000")}, eyes(offset(at, 0, -5))...)
}
