package minigames

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A ranking is a range of keys, "board/standing/player", that sort best first.
// They are written with the result, so reading one never scans the players.

const (
	topRows  = 10
	cardRows = 3
)

// An entry is a row of a ranking.
type entry struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func dayBoard(date day, assisted bool) string { return "day/" + date.String() + division(assisted) }

func weekBoard(monday day, assisted bool) string {
	return "week/" + monday.String() + division(assisted)
}

// streakBoard holds the streaks last extended on a date. Only today's and
// yesterday's are read, so a broken streak drops out by itself.
func streakBoard(lastWon day) string { return "streak/" + lastWon.String() + "/" }

func division(assisted bool) string {
	if assisted {
		return "/assisted/"
	}
	return "/unaided/"
}

// rankKey orders by numbers, lowest first.
func rankKey(board string, player mud.Thing, numbers ...int) string {
	var standing strings.Builder
	for _, n := range numbers {
		fmt.Fprintf(&standing, "%08x", int64(min(max(n, math.MinInt32), math.MaxInt32))-math.MinInt32)
	}
	return board + standing.String() + "/" + string(player)
}

func weekKey(player mud.Thing, r record, assisted bool) string {
	return rankKey(weekBoard(r.Week, assisted), player, -r.tally(assisted).Wins, r.tally(assisted).Total)
}

func streakKey(player mud.Thing, r record) string {
	return rankKey(streakBoard(r.LastWon), player, -r.Streak)
}

// rank lists a daily result, given the player's record before and after it.
func (g *hosted) rank(tx *mud.Tx, player mud.Player, before, after record, a attempt) error {
	standing := []int{2} // losses tie, or giving up early would beat trying
	switch a.Result.Outcome {
	case game.Won:
		standing = append([]int{0, a.Result.Score}, a.Result.Ties...)
	case game.Drawn:
		standing = []int{1}
	}
	rows := map[string]string{rankKey(dayBoard(a.Date, a.Assisted), player.Thing, standing...): a.Result.phrase()}
	stale := []string{streakKey(player.Thing, before)}
	if a.won() {
		week := after.tally(a.Assisted)
		rows[weekKey(player.Thing, after, a.Assisted)] = fmt.Sprintf("%s, total %d", text.Count(week.Wins, "win"), week.Total)
		rows[streakKey(player.Thing, after)] = text.Count(after.Streak, "day")
		if before.Week == after.Week {
			stale = append(stale, weekKey(player.Thing, before, a.Assisted))
		}
	}
	for _, key := range stale {
		if err := g.ranks.Delete(tx, key); err != nil {
			return err
		}
	}
	for key, row := range rows {
		if err := g.ranks.Put(tx, key, entry{player.Name, row}); err != nil {
			return err
		}
		a.Result.Listed = append(a.Result.Listed, key)
	}
	slices.Sort(a.Result.Listed)
	return nil
}

// leaders returns the best of some boards together. Ties share a rank.
func (g *hosted) leaders(limit int, boards ...string) (table text.Table, err error) {
	type row struct{ standing, key string }
	err = g.host.View(func(tx *mud.Tx) error {
		var rows []row
		for _, board := range boards {
			keys, err := g.ranks.Keys(tx, board, limit)
			if err != nil {
				return err
			}
			for _, key := range keys {
				standing, _, _ := strings.Cut(key[len(board):], "/")
				rows = append(rows, row{standing, key})
			}
		}
		slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(a.standing, b.standing) })
		rank := 0
		for i, r := range rows[:min(limit, len(rows))] {
			if i == 0 || r.standing != rows[i-1].standing {
				rank = i + 1
			}
			e, _, err := g.ranks.Get(tx, r.key)
			if err != nil { // one damaged row must not cost everyone the ranking
				g.host.Log().Error("reading a ranking", "error", err.Error())
				continue
			}
			table = append(table, []text.Line{{text.Strf("%d.", rank)}, {text.Name.Str(e.Name)}, {text.Str(e.Text)}})
		}
		return nil
	})
	return table, err
}

func (g *hosted) top(s *mud.Session, args string) error {
	today := g.today()
	var title string
	var unaided, assisted []string
	switch {
	case strings.HasPrefix("today", args):
		title, unaided, assisted = "today, "+today.String(), []string{dayBoard(today, false)}, []string{dayBoard(today, true)}
	case strings.HasPrefix("week", args):
		monday := today.monday()
		title, unaided, assisted = "wins and "+g.measureName()+" since "+monday.String(), []string{weekBoard(monday, false)}, []string{weekBoard(monday, true)}
	case strings.HasPrefix("streaks", args):
		title, unaided = "longest streaks", []string{streakBoard(today), streakBoard(today - 1)}
	default:
		return text.Refusal{g.suggest("The rankings are: ", "top", "top week", "top streak")}
	}
	first, err := g.leaders(topRows, unaided...)
	if err != nil {
		return err
	}
	second, err := g.leaders(topRows, assisted...)
	if err != nil {
		return err
	}
	doc := text.Doc{text.Line{text.Title.Str(g.Info.Title + ": " + title)}, first}
	switch {
	case len(second) > 0:
		doc = append(doc, text.Line{text.Strong.Str("Assisted")}, second)
	case len(first) == 0:
		doc = append(doc, text.Line{text.Str("Nobody yet. Be the first: "), g.cmd("start")})
	}
	s.Send(doc...)
	return nil
}
