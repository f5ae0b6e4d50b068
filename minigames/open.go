package minigames

import (
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// archiveDays is how far back the archive goes. Deal.Pick relies on it.
const archiveDays = 1000

func (g *hosted) start(s *mud.Session, _ string) error {
	if t := g.tableOf(s); t != nil {
		return t.begin(s, 0)
	}
	rec, err := g.record(s.Player().Thing)
	if err != nil {
		return err
	}
	if !g.Info.Daily {
		return g.openLevel(s, g.levelToPlay(rec))
	}
	today := max(g.today(), rec.Latest)
	return g.open(s, attempt{Mode: modeDaily, Date: today}, func(tx *mud.Tx, r *record) (err error) {
		if r.Daily == today {
			return nil
		}
		if r.dailyOpen() {
			r.Played++
			tx.Send(s, text.Line{text.Faint.Strf("Your unfinished puzzle of %s is put away, as played and not won.", r.Daily)})
			err = g.attempts.Delete(tx, attemptKey(s.Player().Thing, attempt{Mode: modeDaily, Date: r.Daily}.slot()))
		}
		r.Latest, r.Daily, r.Outcome = today, today, game.Playing
		return err
	})
}

func (g *hosted) practice(s *mud.Session, _ string) error {
	if t := g.tableOf(s); t != nil {
		return t.begin(s, 0)
	}
	return g.openAfresh(s, attempt{Mode: modePractice}, nil)
}

func (g *hosted) archive(s *mud.Session, args string) error {
	if g.tableOf(s) != nil {
		return errAtTable("The archive is not")
	}
	newest := g.oldestRanked() - 1
	date := newest
	if args != "" && date.UnmarshalText([]byte(args)) != nil {
		return g.refuse("A date is written as year, month and day.", "archive "+newest.String())
	}
	if oldest := g.today() - archiveDays; date > newest || date < oldest {
		return text.Refusef("The archive runs from %s to %s.", oldest, newest)
	}
	return g.open(s, attempt{Mode: modeArchive, Date: date}, func(_ *mud.Tx, r *record) error {
		r.Latest = max(r.Latest, g.today())
		return nil
	})
}

// open makes the attempt in blank's slot the current one, and deals it if there
// is none. Also, if not nil, joins the update.
func (g *hosted) open(s *mud.Session, blank attempt, also func(*mud.Tx, *record) error) error {
	var a attempt
	var found bool
	err := g.host.View(func(tx *mud.Tx) (err error) {
		a, found, err = g.attempts.Get(tx, attemptKey(s.Player().Thing, blank.slot()))
		return err
	})
	switch {
	case err != nil:
		return err
	case found:
		return g.present(s, a, also)
	}
	return g.openAfresh(s, blank, also)
}

func (g *hosted) openAfresh(s *mud.Session, a attempt, also func(*mud.Tx, *record) error) (err error) {
	if a.dealt, err = g.dealFor(callerOf(s), a, 1); err != nil {
		return err
	}
	return g.present(s, a, also)
}

// present stores an attempt as the current one, and shows it.
func (g *hosted) present(s *mud.Session, a attempt, also func(*mud.Tx, *record) error) error {
	view, err := g.view(callerOf(s), a, 0)
	if err != nil {
		return err
	}
	player := s.Player().Thing
	err = g.host.Update(func(tx *mud.Tx) error {
		return g.records.Edit(tx, player, func(r *record) error {
			if r.Current = a.slot(); also != nil {
				if err := also(tx, r); err != nil {
					return err
				}
			}
			return g.attempts.Put(tx, attemptKey(player, a.slot()), a)
		})
	})
	if err != nil {
		return err
	}
	g.cursors.reset(s)
	s.Send(g.opening(a, view)...)
	if a.Result == nil {
		g.pars.begin(g, a)
	}
	return nil
}
