package lang

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/text"
)

// longestQuote is how much of a stray word an error repeats.
const longestQuote = 20

// A SyntaxError says where a program stops making sense.
type SyntaxError struct {
	Line, Column int    // from 1; a column is a character
	From, To     int    // the characters at fault, from 0
	Source       string // the whole of that line
	Problem      string // what was expected, and perhaps what was meant
}

// Error returns the place and the problem.
func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

func (p *parser) errorAt(offset int, problem string) error {
	before := SplitLines(p.source[:offset])
	left := before[len(before)-1]
	from, length := utf8.RuneCountInString(p.source[:offset]), 1
	if offset < len(p.source) {
		length = utf8.RuneCountInString(p.wordAt(offset))
	}
	return &SyntaxError{
		From:    from,
		To:      from + length,
		Line:    len(before),
		Column:  utf8.RuneCountInString(left) + 1,
		Source:  left + SplitLines(p.source[offset:])[0],
		Problem: problem,
	}
}

// expected blames the next token, and suggests the nearest of keywords.
func (p *parser) expected(wanted string, keywords ...string) error {
	if p.at == len(p.source) {
		end := len(strings.TrimRightFunc(p.source, text.IsSpace))
		return p.errorAt(end, "expected "+wanted+", but the program ended.")
	}
	at, found := p.at, p.wordAt(p.at)
	meant := text.Nearest(found, keywords)
	if start, keyword := p.overrunKeyword(keywords); meant == "" && keyword != "" {
		at, found, meant = start, p.wordAt(start), keyword
	}
	if len(found) > longestQuote {
		found = found[:longestQuote] + "..."
	}
	problem := fmt.Sprintf("expected %s, but found %+q.", wanted, found)
	switch {
	case meant != "":
		problem += fmt.Sprintf(" Did you mean %q?", meant)
	case found == "#", found == "/":
		problem += " Programs have no comments."
	case found == ";", found == ",":
		problem += " A space is enough between instructions."
	case strings.EqualFold(found, "else"):
		problem += ` There is no "else": use a second "if".`
	case isDigit(found[0]) && len(keywords) > 0:
		problem += ` Only "set" and "if eq" take a number, as in "set 5 visit".`
	}
	return p.errorAt(at, problem)
}

// overrunKeyword finds a word such as "increment", whose first letters were
// read as a keyword because spaces are optional.
func (p *parser) overrunKeyword(keywords []string) (start int, keyword string) {
	if !isLetter(p.source[p.at]) {
		return 0, ""
	}
	for _, keyword := range keywords {
		start = p.at - len(keyword)
		if start >= 0 && strings.EqualFold(p.source[start:p.at], keyword) {
			return start, keyword
		}
	}
	return 0, ""
}

// wordAt returns the run of letters or of digits at offset, or one character.
func (p *parser) wordAt(offset int) string {
	rest := p.source[offset:]
	for _, alike := range []func(byte) bool{isLetter, isDigit} {
		end := 0
		for end < len(rest) && alike(rest[end]) {
			end++
		}
		if end > 0 {
			return rest[:end]
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	return rest[:size]
}
