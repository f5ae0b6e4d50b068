package minigames

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const lastTier = 3

func (g *hosted) hint(s *mud.Session, _ string) error {
	if t := g.tableOf(s); t != nil {
		return t.hint(s)
	}
	a, err := g.unfinished(s)
	if err != nil {
		return err
	}
	doc, err := g.nextHint(callerOf(s), &a)
	if err != nil {
		return err
	}
	return g.save(s, a, func(attempt) text.Doc { return doc })
}

// nextHint notes the hint in the attempt, which must be stored before it is shown.
func (g *hosted) nextHint(by caller, a *attempt) (text.Doc, error) {
	tier := min(a.Hints+1, lastTier)
	hint, err := withMatch(g, by, heavy, *a, func(ctx context.Context, match game.Match) (game.Hint, error) {
		hinter, err := as[game.Hinter](match)
		if err != nil {
			return game.Hint{}, err
		}
		return hinter.Hint(ctx, tier)
	})
	if err != nil {
		return nil, err
	}
	a.Hints = tier
	doc := slices.Clone(hint.Text)
	if len(hint.Play) > 0 {
		view, err := g.addRound(by, a, 0, hint.Play...)
		if err != nil {
			return nil, err
		}
		if view.Outcome != game.Playing {
			return nil, errors.New("a hint's moves ended the match")
		}
		doc = appendLines(append(doc, view.Board...), view.Status)
	}
	switch {
	case a.Assisted:
	case tier > 1 || len(hint.Play) > 0 || hint.Try.Verb != "":
		a.Assisted, doc = true, append(doc, assistedNotice())
	default:
		doc = append(doc, text.Line{text.Faint.Str("That hint was free. The next goes on your record.")})
	}
	if try := hint.Try; try.Verb != "" {
		words := strings.Fields(try.Verb + " " + try.Args + " " + try.Body)
		doc = append(doc, text.Line{text.Str("Try: "), g.cmd(strings.Join(words, " "))})
	}
	return doc, nil
}
