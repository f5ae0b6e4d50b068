package ledger

import (
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// mostUnfinished is how many attempts a record remembers the order of.
	mostUnfinished = 20
	// widestZones is how many days apart two time zones can be.
	widestZones = 2
)

// A Record is the behavior that a game keeps on a player. It stays small:
// attempts live apart, so that no command's cost grows with history.
type Record struct {
	// Current is the slot of the attempt that commands refer to.
	Current string `json:"current"`
	// Unfinished are slots, from the one most lately opened.
	Unfinished []string `json:"unfinished,omitempty"`
	// Latest is the latest date on which the player opened a dated puzzle.
	Latest calendar.Day `json:"latest,omitzero"`
	// Daily is the date of the last daily begun, and Outcome how it ended.
	Daily   calendar.Day `json:"daily,omitzero"`
	Outcome game.Outcome `json:"outcome,omitempty"`
	// Earlier is the day before Daily, if its puzzle was left open in the hour of grace.
	Earlier calendar.Day `json:"earlier,omitzero"`
	// Glanced are the dates of dailies that were opened and not begun: no move, no hint, not given up.
	Glanced []calendar.Day `json:"glanced,omitempty"`

	Played     int         `json:"played,omitempty"`
	Won        int         `json:"won,omitempty"`
	BestStreak int         `json:"best_streak,omitempty"`
	Scores     map[int]int `json:"scores,omitempty"` // how many dailies were won with each score
	Standing

	Levels map[string]Best `json:"levels,omitempty"` // those won, by id
	// Charged is how much of the player's allowance this game's attempts have taken.
	Charged int `json:"charged,omitempty"`
}

// A Standing is all of a record that the rankings show.
type Standing struct {
	streak
	week
	// The streak and week before are kept, since two days can end in either order.
	FormerStreak streak       `json:"former_streak,omitzero"`
	FormerWeek   week         `json:"former_week,omitzero"`
	LastLost     calendar.Day `json:"last_lost,omitzero"`

	// People and Bots count games at a table, by who the opponents were.
	People Count `json:"people,omitzero"`
	Bots   Count `json:"bots,omitzero"`
}

type streak struct {
	Run     int          `json:"streak,omitempty"` // as of LastWon
	LastWon calendar.Day `json:"last_won,omitzero"`
}

type week struct {
	Monday   calendar.Day `json:"week,omitzero"`
	Unaided  tally        `json:"unaided,omitzero"`
	Assisted tally        `json:"assisted,omitzero"`
	Skill    skillTally   `json:"skill,omitzero"`
}

// A tally is a week's wins and their total score.
type tally struct {
	Wins  int `json:"wins"`
	Total int `json:"total"`
}

// A Count is of games at a table.
type Count struct {
	Played int `json:"played"`
	Won    int `json:"won"`
}

func (c Count) plus(other Count) Count { return Count{c.Played + other.Played, c.Won + other.Won} }

// String is "2 wins in 3 games".
func (c Count) String() string {
	return text.Count(c.Won, "win") + " in " + text.Count(c.Played, "game")
}

// A Best is the best unaided win of a level.
type Best struct {
	Assisted bool `json:"assisted,omitempty"` // there has been no unaided win, so there is no score
	Score    int  `json:"score"`
	Perfect  bool `json:"perfect,omitempty"`
}

// Today is the player's own date. A change of time zone does not take it back, so
// that reopens nothing; but a clock that was far ahead does not strand them there.
func (r Record) Today(now calendar.Page) calendar.Day {
	if r.Latest > now.Today && r.Latest <= now.Today+widestZones {
		return r.Latest
	}
	return now.Today
}

// Done reports whether the player has finished their today's puzzle.
func (r Record) Done(now calendar.Page) bool {
	return r.Daily == r.Today(now) && r.Outcome != game.Playing
}

// OpenDailies returns the dates of dailies begun and not finished, the earlier first.
func (r Record) OpenDailies() (dates []calendar.Day) {
	if r.Earlier != 0 {
		dates = append(dates, r.Earlier)
	}
	if r.Daily != 0 && r.Outcome == game.Playing {
		dates = append(dates, r.Daily)
	}
	return dates
}

// UnderWay returns a blank for each unfinished attempt that is worth going back
// to, from the one most lately opened.
func (r Record) UnderWay(info game.Info, now calendar.Page) (blanks []match.Match) {
	slots := slices.Clone(r.Unfinished)
	for _, date := range r.OpenDailies() {
		if !slices.Contains(slots, match.DailySlot(date)) {
			slots = append(slots, match.DailySlot(date))
		}
	}
	for _, slot := range slots {
		a := match.OfSlot(info, slot)
		lapsed := a.Mode == match.Daily && (a.Date < now.OldestRanked || a.Date > r.Today(now))
		if retired := a.Mode == match.Level && a.Level == 0; !lapsed && !retired {
			blanks = append(blanks, a)
		}
	}
	return blanks
}

// ToContinue returns a blank for what a tap on the game's card goes back to, or
// false if that is the usual start. A daily that still counts comes before all else.
func (r Record) ToContinue(info game.Info, now calendar.Page) (blank match.Match, found bool) {
	blanks, today := r.UnderWay(info, now), r.Today(now)
	daily := slices.IndexFunc(blanks, func(a match.Match) bool { return a.Mode == match.Daily })
	switch {
	case r.Current == match.DailySlot(today) && slices.Contains(r.Glanced, today): // they have left yesterday's for it
		return match.Match{}, false
	case daily >= 0:
		return blanks[daily], true
	case len(blanks) == 0 || info.Daily && !r.Done(now):
		return match.Match{}, false
	}
	return blanks[0], true
}

