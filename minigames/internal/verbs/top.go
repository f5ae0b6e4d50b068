package verbs

import (
	"strings"

	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/skill"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const topRows = 10

// A ranking has a first division, and perhaps a second under a heading.
type ranking struct {
	title         string
	first, second division
	apart         string
	open          bool   // it can still be joined
	period        string // the word that asks for it
	note          string
	more          text.Line // leads to the ones before and after
}

// A division returns its leaders, and the rows of some players who come lower.
type division func(also []mud.Thing) (text.Table, error)

func (c *call) boards(boards ...ledger.Board) division {
	return func(also []mud.Thing) (text.Table, error) { return c.Game.Book.Leaders(also, topRows, boards...) }
}

// noted returns the players who are in any ranking that this one sees: themselves, and whom they follow.
func (c *call) noted() []mud.Thing {
	noted := []mud.Thing{c.Player().Thing}
	if members, err := mud.Need[*club.Club](c.Host); err == nil {
		c.Report(c.Host.View(func(tx *mud.Tx) error {
			followed, err := members.Followed(tx, c.Player().Thing)
			for _, player := range followed {
				noted = append(noted, player.Thing)
			}
			return err
		}))
	}
	return noted
}

// periods name the rankings of a daily game.
func (c *call) periods() []string {
	periods := []string{"today", "yesterday", "week", "month", "all", "streaks"}
	if c.Game.Can(game.Skill) {
		periods = append(periods, "skill")
	}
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
		return ranking{title: title, first: c.boards(unaided), second: c.boards(assisted), apart: "Assisted", open: date == today, period: period}
	}
	if r, asked := c.spanRanking(today); asked {
		return r, nil
	}
	if when, asked := c.skillAsked(); asked {
		return c.skillRanking(when, today)
	}
	which := strings.Join(text.Complete(c.args(), c.periods()), " ")
	switch date, isDate := calendar.Parse(c.args()); {
	case !c.Game.Info.Daily || which == "tables":
		return ranking{
			title: "against people", first: c.boards(ledger.PeopleBoard), second: c.boards(ledger.BotsBoard),
			apart: "Against bots", open: true, period: "tables",
		}, nil
	case c.args() == "" || which == "today":
		return day("today", "today, "+today.String(), today), nil
	case which == "yesterday":
		return day("yesterday", "yesterday, "+(today-1).String(), today-1), nil
	case isDate:
		return day("", date.String(), date), nil
	case which == "streaks":
		boards, err := book.StreakBoards()
		return ranking{title: "longest streaks", first: c.boards(boards...), second: c.boards(), open: true, period: "streaks"}, err
	}
	examples := c.Game.Suggest("The rankings are: ", "top", "top yesterday", "top "+(today-2).String(), "top week", "top last week",
		"top month", "top "+today.Format("2006-01"), "top all", "top streak")
	if c.Game.Can(game.Skill) {
		examples = append(examples, text.Faint.Str(", "), c.Game.Cmd("top skill"))
	}
	return ranking{}, text.Refusal{examples}
}

// skillAsked reports whether the ranking by skill is asked for, and with what other word.
func (c *call) skillAsked() (when string, asked bool) {
	first, rest := text.Cut(c.args())
	if rest == "skill" {
		first, rest = rest, first
	}
	return rest, c.Game.Info.Daily && strings.Join(text.Complete(first, c.periods()), " ") == "skill"
}

// skillRanking is of a day and then its week, or of the week alone.
func (c *call) skillRanking(when string, today calendar.Day) (ranking, error) {
	date, isDate := calendar.Parse(when)
	switch which := strings.Join(text.Complete(when, []string{"today", "yesterday", "week"}), " "); {
	case when == "", which == "today", which == "week":
		date = today
		when = which
	case which == "yesterday":
		date = today - 1
	case !isDate:
		return ranking{}, text.Refusal{c.Game.Suggest("The rankings by skill are: ", "top skill", "top skill week", "top skill yesterday")}
	}
	// The asker's own may still be in the queue. If it cannot be judged, the others' stand.
	if own, _ := c.Game.Book.Find(c.Player().Thing, match.DailySlot(date)); own != nil {
		_, _ = skill.Of(c.Game, c.Caller(), c.Player(), own.Match)
	}
	r := ranking{
		title: "skill, " + date.String(), first: c.boards(ledger.DaySkillBoard(date)),
		apart: "Total since " + date.Monday().String(), second: c.boards(ledger.WeekSkillBoard(date.Monday())),
		open: date == today, period: "skill", note: "Games that were assisted or given up are left out.",
	}
	if date.Monday() < today.Monday()-7 { // a record keeps two weeks
		r.second = c.boards()
	}
	if when == "week" {
		r.title, r.first, r.second = "total skill since "+date.Monday().String(), r.second, c.boards()
	}
	return r, nil
}

func top(c *call) error {
	r, err := c.ranking()
	if err != nil {
		return err
	}
	noted := c.noted()
	first, err := r.first(noted)
	if err != nil {
		return err
	}
	second, err := r.second(noted)
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str(c.Game.Info.Title + ": " + r.title)}, c.tabs(r.period), first}
	switch {
	case len(first) == 0 && len(second) == 0 && r.open:
		doc = append(doc, text.Line{text.Str("Nobody yet. Be the first: "), c.Game.Cmd("start")})
	case len(first) == 0 && len(second) == 0 && r.more != nil:
		doc = append(doc, text.Linef("Nobody won a puzzle then."))
	case len(first) == 0 && len(second) == 0:
		doc = append(doc, text.Linef("Nobody finished that day's puzzle."))
	case len(second) > 0:
		doc = append(doc, text.Line{text.Strong.Str(r.apart)}, second)
	}
	if r.note != "" {
		doc = append(doc, text.Line{text.Faint.Str(r.note)})
	}
	if c.Player().Guest {
		doc = append(doc, text.Line{text.Faint.Str("A guest is not ranked. Take a name, and your games count.")})
	}
	c.reply(screen.Lines(doc, r.more, c.Game.Book.Unranked(c.Player()))...)
	return nil
}
