package screen

import (
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
)

// Address returns the last word of the address of a lone player's match, such as
// "flow-2027-01-15", "flow-archive-2027-01-02", "flow-level-3" or "flow-practice".
func (g Game) Address(a match.Match) string {
	switch a.Mode {
	case match.Daily:
		return g.Info.ID + "-" + a.Date.String()
	case match.Archive:
		return g.Info.ID + "-archive-" + a.Date.String()
	case match.Level:
		return g.Info.ID + "-level-" + strconv.Itoa(a.Level)
	}
	return g.Info.ID + "-practice"
}

// Addressed returns a blank for what follows the game's id and its hyphen in an address,
// and whether the game has such a match.
func Addressed(info game.Info, rest string) (match.Match, bool) {
	switch kind, which, _ := strings.Cut(rest, "-"); kind {
	case "practice":
		return match.Match{Mode: match.Practice}, which == ""
	case "level":
		n, err := strconv.Atoi(which)
		if n < 1 || n > len(info.Levels) {
			return match.Match{Mode: match.Level}, err == nil && n == 0 // a retired one
		}
		return match.OfLevel(info, n), true
	case "archive":
		date, ok := calendar.Parse(which)
		return match.Match{Mode: match.Archive, Date: date}, ok && info.Daily
	}
	date, ok := calendar.Parse(rest)
	return match.Match{Mode: match.Daily, Date: date}, ok && info.Daily
}
