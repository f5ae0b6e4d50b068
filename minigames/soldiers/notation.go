package soldiers

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

var tokenPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[a-z][0-9]+|[a-z]+|[^\s,]`) })

// tokens splits arguments into cells, words and single marks.
func tokens(args string) []string { return tokenPattern().FindAllString(strings.ToLower(args), -1) }

func isLink(token string) bool { return token == "-" || token == "to" }

func parseCell(f field.Field, token string) (field.Cell, error) {
	c, ok := field.ParseCell(token)
	if !ok || c.Column() >= f.Width || c.Row() >= f.Height {
		return 0, text.Refusef("Name each cell by its letter and number, from a1 to %s.", field.At(f.Width-1, f.Height-1))
	}
	return c, nil
}

// parseCamp reads cells and blocks behind the line: "c3 a1-e2". A block skips rocks.
func parseCamp(f field.Field, verb, args string) (field.Set, error) {
	var cells field.Set
	rest := tokens(args)
	if len(rest) == 0 {
		return cells, text.Refuse(text.Str("Which cells? Name some, such as c1 c2, or a block, such as b1-d2: "),
			text.Usage("soldiers "+verb, "CELLS"))
	}
	for len(rest) > 0 {
		first, last := rest[0], rest[0]
		rest = rest[1:]
		if len(rest) >= 2 && isLink(rest[0]) {
			last, rest = rest[1], rest[2:]
		}
		block, err := parseBlock(f, first, last)
		if err != nil {
			return cells, err
		}
		cells = cells.Union(block)
	}
	return cells, nil
}

func parseBlock(f field.Field, first, last string) (block field.Set, err error) {
	var corners [2]field.Cell
	for i, name := range []string{first, last} {
		corners[i], err = parseCell(f, name)
		if err != nil {
			return block, err
		}
		if corners[i].Row() >= f.Line {
			return block, text.Refusef("%s is past the line. Your army starts in rows 1 to %d.", corners[i], f.Line)
		}
	}
	between := func(n, a, b int) bool { return min(a, b) <= n && n <= max(a, b) }
	a, b := corners[0], corners[1]
	for c := range f.Camp.All() {
		if between(c.Column(), a.Column(), b.Column()) && between(c.Row(), a.Row(), b.Row()) {
			block = block.With(c)
		}
	}
	if block.Len() == 0 {
		return block, text.Refusef("%s", noGround(f, a))
	}
	return block, nil
}

func noGround(f field.Field, c field.Cell) string {
	if f.Rocks.Has(c) {
		return c.String() + " is a rock."
	}
	return c.String() + " is off the field."
}

// runs names a set's cells from the top row down, joining the ends of each
// stretch of three or more with link.
func runs(cells field.Set, link string) []string {
	var names []string
	starts := slices.DeleteFunc(slices.Collect(cells.All()), func(c field.Cell) bool { return cells.Has(c + field.Left) })
	slices.SortStableFunc(starts, func(a, b field.Cell) int { return b.Row() - a.Row() })
	for _, first := range starts {
		last := first
		for cells.Has(last + field.Right) {
			last += field.Right
		}
		switch last - first {
		case 0:
			names = append(names, first.String())
		case 1:
			names = append(names, first.String(), last.String())
		default:
			names = append(names, first.String()+link+last.String())
		}
	}
	return names
}

// typeCells writes cells as a player would type them.
func typeCells(cells field.Set) string { return strings.Join(runs(cells, "-"), " ") }

// sayCells writes cells for a sentence.
func sayCells(cells field.Set) string { return text.List(runs(cells, " to "), "and") }
