package kit

import (
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	screenWidth = 40
	litMark     = "*"
)

// width estimates the columns that s takes on a terminal.
func width(s string) (columns int) {
	for _, r := range s {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case r >= 0x1f300, r >= 0x2e80 && r <= 0xd7a3, r >= 0xff01 && r <= 0xff60:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// clip returns as much of s as may be drawn in so many columns.
func clip(s string, columns int) string {
	s = strings.TrimSpace(text.Clean(s))
	used := 0
	for i, r := range s {
		used += width(string(r))
		if used > columns {
			return s[:i]
		}
	}
	return s
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func centred(s string, columns int) string {
	spare := columns - width(s)
	return spaces(spare/2) + s + spaces(spare-spare/2)
}

func isASCII(s string) bool { return !strings.ContainsFunc(s, func(r rune) bool { return r > '~' }) }

// joined merges the neighbours that look alike and drops the spaces at the end,
// since every span costs bytes on every move.
func joined(spans text.Line) (line text.Line) {
	simple := func(s text.Span) bool { return !s.Role.IsTile() && s.Plain == "" && s.Command == "" }
	for _, span := range spans {
		last := len(line) - 1
		switch {
		case span == text.Span{Role: span.Role}:
		case last >= 0 && simple(span) && simple(line[last]) && (span.Role == line[last].Role || strings.TrimSpace(span.Text) == ""):
			line[last].Text += span.Text
		default:
			line = append(line, span)
		}
	}
	if last := len(line) - 1; last >= 0 && simple(line[last]) {
		line[last].Text = strings.TrimRight(line[last].Text, " ")
	}
	return line
}
