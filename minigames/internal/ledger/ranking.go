package ledger

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A ranking is a range of keys, "board/standing/player", that sort best first.
// They are written with the result, so reading one never scans the players.

// deepestRank is how far down a player's own rank is counted.
const deepestRank = 5000

// An entry is a row of a ranking.
type entry struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// rows are a player's entries: the text of each, by key.
type rows map[string]string

// A Board is the prefix of a ranking's keys.
type Board string

// The boards of games at a table.
const (
	PeopleBoard Board = "table/people/"
	BotsBoard   Board = "table/bots/"
)

// DayBoard ranks one date's results.
func DayBoard(date calendar.Day, assisted bool) Board {
	return Board("day/" + date.String() + division(assisted))
}

// WeekBoard ranks the wins of the week from a Monday.
func WeekBoard(monday calendar.Day, assisted bool) Board {
	return Board("week/" + monday.String() + division(assisted))
}

func streakBoard(lastWon calendar.Day) Board { return Board("streak/" + lastWon.String() + "/") }

// StreakBoards hold the streaks that are alive. Each is kept under the date on
// which it was last extended, so a broken one drops out by itself.
func (b *Book) StreakBoards() (boards []Board, err error) {
	const farthest = 400 // days that a clock may have been ahead
	newest, err := b.newestDay()
	today := b.Calendar().Today
	for date := today - 1; date <= min(max(newest, today), today+farthest); date++ {
		boards = append(boards, streakBoard(date))
	}
	return boards, err
}

func division(assisted bool) string {
	if assisted {
		return "/assisted/"
	}
	return "/unaided/"
}

// key orders by numbers, lowest first.
func (board Board) key(player mud.Thing, numbers ...int) string {
	key := []byte(board)
	for _, n := range numbers {
		key = fmt.Appendf(key, "%08x", int64(min(max(n, math.MinInt32), math.MaxInt32))-math.MinInt32)
	}
	return string(key) + "/" + string(player)
}

func (s Standing) rows(player mud.Thing) rows {
	r := rows{}
	if s.Run > 0 && !s.broken() {
		r[streakBoard(s.LastWon).key(player, -s.Run)] = text.Count(s.Run, "day")
	}
	for _, w := range []week{s.week, s.FormerWeek} {
		for i, t := range []tally{w.Unaided, w.Assisted} {
			if t.Wins > 0 {
				r[WeekBoard(w.Monday, i == 1).key(player, -t.Wins, t.Total)] = fmt.Sprintf("%s, total %d", text.Count(t.Wins, "win"), t.Total)
			}
		}
		if t := w.Skill; t.Games > 0 {
			r[WeekSkillBoard(w.Monday).key(player, -t.Total)] = fmt.Sprintf("%d in %s", t.Total, text.Count(t.Games, "game"))
		}
	}
	for board, c := range map[Board]Count{PeopleBoard: s.People, BotsBoard: s.Bots} {
		if c.Played > 0 {
			r[board.key(player, -c.Won, c.Played)] = c.String()
		}
	}
	return r
}

// dayRows has an attempt's rows if it is a daily that counted.
func dayRows(player mud.Thing, a match.Match) rows {
	result := a.Result(0)
	if a.Mode != match.Daily || !a.Over() || result.Late {
		return nil
	}
	listed := rows{DayBoard(a.Date, a.Assisted).key(player, standingOf(result)...): result.Phrase()}
	if skill, ranked := rankedSkill(a); ranked {
		listed[DaySkillBoard(a.Date).key(player, -skill)] = fmt.Sprintf("%d, %s", skill, result.Phrase())
	}
	return listed
}

func standingOf(result match.Result) []int {
	switch result.Outcome {
	case game.Won:
		return append([]int{0, result.Score}, result.Ties...)
	case game.Drawn:
		return []int{1}
	}
	return []int{2} // losses tie, or giving up early would beat trying
}

// Compare is negative if the first of two finished dailies is the better. Any win is better
// than any loss, and an unaided one than any that is not.
func Compare(a, b match.Match) int {
	order := func(m match.Match) []int {
		standing := standingOf(m.Result(0))
		if m.Won() && m.Assisted {
			return slices.Insert(standing, 1, 1)
		}
		return slices.Insert(standing, 1, 0)
	}
	return slices.Compare(order(a), order(b))
}

