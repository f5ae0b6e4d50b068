package verbs

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// spanAsked reads "week", "month" or "all", with a date or "last" on either side, or a
// year and a month. It returns which, and a day within it.
func (c *call) spanAsked(today calendar.Day) (span string, day calendar.Day) {
	words := strings.Fields(strings.Replace(c.args(), "last", "last ", 1))
	span = "month"
	named := slices.IndexFunc(words, func(word string) bool {
		return slices.Contains([]string{"week", "month", "all"}, strings.Join(text.Complete(word, c.periods()), " "))
	})
	if named >= 0 {
		span = text.Complete(words[named], c.periods())[0]
		words = slices.Delete(words, named, named+1)
	}
	when := strings.Join(words, " ")
	first, _ := today.Month()
	date, isDate := calendar.Parse(when)
	month, isMonth := calendar.Parse(when + "-1")
	switch {
	case isMonth && span == "month":
		return span, month
	case named < 0:
	case when == "", when == "this", when == "time":
		return span, today
	case when == "last" && span == "week":
		return span, today - 7
	case when == "last" && span == "month":
		return span, first - 1
	case isDate && span != "all":
		return span, date
	}
	return "", 0
}

// spanRanking is of a week, a month or all time, if one is asked for.
func (c *call) spanRanking(today calendar.Day) (r ranking, asked bool) {
	span, day := c.spanAsked(today)
	if span == "" || !c.Game.Info.Daily || day < 0 || day > today+1 {
		return r, false
	}
	from, to := day.Month()
	when, layout := "in "+day.Format("January 2006"), "2006-01"
	switch span {
	case "week":
		from, to, layout = day.Monday(), day.Monday()+6, "2006-01-02"
		when = "in the week of " + from.String()
	case "all":
		from, when = 0, "of all time"
	}
	r = ranking{
		first: c.wins(from, to, false), second: c.wins(from, to, true), apart: "Assisted",
		open: from <= today && today <= to, period: span,
	}
	if span == "week" && r.open { // which is stored, and so never behind
		when, r.first, r.second = "since "+from.String(), c.boards(ledger.WeekBoard(from, false)), c.boards(ledger.WeekBoard(from, true))
	}
	r.title = "wins and " + c.Game.Book.MeasureName() + " " + when
	if span != "all" {
		r.more = text.Line{text.Faint.Str("Before: "), c.Game.Cmd("top " + span + " " + (from - 1).Format(layout))}
	}
	return r, true
}

func (c *call) wins(from, to calendar.Day, assisted bool) division {
	return func(also []mud.Thing) (table text.Table, err error) {
		release, err := c.Game.Code.Runner.Take(c.Caller()) // on a large server it is slow work
		if err != nil {
			return nil, err
		}
		totals, err := c.Game.Book.Wins(from, to, assisted)
		release()
		if err != nil {
			return nil, err
		}
		err = c.Host.View(func(tx *mud.Tx) error {
			for _, t := range totals.Leaders(topRows, also) {
				if player, found := t.Player(tx); found {
					table = append(table, []text.Line{
						{text.Strf("%d.", t.Place)}, {text.Name.Str(player.Name)}, {text.Strf("%s, total %d", text.Count(t.Count, "win"), t.Cost)},
					})
				}
			}
			return nil
		})
		return table, err
	}
}
