package verbs

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	mostBars   = 12
	longestBar = 20
)

func recordVerbs(g *registry.Game) []verb {
	which := ""
	if g.Info.Daily {
		which = "[week|month|all|streak|DATE]"
	}
	if g.Info.Daily && g.Can(game.Skill) {
		which = "[week|month|all|skill|streak|DATE]"
	}
	return []verb{
		engineVerb("stats", "[NAME]", reads, stats, "Your record, or another player's"),
		engineVerb("top", which, reads, top, "The rankings"),
	}
}

func stats(c *call) error {
	player, whose := c.Player(), "your"
	if name := c.args(); name != "" && name != "me" {
		if err := c.Host.View(func(tx *mud.Tx) (err error) {
			player, err = tx.Player(name)
			return err
		}); err != nil {
			return err
		}
		whose = player.Name + "'s"
	}
	info, book := c.Game.Info, c.Game.Book
	r, err := book.Record(player.Thing)
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str(info.Title + ": " + whose + " record")}}
	figure := func(label, value string) { doc = append(doc, text.Line{text.Str(label + ": " + value)}) }
	if info.Daily {
		figure("Played", strconv.Itoa(r.Played))
		figure("Won", strconv.Itoa(r.Won))
		figure("Streak", strconv.Itoa(r.Streak(book.Calendar())))
		figure("Best streak", strconv.Itoa(r.BestStreak))
	}
	if len(info.Levels) > 0 {
		figure("Levels", r.LevelTally(info))
	}
	if rules.CountsTables(info) {
		figure("Against people", r.People.String())
		figure("Against bots", r.Bots.String())
	}
	if len(r.Scores) > 0 {
		doc = append(doc, text.Line{text.Strong.Str("Wins by " + book.MeasureName())}, histogram(r.Scores))
	}
	c.reply(doc...)
	return nil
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