// keptDailies returns the dates of all unfinished dailies, begun or not.
func (r Record) keptDailies() []calendar.Day { return slices.Concat(r.OpenDailies(), r.Glanced) }

// Streak is the run of wins that the player can still extend.
func (r Record) Streak(now calendar.Page) int {
	next := now.Today
	for _, date := range r.keptDailies() {
		if date >= now.OldestRanked {
			next = min(next, date)
		}
	}
	if r.LastWon < next-1 || r.broken() {
		return 0
	}
	return r.Run
}

func (s Standing) broken() bool { return s.LastLost > s.LastWon }

func (r *Record) list(slot string, unfinished bool) {
	r.Unfinished = slices.DeleteFunc(r.Unfinished, func(other string) bool { return other == slot })
	if unfinished {
		r.Unfinished = slices.Insert(r.Unfinished[:min(len(r.Unfinished), mostUnfinished-1)], 0, slot)
	}
}

// turnTo makes a date the player's latest, and puts away the dailies that no longer
// count. It returns the dates of all those, and what to tell the player.
func (r *Record) turnTo(date calendar.Day, now calendar.Page) (gone []calendar.Day, opened Opened) {
	r.Latest = date
	for _, other := range r.keptDailies() {
		switch {
		case other == date:
		case other == date-1 && other >= now.OldestRanked:
			opened.Earlier = other
		case r.unglance(other):
			gone = append(gone, other)
		default:
			r.Played++
			gone, opened.Lapsed = append(gone, other), append(opened.Lapsed, other)
		}
	}
	if slices.Contains(gone, r.Earlier) {
		r.Earlier = 0
	}
	if slices.Contains(gone, r.Daily) || r.Daily > date { // the latter is from a clock that was far ahead
		r.Daily, r.Outcome = 0, game.Playing
	}
	return gone, opened
}

// unglance takes a date out of Glanced, and reports whether it was there.
func (r *Record) unglance(date calendar.Day) bool {
	before := len(r.Glanced)
	r.Glanced = slices.DeleteFunc(r.Glanced, func(other calendar.Day) bool { return other == date })
	return len(r.Glanced) < before
}

// begin enters a daily as begun. In the hour of grace, two can begin in either order.
func (r *Record) begin(date calendar.Day, outcome game.Outcome) {
	if date < r.Daily {
		r.Earlier = date
		return
	}
	if r.Daily != 0 && r.Daily < date && r.Outcome == game.Playing {
		r.Earlier = r.Daily
	} else if r.Earlier == date {
		r.Earlier = 0
	}
	r.Daily, r.Outcome = date, outcome
}

func (r *Record) win(date calendar.Day, score int, assisted bool) {
	if r.LastLost > date+1 { // from a clock that was far ahead
		r.LastLost = 0
	}
	earlier := 0
	if r.FormerStreak.LastWon == date-1 {
		earlier = r.FormerStreak.Run
	}
	switch {
	case r.LastWon == date-1:
		r.streak = streak{r.Run + 1, date}
	case r.LastWon-calendar.Day(r.Run) == date: // it joins the run that follows it to the one before
		r.Run += 1 + earlier
	case r.LastWon > date:
		r.streak = streak{earlier + 1, date}
	default:
		r.FormerStreak, r.streak = r.streak, streak{1, date}
	}
	r.Won++
	r.BestStreak = max(r.BestStreak, r.Run)
	r.score(date, score, assisted, 1)
}

// score counts a win in the histogram and its week or, with -1, takes it out.
func (r *Record) score(date calendar.Day, score int, assisted bool, times int) {
	if r.Scores == nil {
		r.Scores = map[int]int{}
	}
	r.Scores[score] += times
	if r.Scores[score] <= 0 {
		delete(r.Scores, score)
	}
	w := r.weekOf(date, times > 0)
	if w == nil {
		return
	}
	t := &w.Unaided
	if assisted {
		t = &w.Assisted
	}
	t.Wins += times
	t.Total += times * score
}

// weekOf returns the week of a date. If it is not one of the two that are kept, it is begun or else nil.
func (r *Record) weekOf(date calendar.Day, begin bool) *week {
	switch monday := date.Monday(); {
	case r.Monday == monday:
	case r.FormerWeek.Monday == monday:
		return &r.FormerWeek
	case !begin:
		return nil
	case monday == r.Monday-7: // Sunday's has ended after Monday's
		r.FormerWeek = week{Monday: monday}
		return &r.FormerWeek
	default:
		r.FormerWeek, r.week = r.week, week{Monday: monday}
	}
	return &r.week
}

func (r *Record) winLevel(a match.Match) {
	if a.Assisted {
		r.keepBest(a.LevelID, Best{Assisted: true})
	} else {
		r.keepBest(a.LevelID, Best{Score: a.Result(0).Score, Perfect: a.Perfect()})
	}
}

// keepBest enters a win of a level, unless an earlier one was better.
func (r *Record) keepBest(level string, now Best) {
	switch old, wonBefore := r.Levels[level]; {
	case !wonBefore:
	case now.Assisted:
		now = old
	case !old.Assisted:
		now = Best{Score: min(now.Score, old.Score), Perfect: now.Perfect || old.Perfect}
	}
	if r.Levels == nil {
		r.Levels = map[string]Best{}
	}
	r.Levels[level] = now
}
