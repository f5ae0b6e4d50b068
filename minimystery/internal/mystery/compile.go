package mystery

import (
	"errors"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/mud/text"
)

// Compile parses a program. Its error is a refusal that shows the mistake.
func Compile(source string) (lang.Program, error) {
	program, err := lang.Parse(source)
	if err == nil {
		return program, nil
	}
	label := text.Bad.Str("Error:")
	syntax, ok := errors.AsType[*lang.SyntaxError](err)
	if !ok {
		return nil, text.Refuse(label, text.Strf(" %v.", err))
	}
	problem := text.Line{label, text.Str(" "), text.Quote.Str(syntax.Error())}
	return nil, text.Refusal{
		problem,
		text.Picture{
			Rows:   pointAt(syntax, 70),
			Narrow: pointAt(syntax, 31),
			Spoken: []string{"That line reads: " + excerpt(syntax, 70).text},
		},
		text.Edit{From: syntax.From, To: syntax.To, Shown: text.Doc{problem}},
	}
}

type sourceExcerpt struct {
	text  string
	caret int // the column of the mistake in text, from 0
}

// excerpt cuts about width characters round a mistake, each one column wide.
func excerpt(e *lang.SyntaxError, width int) sourceExcerpt {
	line := []rune(e.Source)
	from := max(0, min(e.Column-1-width/2, len(line)-width))
	to := min(len(line), from+width)
	c := sourceExcerpt{caret: e.Column - 1 - from}
	c.text = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case text.IsSpace(r):
			return ' '
		}
		return '?'
	}, string(line[from:to]))
	if from > 0 {
		c.text, c.caret = "..."+c.text, c.caret+3
	}
	if to < len(line) {
		c.text += "..."
	}
	return c
}

func pointAt(e *lang.SyntaxError, width int) []text.Line {
	c := excerpt(e, width)
	return []text.Line{
		{text.Str("  "), text.Quote.Str(c.text)},
		{text.Str(strings.Repeat(" ", 2+c.caret)), text.Bad.Str("^")},
	}
}

// Listing shows a program as it was typed, indented.
func Listing(source string) text.Doc {
	var doc text.Doc
	for _, line := range lang.SplitLines(source) {
		line = strings.ReplaceAll(line, "\t", "    ")
		if strings.TrimSpace(line) != "" {
			doc = append(doc, text.Line{text.Quote.Str("  " + line)})
		}
	}
	return doc
}
