package minigames

import (
	"cmp"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
)

// A record is the behavior that a game keeps on a player. It stays small:
// attempts live apart, so that no command's cost grows with history.
type record struct {
	// Current is the slot of the attempt that commands refer to.
	Current string `json:"current"`
	// Latest is the latest date on which the player opened a dated puzzle. Their
	// calendar never goes behind it, so a clock that steps back reopens nothing.
	Latest day `json:"latest,omitzero"`
	// Daily is the date of the last daily begun, and Outcome how it ended.
	Daily   day          `json:"daily,omitzero"`
	Outcome game.Outcome `json:"outcome,omitempty"`

	Played     int         `json:"played,omitempty"`
	Won        int         `json:"won,omitempty"`
	Streak     int         `json:"streak,omitempty"` // as of LastWon
	BestStreak int         `json:"best_streak,omitempty"`
	LastWon    day         `json:"last_won,omitzero"`
	Scores     map[int]int `json:"scores,omitempty"` // how many dailies were won with each score

	Week     day   `json:"week,omitzero"` // the Monday of the week that is tallied
	Unaided  tally `json:"unaided,omitzero"`
	Assisted tally `json:"assisted,omitzero"`

	Levels map[int]best `json:"levels,omitempty"` // those won
}

// A tally is a week's wins and their total score.
type tally struct {
	Wins  int `json:"wins"`
	Total int `json:"total"`
}

// A best is the best unaided win of a level.
type best struct {
	Assisted bool `json:"assisted,omitempty"` // there has been no unaided win, so there is no score
	Score    int  `json:"score"`
	Perfect  bool `json:"perfect,omitempty"`
}

// dailyOpen reports whether the last daily is unfinished.
func (r record) dailyOpen() bool { return r.Daily != 0 && r.Outcome == game.Playing }

// streak is the run of wins that the player can still extend.
func (g *hosted) streak(r record) int {
	next := g.today()
	if r.dailyOpen() && r.Daily >= g.oldestRanked() {
		next = min(next, r.Daily)
	}
	if r.LastWon < next-1 {
		return 0
	}
	return r.Streak
}

// measure makes scores from different days comparable. Where nothing is hidden,
// par is the true best and varies with the puzzle, so it is the distance from par.
func (g *hosted) measure(a attempt) int {
	if g.measuresOverPar() {
		return a.Result.Score - cmp.Or(a.Par, a.Result.Score) // if par could not be had, the player has the benefit
	}
	return a.Result.Score
}

func (g *hosted) measuresOverPar() bool { return g.can(game.Par) && !g.Info.Hidden }

// settle enters an attempt that has just ended in the player's record.
func (g *hosted) settle(tx *mud.Tx, player mud.Player, r *record, a attempt) error {
	switch {
	case a.Mode == modeDaily:
		return g.settleDaily(tx, player, r, a)
	case a.Mode == modeLevel && a.won():
		old, wonBefore := r.Levels[a.Level]
		now := best{Score: a.Result.Score, Perfect: a.perfect() || old.Perfect}
		switch {
		case a.Assisted && wonBefore:
			now = old
		case a.Assisted:
			now = best{Assisted: true}
		case wonBefore && !old.Assisted:
			now.Score = min(now.Score, old.Score)
		}
		if r.Levels == nil {
			r.Levels = map[int]best{}
		}
		r.Levels[a.Level] = now
	}
	return nil
}

func (g *hosted) settleDaily(tx *mud.Tx, player mud.Player, r *record, a attempt) error {
	r.Played++
	r.Outcome = a.Result.Outcome
	// By then the puzzle is in the archive, where its answer can be had.
	if a.Result.Late = a.Date < g.oldestRanked() || a.Date < r.Latest-1; a.Result.Late {
		return nil
	}
	before := *r
	if a.won() {
		r.win(a.Date, g.measure(a), a.Assisted)
	} else {
		r.Streak = 0
	}
	return g.rank(tx, player, before, *r, a)
}

func (r *record) win(date day, score int, assisted bool) {
	if r.LastWon != date-1 {
		r.Streak = 0
	}
	r.Won++
	r.Streak++
	r.LastWon, r.BestStreak = date, max(r.BestStreak, r.Streak)
	if r.Scores == nil {
		r.Scores = map[int]int{}
	}
	r.Scores[score]++
	if r.Week != date.monday() {
		r.Week, r.Unaided, r.Assisted = date.monday(), tally{}, tally{}
	}
	week := r.tally(assisted)
	week.Wins++
	week.Total += score
}

func (r *record) tally(assisted bool) *tally {
	if assisted {
		return &r.Assisted
	}
	return &r.Unaided
}
