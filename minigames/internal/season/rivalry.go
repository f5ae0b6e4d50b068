package season

import (
	"cmp"
	"fmt"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// rivalryDays is how far back two players' dailies are compared.
const rivalryDays = 28

// A rivalry counts how often one player did better than another, as well, and worse.
type rivalry [3]int

func (r *rivalry) add(comparison int) { r[cmp.Compare(comparison, 0)+1]++ }

func (r rivalry) String() string { return fmt.Sprintf("%d won, %d lost, %d level", r[0], r[2], r[1]) }

// profile adds to finger a member's league wins, and the viewer's record against them.
func (s *season) profile(e behaviors.Profiling) error {
	if e.Other.Guest {
		return nil
	}
	wins, latest := 0, ""
	err := s.champions.each(e.Tx, func(monday string, t title) error {
		if t.find(e.Other.Thing) >= 0 {
			wins, latest = wins+1, ", last in the week of "+monday
		}
		return nil
	})
	e.Add(text.Linef("League wins: %d%s.", wins, latest))
	me := e.Viewer.Player().Thing
	if me == e.Other.Thing {
		return err
	}
	dailies, tables := s.overDailies(e.Tx, me, e.Other.Thing), s.atTables(e.Tx, me, e.Other.Thing)
	if dailies != (rivalry{}) {
		e.Add(text.Linef("You against %s, in recent dailies: %s.", e.Other.Name, dailies))
	}
	if tables != (rivalry{}) {
		e.Add(text.Linef("You against %s, at tables: %s.", e.Other.Name, tables))
	}
	return err
}

func (s *season) overDailies(tx *mud.Tx, me, other mud.Thing) (r rivalry) {
	for _, g := range s.dailies() {
		for ago := range calendar.Day(rivalryDays) {
			date := s.calendar().Today - ago
			if mine, played := g.Book.Daily(tx, me, date); played {
				if theirs, too := g.Book.Daily(tx, other, date); too {
					r.add(ledger.Compare(mine, theirs))
				}
			}
		}
	}
	return r
}

// atTables goes by the games that the first player's history still has.
func (s *season) atTables(tx *mud.Tx, me, other mud.Thing) (r rivalry) {
	order := map[game.Outcome]int{game.Won: 0, game.Drawn: 1, game.Lost: 2}
	history, _ := s.Cardroom.Store.History(tx, me) // matches reports any damage
	for _, entry := range history {
		m, _, _ := s.library.Book(entry.Game).Outline(tx, entry.Address.MatchID())
		if mine, theirs := m.Find(me), m.Find(other); m.Opposed() && mine >= 0 && theirs >= 0 && !m.Result(mine).Void {
			r.add(order[m.ResultOf(me).Outcome] - order[m.ResultOf(other).Outcome])
		}
	}
	return r
}
