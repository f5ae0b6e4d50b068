package kit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// A sheet is a grid laid out in characters.
type sheet struct {
	Grid
	inner          int  // columns for a cell's text
	margin         int  // columns for a row's name
	tight          bool // a cell has only its left mark
	numbers, moves bool
}

func (g Grid) picture() text.Picture {
	s := sheet{Grid: g, inner: 1, numbers: g.showsNumbers(), moves: g.showsMoves()}
	for _, c := range g.Cells {
		s.inner = max(s.inner, width(c.Text))
	}
	if s.numbers {
		s.inner = max(s.inner, len(g.NameOf(len(g.Cells)-1)))
	}
	s.margin = max(len(s.rowLabel(0)), len(s.rowLabel(g.rows()-1)))
	pic := text.Picture{Rows: s.band(0, g.columns()), Legend: g.legend(), Spoken: g.spoken()}
	if s.across() < g.columns() {
		pic.Narrow = s.narrow()
	}
	return pic
}

func (s sheet) pitch() int {
	if s.tight {
		return s.inner + 1
	}
	return s.inner + 2
}

// indent is the room before the first cell.
func (s sheet) indent() int {
	if s.tight {
		return s.margin
	}
	return s.margin + 1
}

// across returns how many cells fit on a narrow screen.
func (s sheet) across() int { return (screenWidth - s.indent()) / s.pitch() }

// narrow packs the cells closer or, failing that, draws a few columns at a time.
func (s sheet) narrow() (rows []text.Line) {
	packed := s
	packed.tight = true
	if packed.across() >= s.columns() {
		return append(packed.band(0, s.columns()), s.litTiles()...)
	}
	for x := 0; x < s.columns(); x += s.across() {
		if x > 0 {
			rows = append(rows, nil)
		}
		rows = append(rows, s.band(x, min(x+s.across(), s.columns()))...)
	}
	return rows
}

// litTiles names the lit cells whose one mark is taken by their colour.
func (s sheet) litTiles() (rows []text.Line) {
	for i, c := range s.Cells {
		if c.Lit && c.isTile() && c.Color.Known() {
			rows = append(rows, text.Line{text.Faint.Str(litMark + " " + s.place(i))})
		}
	}
	return rows
}

// band draws the columns from first up to end.
func (s sheet) band(first, end int) (rows []text.Line) {
	if s.Naming == byColumn {
		rows = s.heading(first, end)
	}
	for y := range s.rows() {
		name := s.rowLabel(y)
		line := append(make(text.Line, 0, 1+end-first), text.Faint.Str(spaces(s.margin-len(name))+name+spaces(s.indent()-s.margin)))
		for x := first; x < min(end, len(s.row(y))); x++ {
			line = append(line, s.cell(y*s.columns()+x))
		}
		rows = append(rows, joined(line))
	}
	if s.Naming == bySquare {
		rows = append(rows, s.heading(first, end)...)
	}
	return rows
}

// rowLabel names a row, or gives its first number where cells do not show theirs.
func (s sheet) rowLabel(y int) string {
	switch {
	case s.Naming == bySquare:
		return s.rowName(y)
	case s.Naming == byNumber && !s.numbers:
		return strconv.Itoa(y*s.columns()+1) + ":"
	}
	return ""
}

// heading names the columns. Numbers that would touch have their tens above them.
func (s sheet) heading(first, end int) (rows []text.Line) {
	tens, units := spaces(s.indent()), spaces(s.indent())
	for x := first; x < end; x++ {
		name, above := s.columnName(x), ""
		if len(name) >= s.pitch() {
			above, name = name[:1], name[1:]
		}
		tens += s.marked(" ", above, " ")
		units += s.marked(" ", name, " ")
	}
	if strings.TrimSpace(tens) != "" {
		rows = append(rows, joined(text.Line{text.Faint.Str(tens)}))
	}
	return append(rows, joined(text.Line{text.Faint.Str(units)}))
}

func (s sheet) marked(left, middle, right string) string {
	switch {
	case width(middle) > s.inner: // a column's number
		return centred(middle, s.pitch())
	case !s.tight:
		return left + centred(middle, s.inner) + right
	}
	return left + centred(middle, s.inner)
}

func (s sheet) cell(i int) text.Span {
	c := s.Cells[i]
	l := c.Color.look()
	left, right := " ", " "
	if c.isTile() {
		left, right = l.left, l.right
	}
	if c.Lit {
		right = litMark
		if left == " " {
			left = litMark
		}
	}
	switch {
	case c.isTile():
		return tile(l.tile, c.Text, s.marked(left, c.Text, right))
	case c.isPiece():
		return cmp.Or(l.ink, text.Strong).Str(s.marked(left, c.Text, right))
	case s.numbers:
		return text.Faint.Str(s.marked(left, s.NameOf(i), right))
	case s.moves && c.isLegal():
		return text.Code.Str(s.marked(left, "+", right))
	}
	return text.Faint.Str(s.marked(left, ".", right))
}

// tile has no Plain unless it is ASCII, since every terminal would show that instead.
func tile(role text.Role, bare, marked string) text.Span {
	if !isASCII(marked) {
		return role.Str(marked)
	}
	return text.Span{Text: bare, Role: role, Plain: marked}
}

// legend explains the author's keys, and then any other colour that is in use.
func (g Grid) legend() (line text.Line) {
	keys := slices.Clone(g.Legend)
	for _, c := range g.Cells {
		name := c.Color.look().name
		if c.isTile() && name != "" && !slices.ContainsFunc(keys, func(k Key) bool { return k.Color == c.Color }) {
			keys = append(keys, Key{c.Color, name})
		}
	}
	for _, key := range keys {
		l := key.Color.look()
		line = append(line, tile(l.tile, " ", l.left+" "+l.right), text.Faint.Str(" "+text.Clean(key.Means)+"  "))
	}
	return joined(line)
}
