package mystery

import (
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/mud/text"
)

// slight is the least part of a day that is worth a mention.
const slight = 0.05

// Skill implements [game.Judge].
func (m *match) Skill(ctx context.Context) (int, error) {
	verdict, err := detective.Judge(ctx, m.rules, m.days(), m.truth.Ending)
	return verdict.Skill, err
}

// review sets each day's move beside the detective's, and tells its worth from what came of it.
func (m *match) review(ctx context.Context) (text.Doc, error) {
	if len(m.entries) == 0 {
		return nil, m.refuse("There is nothing to review: no mini was sent.")
	}
	verdict, err := detective.Judge(ctx, m.rules, m.days(), m.truth.Ending)
	if err != nil {
		return nil, err
	}
	doc := text.Doc{text.Line{text.Str("Out of 99, your skill was "), grade(verdict.Skill), text.Str(" and your luck "), grade(verdict.Luck), text.Str(".")}}
	doc = append(doc, text.Line{text.Faint.Str("Each move is set beside that of a detective who knew only what you knew. " +
		"Its moves are worth 99, and even luck is 50.")})
	for i, day := range verdict.Days {
		e := &m.entries[i]
		row := func(label string, spans ...text.Span) []text.Line { return []text.Line{{text.Faint.Str(label)}, spans} }
		doc = append(doc, text.Line{text.Title.Strf("Day %d", i+1), text.Str(": " + countOf(day.Suspects))}, text.Table{
			row("You", text.Str(m.brief(e))),
			row("Detective", text.Str(day.Best.String())),
			row("Worth", grade(day.Skill), text.Str(" ("+worthOf(day)+")")),
			row("Chances", text.Strf("%.0f%% to kill, %.0f%% to be wiped", 100*day.Hit, 100*day.Wiped)),
			row("Then", m.daySummary(e)...),
			row("Luck", fortuneOf(day)),
		})
	}
	doc = append(doc, text.Line{})
	if verdict.Sampled {
		doc = append(doc, text.Line{text.Faint.Str(sampledNotice)})
	}
	return append(doc, labelled("Skill:", grade(verdict.Skill)), labelled("Luck:", grade(verdict.Luck))), nil
}

func grade(n int) text.Span {
	switch {
	case n >= 67:
		return text.Good.Strf("%d", n)
	case n >= 33:
		return text.Near.Strf("%d", n)
	}
	return text.Bad.Strf("%d", n)
}

func worthOf(day detective.Rating) string {
	const nearTheTop = 97
	switch {
	case day.Cost >= slight:
		return fmt.Sprintf("%.1f days slower", max(day.Cost, 0.1))
	case day.Skill < nearTheTop:
		return "a little slower"
	}
	return "as good"
}

func fortuneOf(day detective.Rating) text.Span {
	switch {
	case day.Swing >= slight:
		return text.Good.Strf("saved %.1f days", max(day.Swing, 0.1))
	case day.Swing <= -slight:
		return text.Bad.Strf("cost %.1f days", max(-day.Swing, 0.1))
	}
	return text.Str("made little difference")
}
