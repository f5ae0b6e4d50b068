package grid

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	tileWidth = 3
	margin    = 2
)

// A look is how a mark appears on the board and in a share.
type look struct {
	name        string
	tile, ink   text.Role
	left, right string // round a character in plain text
	square      string // a share's stand-in for the character
	plainSquare string
}

func (m Mark) look() look {
	switch m {
	case Absent:
		return look{"absent", text.TileFaint, text.Faint, " ", " ", "⬛", " . "}
	case Elsewhere:
		return look{"elsewhere", text.TileNear, text.Near, "(", ")", "🟨", "(~)"}
	case InPlace:
		return look{"in place", text.TileGood, text.Good, "[", "]", "🟩", "[#]"}
	default:
		return look{"not tried", text.Tile, text.Normal, " ", " ", "", ""}
	}
}

// tiles has each character under each mark. A board has some sixty, and making them was half of a move's work.
var tiles = sync.OnceValue(func() *[InPlace + 1][utf8.RuneSelf]text.Span {
	all := new([InPlace + 1][utf8.RuneSelf]text.Span)
	for m := range all {
		for c := range all[m] {
			l, s := Mark(m).look(), string(unicode.ToUpper(rune(c)))
			all[m][c] = text.Span{Text: s, Role: l.tile, Plain: l.left + s + l.right}
		}
	}
	return all
})

func tile(c byte, m Mark) text.Span { return tiles()[m][c] }

// Show returns the view of the grid, which is the same from every seat.
func (g *Grid) Show() game.View {
	made := len(g.Rows)
	v := game.View{
		Goal:    text.Line{text.Str(g.Style.Goal)},
		Board:   text.Doc{g.picture()},
		Next:    text.Line{text.Str("Type "), text.Usage(g.Style.Command+" "+Verb, g.Style.Args), text.Str(".")},
		Outcome: g.outcome(),
		Score:   made,
		Summary: "after " + text.Count(made, "guess"),
	}
	switch v.Outcome {
	case game.Won:
		v.Summary = "in " + text.Count(made, "guess")
		praise := [Tries]string{"First time!", "Uncanny!", "Beautifully done.", "Nicely done.", "Got it.", "Just in time!"}
		v.Status = text.Line{text.Good.Str(praise[made-1])}
	case game.Lost:
		v.Status = text.Linef("That was the last guess.")
	default:
		v.Status = text.Linef("%s left.", text.Count(Tries-made, "guess"))
	}
	return v
}

// End implements [game.Ender].
func (g *Grid) End(context.Context, int) (share, reveal text.Doc, err error) {
	return g.share(), text.Doc{text.Line{text.Str("Answer: "), text.Strong.Str(strings.ToUpper(g.Answer))}}, nil
}

// Sample returns a picture of one marked guess, for a game's rules.
func Sample(answer, guess string) text.Picture {
	row := Row{guess, mark(answer, guess)}
	return text.Picture{Rows: []text.Line{indent(margin, row.tiles())}, Spoken: []string{row.spoken()}}
}

func (g *Grid) picture() text.Picture {
	width := tileWidth * max(len(g.Answer), len(g.Style.Keys[0]))
	pic := text.Picture{Rows: make([]text.Line, 1, Tries+len(g.Style.Keys)+3), Legend: legend(g.Style.Keys[0][0]), Tiles: g.squares()}
	centre := func(cells text.Line) {
		pic.Rows = append(pic.Rows, indent(margin+(width-tileWidth*len(cells))/2, cells))
	}
	for i, row := range g.Rows {
		centre(pic.Tiles[i])
		pic.Spoken = append(pic.Spoken, "Guess "+strconv.Itoa(i+1)+", "+row.spoken())
	}
	if len(g.Rows) == 0 {
		pic.Spoken = []string{"No guesses yet."}
	}
	if g.outcome() == game.Playing {
		blank := make(text.Line, len(g.Answer))
		for i := range blank {
			blank[i] = text.Faint.Str(" _ ")
		}
		for range Tries - len(g.Rows) {
			centre(blank)
		}
		pic.Rows = append(pic.Rows, nil)
		known := g.known()
		for _, keys := range g.Style.Keys {
			centre(keyRow(keys, &known))
		}
		if len(g.Rows) > 0 {
			pic.Spoken = append(pic.Spoken, g.spokenKeys(&known)...)
		}
	}
	pic.Rows = append(pic.Rows, nil)
	return pic
}

func indent(n int, cells text.Line) text.Line {
	return slices.Concat(text.Line{text.Str(strings.Repeat(" ", n))}, cells)
}

func (r Row) tiles() text.Line {
	line := make(text.Line, len(r.Marks))
	for i, m := range r.Marks {
		line[i] = tile(r.Guess[i], m)
	}
	return line
}

// keyRow rubs out an absent key, which in plain text would look untried.
func keyRow(keys string, known *keyboard) text.Line {
	line := make(text.Line, len(keys))
	for i := range line {
		line[i] = tile(keys[i], known[keys[i]])
		if known[keys[i]] == Absent {
			line[i].Plain = " . "
		}
	}
	return line
}

// legend shows the marks on a letter, or on a digit if the keys are digits.
func legend(firstKey byte) text.Line {
	c := min(firstKey, 'a')
	return text.Line{
		tile(c, InPlace), text.Faint.Str(" in place  "),
		tile(c, Elsewhere), text.Faint.Str(" elsewhere  "),
		tile(c, Absent), text.Faint.Str(" absent"),
	}
}

func (g *Grid) share() text.Doc {
	var doc text.Doc
	for _, row := range g.Rows {
		line := make(text.Line, len(row.Marks))
		for i, m := range row.Marks {
			l, pause := m.look(), ", "
			if i == len(line)-1 {
				pause = "."
			}
			line[i] = text.Span{Text: l.square, Role: l.ink, Plain: l.plainSquare, Spoken: l.name + pause}
		}
		doc = append(doc, line)
	}
	return doc
}
