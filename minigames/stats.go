package minigames

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	mostBars   = 12
	longestBar = 20
)

func (g *hosted) stats(s *mud.Session, _ string) error {
	r, err := g.record(s.Player().Thing)
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str(g.Info.Title + ": your record")}}
	figure := func(label, value string) { doc = append(doc, text.Line{text.Str(label + ": " + value)}) }
	if g.Info.Daily {
		figure("Played", strconv.Itoa(r.Played))
		figure("Won", strconv.Itoa(r.Won))
		figure("Streak", strconv.Itoa(g.streak(r)))
		figure("Best streak", strconv.Itoa(r.BestStreak))
	}
	if len(g.Info.Levels) > 0 {
		figure("Levels", g.levelTally(r))
	}
	if len(r.Scores) > 0 {
		doc = append(doc, text.Line{text.Strong.Str("Wins by " + g.measureName())}, histogram(r.Scores))
	}
	s.Send(doc...)
	return nil
}

func (g *hosted) measureName() string {
	if g.measuresOverPar() {
		return cmp.Or(g.Info.Unit, "score") + " over par"
	}
	return cmp.Or(g.Info.Unit, "score")
}

// histogram draws how often each score came up. The worst share the last bar.
func histogram(counts map[int]int) text.Picture {
	scores := slices.Sorted(maps.Keys(counts))
	if low, high := scores[0], scores[len(scores)-1]; high-low < mostBars {
		scores = scores[:0]
		for score := low; score <= high; score++ {
			scores = append(scores, score)
		}
	}
	var labels []string
	var wins []int
	for i, score := range scores {
		if i < mostBars {
			labels, wins = append(labels, strconv.Itoa(score)), append(wins, counts[score])
			continue
		}
		labels[mostBars-1] = strconv.Itoa(scores[mostBars-1]) + "+"
		wins[mostBars-1] += counts[score]
	}
	var picture text.Picture
	scale := max(slices.Max(wins), longestBar)
	for i, n := range wins {
		bar := strings.Repeat("█", (n*longestBar+scale-1)/scale)
		picture.Rows = append(picture.Rows, text.Line{text.Strf("%4s ", labels[i]), text.Good.Str(bar), text.Faint.Strf(" %d", n)})
		if n > 0 {
			picture.Spoken = append(picture.Spoken, fmt.Sprintf("%s: %s.", labels[i], text.Count(n, "win")))
		}
	}
	return picture
}
