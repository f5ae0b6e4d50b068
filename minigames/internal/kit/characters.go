package kit

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	screenWidth = 40
	litMark     = "*"
)

func width(s string) int {
	if isASCII(s) { // as most is, and it has been cleaned
		return len(s)
	}
	return uniseg.StringWidth(s)
}

// clip returns as much of s as may be drawn in so many columns.
func clip(s string, columns int) string {
	s = strings.TrimSpace(text.Clean(s))
	if isASCII(s) {
		return s[:min(len(s), columns)]
	}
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
// since every span costs bytes on every move. It does so in place.
func joined(spans text.Line) (line text.Line) {
	line = spans[:0]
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
