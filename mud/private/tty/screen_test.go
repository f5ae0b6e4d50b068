package tty_test

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// A screen is a terminal of endless height, which knows the few controls that
// the editor may use. As on a real one, the cursor waits at the right margin.
type screen struct {
	width       int
	rows        [][]string // a wide character's second cell is empty
	row, column int
	byRune      bool // it adds up the widths of runes, as older terminals do
	sent        strings.Builder
}

var control = regexp.MustCompile(`^\x1b\[(\d*)([A-Z])`)

func (s *screen) Write(p []byte) (int, error) {
	s.sent.Write(p)
	for rest := string(p); rest != ""; {
		if match := control.FindStringSubmatch(rest); match != nil {
			n, _ := strconv.Atoi(match[1])
			s.obey(match[2], n)
			rest = rest[len(match[0]):]
			continue
		}
		cluster, _, width, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if s.byRune || cluster == "\r\n" {
			cluster = string([]rune(cluster)[0])
			width = uniseg.StringWidth(cluster)
		}
		s.put(cluster, width)
		rest = rest[len(cluster):]
	}
	return len(p), nil
}

func (s *screen) obey(command string, n int) {
	s.column = min(s.column, s.width-1)
	s.reach(s.column)
	switch command {
	case "A":
		s.row -= n
	case "C":
		s.column += n
	case "H":
		s.row, s.column = 0, 0
	case "J":
		s.rows = s.rows[:s.row+1]
		fallthrough
	case "K":
		s.rows[s.row] = s.rows[s.row][:s.column]
	default:
		panic("unknown control " + command)
	}
}

func (s *screen) put(cluster string, width int) {
	switch r := rune(cluster[0]); {
	case r == '\r':
		s.column = 0
	case r == '\n':
		s.row++
	case r == '\b':
		s.column = max(min(s.column, s.width-1)-1, 0)
	case r < ' ':
		panic("unknown control " + strconv.QuoteRune(r))
	case width == 0: // a mark on its own takes no room
	default:
		if s.column+width > s.width {
			s.row, s.column = s.row+1, 0
		}
		s.reach(s.column + width)
		copy(s.rows[s.row][s.column:], []string{cluster, ""}[:width])
		s.column += width
	}
}

func (s *screen) reach(columns int) {
	for len(s.rows) <= s.row {
		s.rows = append(s.rows, nil)
	}
	for len(s.rows[s.row]) < columns {
		s.rows[s.row] = append(s.rows[s.row], " ")
	}
}

// String shows the cursor as "|".
func (s *screen) String() string {
	s.reach(s.column)
	var lines []string
	for i, cells := range s.rows {
		line := strings.Join(cells, "")
		if i == s.row {
			line = strings.Join(cells[:s.column], "") + "|" + strings.Join(cells[s.column:], "")
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
