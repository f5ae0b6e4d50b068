package table

import (
	"slices"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Summary is what can be known of a table in memory at a glance, without waiting for it.
type Summary struct {
	seating.Seating
	// Match is zero if there is none on the table.
	Match match.Match
	t     *table
}

func (t *table) summary() Summary {
	if t == nil {
		return Summary{}
	}
	st := t.now()
	summary := Summary{st.Seating, st.match(), t}
	if g := t.all.Games.Find(st.Game); g != nil {
		summary.Options = rules.Chosen(g.Info, st.Options)
	}
	return summary
}

// UnderWay reports whether a game is being played there.
func (s Summary) UnderWay() bool { return s.Match.Mode != "" && !s.Match.Over() }

// Joinable reports whether a stranger could sit down.
func (s Summary) Joinable() bool {
	_, err := s.t.seatFor(s.t.now(), "", true)
	return err == nil
}

// Vacancy says who sits there, and whom they are waiting for.
func (s Summary) Vacancy() text.Line {
	d := s.t.draft("")
	if d.game == nil {
		return text.Linef("Its game has been taken away for now.")
	}
	return d.gatheringFor(viewpoint{}).Vacancy(d.underWay())
}

// Attended reports whether anyone who sits there is looking.
func (s Summary) Attended() bool {
	return slices.ContainsFunc(s.People(), func(who seating.Sitter) bool { return s.t.presenceOf(s.t.now(), who.Thing) == looking })
}

// Listed returns the tables that have a spot, in no order.
func (ts *Tables) Listed() (listed []Summary) {
	ts.mu.RLock()
	defer ts.mu.RUnlock()
	for _, t := range ts.bySpot {
		listed = append(listed, t.summary())
	}
	return listed
}

// Seated returns the live table at which a player sits, or the zero Summary.
func (ts *Tables) Seated(player mud.Thing) Summary { return ts.seatOf(player).summary() }

// Current returns the address of the table or game that a player is at, or else of their
// live seat, and whether they have one.
func (ts *Tables) Current(s *mud.Session) (seating.Address, bool) {
	at := ts.Where.Of(s)
	if address, visiting := at.Visits[at.Game]; visiting {
		return address, true
	}
	seat := ts.Seated(s.Player().Thing)
	return seating.Address{Code: seat.Code}, seat.Code != ""
}

// Share notes that a table's code is being given out, and returns the table.
func (ts *Tables) Share(s *mud.Session, code seating.Code) (summary Summary, err error) {
	err = ts.with(code, func(t *table) error {
		summary = t.summary()
		if summary.Known || !summary.Seats(s.Player().Thing) {
			return nil
		}
		return t.change(s.Player().Thing, func(d *draft) error {
			d.Known = true
			return nil
		})
	})
	return summary, err
}

// Hosted reports whether a member sits at the live table with a code.
func (ts *Tables) Hosted(code seating.Code) (hosted bool) {
	ts.log("finding a table", ts.with(code, func(t *table) error {
		return ts.Host.View(func(tx *mud.Tx) error {
			hosted = !t.now().Slow && slices.ContainsFunc(t.now().People(), func(who seating.Sitter) bool {
				player, stands, _ := tx.Current(mud.Player{Thing: who.Thing, Name: who.Name})
				return stands && !player.Guest
			})
			return nil
		})
	}))
	return hosted
}

// Link returns the address of the page that leads to a table, or "" if there is none.
func (ts *Tables) Link(s *mud.Session, code seating.Code) (link string) {
	ts.log("making a link", mud.Raise(ts.Host, mud.Linking{Session: s, Word: string(code), Found: func(url string) { link = url }}, nil))
	return link
}