// Daily returns a player's daily of a date, without its moves, if it is over and counts.
func (b *Book) Daily(tx *mud.Tx, player mud.Thing, date calendar.Day) (m match.Match, counts bool) {
	m, _, _ = b.Outline(tx, Key(player, match.DailySlot(date))) // their own commands report any damage
	return m, m.Over() && !m.Result(0).Late
}

// rerank replaces some of a player's rows with others. A guest has none.
func (b *Book) rerank(tx *mud.Tx, player mud.Player, before, after rows) error {
	for key := range before {
		if _, stays := after[key]; !stays {
			b.noteChange(tx, key, true)
			if err := b.ranks.Delete(tx, key); err != nil {
				return err
			}
		}
	}
	for key, row := range after {
		if before[key] != row && !player.Guest {
			b.noteChange(tx, key, false)
			if err := b.ranks.Put(tx, key, entry{player.Name, row}); err != nil {
				return err
			}
		}
	}
	return nil
}

// A place is a key of a ranking, with the part that orders it.
type place struct{ standing, key string }

func (board Board) place(key string) place {
	standing, _, _ := strings.Cut(key[len(board):], "/")
	return place{standing, key}
}

// Leaders returns the best of some boards together, and then the rows of some players
// who come lower. Ties share a rank.
func (b *Book) Leaders(also []mud.Thing, limit int, boards ...Board) (table text.Table, err error) {
	err = b.Host.View(func(tx *mud.Tx) error {
		best, err := b.places(tx, boards, limit)
		if err != nil {
			return err
		}
		shown := slices.Clone(best)
		for i := 0; i < len(also) && len(best) == limit; i++ {
			if own, found := b.ownPlace(tx, also[i], boards); found && !slices.Contains(shown, own) {
				shown = append(shown, own)
			}
		}
		slices.SortStableFunc(shown, byStanding)
		if len(shown) > len(best) && shown[len(shown)-1].standing != best[limit-1].standing {
			best, err = b.places(tx, boards, deepestRank)
		}
		for _, p := range shown {
			e, _, err := b.ranks.Get(tx, p.key)
			if err != nil { // one damaged row must not cost everyone the ranking
				b.Host.Log().Error("reading a ranking", "error", err.Error())
				continue
			}
			ahead, _ := slices.BinarySearchFunc(best, p, byStanding)
			rank := strconv.Itoa(ahead+1) + "."
			if ahead == deepestRank {
				rank = strconv.Itoa(ahead) + "+"
			}
			table = append(table, []text.Line{{text.Str(rank)}, {text.Name.Str(e.Name)}, {text.Str(e.Text), text.Faint.Str(b.tieBreak(p, best))}})
		}
		return err
	})
	return table, err
}

func byStanding(a, b place) int { return strings.Compare(a.standing, b.standing) }

func (b *Book) places(tx *mud.Tx, boards []Board, limit int) (best []place, err error) {
	for _, board := range boards {
		keys, err := b.ranks.Keys(tx, string(board), limit)
		if err != nil {
			return nil, err
		}
		for _, key := range keys {
			best = append(best, board.place(key))
		}
	}
	slices.SortStableFunc(best, byStanding)
	return best[:min(limit, len(best))], nil
}

// ownPlace finds a player on some boards from their own data. If that cannot be
// read, they still see the leaders.
func (b *Book) ownPlace(tx *mud.Tx, player mud.Thing, boards []Board) (place, bool) {
	var own rows
	if board := string(boards[0]); strings.HasPrefix(board, "day/") {
		h, _, _ := b.headers.Get(tx, Key(player, match.DailySlot(dateOf(board))))
		own = dayRows(player, h.Match)
	} else {
		r, _, _ := b.records.Get(tx, string(player))
		own = r.rows(player)
	}
	for key := range own {
		for _, board := range boards {
			if strings.HasPrefix(key, string(board)) {
				_, listed, _ := b.ranks.Get(tx, key)
				return board.place(key), listed
			}
		}
	}
	return place{}, false
}
