package verbs

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	topRows    = 10
	mostBars   = 12
	longestBar = 20
)

func recordVerbs(g *registry.Game) []verb {
	which := ""
	if g.Info.Daily {
		which = "[week|streak|DATE]"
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

// A ranking has a first division, and perhaps a second under a heading.
type ranking struct {
	title         string
	first, second []ledger.Board
	apart         string
	open          bool   // it can still be joined
	period        string // the word that asks for it
}

// periods name the rankings of a daily game.
func (c *call) periods() []string {
	periods := []string{"today", "yesterday", "week", "streaks"}
	if rules.CountsTables(c.Game.Info) {
		periods = append(periods, "tables")
	}
	return periods
}

// tabs lead from one ranking to the others, on a page.
func (c *call) tabs(shown string) (tabs text.Buttons) {
	if !c.Game.Info.Daily {
		return nil
	}
	for _, period := range c.periods() {
		tab := c.Game.Button("top "+period, strings.ToUpper(period[:1])+period[1:])
		if period == shown {
			tab.Role = text.Strong
		}
		tabs = append(tabs, tab)
	}
	return tabs
}

func (c *call) ranking() (ranking, error) {
	r, _ := c.record() // a damaged one must not hide the rankings
	book := c.Game.Book
	today := r.Today(book.Calendar())
	day := func(period, title string, date calendar.Day) ranking {
		unaided, assisted := ledger.DayBoard(date, false), ledger.DayBoard(date, true)
		return ranking{title, []ledger.Board{unaided}, []ledger.Board{assisted}, "Assisted", date == today, period}
	}
	which := strings.Join(text.Complete(c.args(), c.periods()), " ")
	switch date, isDate := calendar.Parse(c.args()); {
	case !c.Game.Info.Daily || which == "tables":
		return ranking{"against people", []ledger.Board{ledger.PeopleBoard}, []ledger.Board{ledger.BotsBoard}, "Against bots", true, "tables"}, nil
	case c.args() == "" || which == "today":
		return day("today", "today, "+today.String(), today), nil
	case which == "yesterday":
		return day("yesterday", "yesterday, "+(today-1).String(), today-1), nil
	case isDate:
		return day("", date.String(), date), nil
	case which == "week":
		monday := today.Monday()
		return ranking{
			"wins and " + book.MeasureName() + " since " + monday.String(),
			[]ledger.Board{ledger.WeekBoard(monday, false)}, []ledger.Board{ledger.WeekBoard(monday, true)}, "Assisted", true, "week",
		}, nil
	case which == "streaks":
		boards, err := book.StreakBoards()
		return ranking{title: "longest streaks", first: boards, open: true, period: "streaks"}, err
	}
	examples := c.Game.Suggest("The rankings are: ", "top", "top week", "top streak", "top yesterday", "top "+(today-2).String())
	return ranking{}, text.Refusal{examples}
}

func top(c *call) error {
	r, err := c.ranking()
	if err != nil {
		return err
	}
	first, err := c.Game.Book.Leaders(c.Player().Thing, topRows, r.first...)
	if err != nil {
		return err
	}
	second, err := c.Game.Book.Leaders(c.Player().Thing, topRows, r.second...)
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str(c.Game.Info.Title + ": " + r.title)}, c.tabs(r.period), first}
	switch {
	case len(first) == 0 && len(second) == 0 && r.open:
		doc = append(doc, text.Line{text.Str("Nobody yet. Be the first: "), c.Game.Cmd("start")})
	case len(first) == 0 && len(second) == 0:
		doc = append(doc, text.Linef("Nobody finished that day's puzzle."))
	case len(second) > 0:
		doc = append(doc, text.Line{text.Strong.Str(r.apart)}, second)
	}
	if c.Player().Guest {
		doc = append(doc, text.Line{text.Faint.Str("A guest is not ranked. Take a name, and your games count.")})
	}
	c.reply(screen.Lines(doc, c.Game.Book.Unranked(c.Player()))...)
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
