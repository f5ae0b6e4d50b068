package ledger

import (
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// Best returns the player's best on level n, if they have won it.
func (r Record) Best(info game.Info, n int) (Best, bool) {
	best, won := r.Levels[rules.LevelID(info, n)]
	return best, won
}

// LevelToPlay is the level last opened or, if that is won, the next that is not.
func (r Record) LevelToPlay(info game.Info) int {
	last, count := max(match.OfSlot(info, r.Current).Level, 1), len(info.Levels)
	for i := range count {
		n := (last-1+i)%count + 1
		if _, won := r.Best(info, n); !won {
			return n
		}
	}
	return last
}

// LevelTally is "3 of 24 won, 2 perfect".
func (r Record) LevelTally(info game.Info) string {
	wins, perfect := 0, 0
	for i := range info.Levels {
		best, won := r.Best(info, i+1)
		if won {
			wins++
		}
		if best.Perfect {
			perfect++
		}
	}
	tally := fmt.Sprintf("%d of %d won", wins, len(info.Levels))
	if perfect > 0 {
		tally += fmt.Sprintf(", %d perfect", perfect)
	}
	return tally
}

// Progress says in a line where the player stands.
func (r Record) Progress(info game.Info, now calendar.Page) (line text.Line) {
	add := func(spans ...text.Span) {
		if line != nil {
			line = append(line, text.Str(" "))
		}
		line = append(line, spans...)
	}
	if info.Daily {
		state := text.Near.Str("waiting")
		if r.Done(now) {
			state = text.Strong.Str(string(r.Outcome))
		} else if r.Daily == r.Today(now) {
			state = text.Near.Str("under way")
		}
		add(text.Faint.Str("Today: "), state, text.Faint.Strf(". Streak: %d.", r.Streak(now)))
	}
	if len(info.Levels) > 0 {
		add(text.Faint.Strf("Levels: %s.", r.LevelTally(info)))
	}
	if rules.TableOnly(info) {
		players := fmt.Sprintf("For %d", info.Seats)
		if info.MinSeats > 0 && info.MinSeats < info.Seats {
			players = fmt.Sprintf("For %d to %d", info.MinSeats, info.Seats)
		}
		if rules.Can(info, game.Bots) {
			players += ", with bots if you like"
		}
		add(text.Faint.Str(players + "."))
		if all := r.People.plus(r.Bots); all.Played > 0 {
			add(text.Faint.Strf("%s.", all))
		}
	}
	return line
}
