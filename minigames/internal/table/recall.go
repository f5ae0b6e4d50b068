package table

import (
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A recall is how much of what has gone before is shown with a table.
type recall int

const (
	lastReport recall = iota + 1 // of a party game, whose board does not say what just happened
	everything                   // the recent reports and talk
)

const (
	// roundsRecalled reaches back past a night of secret moves.
	roundsRecalled = 40
	mostReports    = 6
)

// A memory is one report or line of talk, and how many rounds came before it.
type memory struct {
	rounds int
	doc    text.Doc
}

// recall builds the newcomer's recap.
func (d *draft) recall() {
	if d.newcomer == nil {
		return
	}
	memories := d.reports()
	if d.missed == everything {
		memories = append(memories, d.talk()...)
	}
	slices.SortStableFunc(memories, func(a, b memory) int { return a.rounds - b.rounds })
	for _, m := range memories {
		d.recap = append(d.recap, m.doc...)
	}
}

// reports are played again from the moves, so they are stored nowhere and each seat has its own.
func (d *draft) reports() (reports []memory) {
	m, most := d.before.match(), 1
	if d.missed == everything {
		most = min(mostReports, 2*m.Seats())
	}
	if d.views == nil || m.ID != d.sheet.ID || !m.Opposed() || d.missed == lastReport && !m.Terms.Party || d.gathering {
		return nil
	}
	m, _ = m.Without(d.t.all.ignoredBy(d.newcomer))
	from := max(len(m.Rounds)-roundsRecalled, 0)
	course, err := run.Light(d.code(), d.caller(), match.Course(d.code(), m, d.seatFor(d.by), from))
	if err != nil {
		return nil // the board matters more
	}
	for i, view := range course {
		doc := view.Report
		if i > 0 {
			doc = screen.Recalled(d.game.Info, d.Name, m, m.Rounds[from+i-1][0], doc)
		} else if from > 0 || !m.Terms.Party {
			continue
		}
		if len(doc) > 0 {
			reports = append(reports, memory{from + i, doc})
		}
	}
	return reports[max(len(reports)-most, 0):]
}

// talk leaves out what the newcomer was not to hear at the time.
func (d *draft) talk() (talk []memory) {
	ts := d.t.all
	if d.past || !d.stored {
		return nil
	}
	ts.log("reading a table's talk", ts.Host.View(func(tx *mud.Tx) error {
		for _, line := range ts.Store.Talk(tx, d.Code) {
			rounds, current := line.Rounds, line.Match == d.Dealt
			if !current {
				rounds = -1
			}
			withheld := line.Aside && current && d.match().Playing(d.by)
			if line.From == d.by || !withheld && ts.World.Reaches(tx, line.From, d.by) {
				talk = append(talk, memory{rounds, behaviors.Spoken(line.Name, line.Words, line.Emote)})
			}
		}
		return nil
	}))
	return talk
}

func (ts *Tables) ignoredBy(s *mud.Session) func(mud.Thing) bool {
	return func(speaker mud.Thing) bool { return ts.World.Ignores(s, speaker) }
}

// filterViews gives each of those who ignore someone a view of the match without that
// person's notes, which a game may have drawn anywhere.
func (d *draft) filterViews() {
	if len(d.sheet.Notes) == 0 || d.views == nil {
		return
	}
	d.ownViews = map[mud.Thing]rules.View{}
	for _, v := range d.audience {
		s := d.t.all.session(v.Player)
		if s == nil {
			continue
		}
		if m, fewer := d.sheet.Without(d.t.all.ignoredBy(s)); fewer {
			views, err := match.NewLive(d.code(), match.Limits{}, m).Advance(d.caller(), d.change.Viewers())
			if err != nil { // a later move needed the note
				views = d.views
			}
			d.ownViews[v.Player] = views[d.seatFor(v.Player)]
		}
	}
}
