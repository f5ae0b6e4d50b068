package textfile

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

var (
	setsSecret = regexp.MustCompile(`(?m)^[^#\n]*secret["']?\s*=`)
	// The parser names only the first byte of a character, so it calls a curly quote U+00E2 'â'.
	namedByte = regexp.MustCompile(`U\+00[0-9A-F]{2}( '.')?`)
)

// explainSyntax rewords the parser's message about a fault at an offset in content.
// The values before the offset called understood are sound.
func explainSyntax(content string, understood, fault int, message string) string {
	switch {
	case backslashesSpoil(content, fault):
		return `a backslash in "double quotes" starts an escape; put a path in 'single quotes'`
	case setsSecret.MatchString(content[understood:fault]): // the parser would quote from the value
		message = "bad syntax at or after the secret"
	case strings.HasPrefix(message, "expected keyword"): // it takes north for a misspelt nan
		message = "text must be in quotes"
	}
	found, _ := utf8.DecodeRuneInString(content[fault:])
	return namedByte.ReplaceAllLiteralString(message, strconv.QuoteRune(found)) + ` (a line looks like: key = "value")`
}

// backslashesSpoil reports whether the line with a fault would do without its backslashes.
func backslashesSpoil(content string, fault int) bool {
	start := strings.LastIndexByte(content[:fault], '\n') + 1
	line, _, _ := strings.Cut(content[start:], "\n")
	if !strings.Contains(line, `\`) {
		return false
	}
	end := start + len(line)
	var parser unstable.Parser
	parser.Reset([]byte(content[:start] + strings.ReplaceAll(line, `\`, "/") + content[end:]))
	for parser.NextExpression() {
	}
	next, failed := errors.AsType[*unstable.ParserError](parser.Error())
	return !failed || int(parser.Range(next.Highlight).Offset) > end
}
