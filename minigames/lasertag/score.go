package lasertag

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A tally is a player's record.
type tally struct {
	Played int     `json:"played"`
	Won    int     `json:"won"`
	Tags   int     `json:"tags"`
	Tagged int     `json:"tagged"`
	Best   int     `json:"best"` // points in one round
	Last   showing `json:"last"`
}

// A showing is how one round went for one player.
type showing struct {
	Outcome string `json:"outcome"` // won, lost or drawn
	For     int    `json:"for"`
	Against int    `json:"against"`
	Points  int    `json:"points"`
	Tags    int    `json:"tags"`
}

// showing counts it a loss for whoever left before the end.
func (r *round) showing(f *fighter) showing {
	s := showing{"drawn", r.points[f.team], r.points[f.team.other()], f.points, f.tags}
	if s.For < s.Against || f.gone {
		s.Outcome = "lost"
	} else if s.For > s.Against {
		s.Outcome = "won"
	}
	return s
}

// record returns those who beat their own best. One damaged record costs nobody else theirs.
func (g *game) record(r *round) (bests []*fighter, err error) {
	var damage error
	err = g.host.Update(func(tx *mud.Tx) error {
		for _, f := range r.those(func(f *fighter) bool { return !f.isDrone() }) {
			player := f.session.Player()
			if _, stands, _ := tx.Current(player); !stands {
				continue // the account has been deleted
			}
			damage = errors.Join(damage, g.tallies.Edit(tx, player.Thing, func(t *tally) error {
				if t.Played > 0 && f.points > t.Best {
					bests = append(bests, f)
				}
				t.Played, t.Tags, t.Tagged, t.Best = t.Played+1, t.Tags+f.tags, t.Tagged+f.tagged, max(t.Best, f.points)
				t.Last = r.showing(f)
				if t.Last.Outcome == "won" {
					t.Won++
				}
				return nil
			}))
		}
		return nil
	})
	return bests, errors.Join(err, damage)
}

func (g *game) tally(player mud.Thing) (t tally, err error) {
	err = g.host.View(func(tx *mud.Tx) error {
		t, err = g.tallies.Get(tx, player)
		return err
	})
	return t, err
}

func (r *round) score() text.Line {
	return text.Line{red.role().Strf("Red %d", r.points[red]), text.Str(", "), blue.role().Strf("Blue %d", r.points[blue])}
}

func (r *round) standings() text.Table {
	fighters := r.those(func(f *fighter) bool { return !f.isDrone() || !f.gone || f.tags > 0 })
	slices.SortStableFunc(fighters, func(a, b *fighter) int { return b.points - a.points })
	var rows text.Table
	for _, f := range fighters {
		figures := text.Line{text.Strong.Str(text.Count(f.points, "point")), text.Strf(", %s", text.Count(f.tags, "tag"))}
		if f.gone {
			figures = append(figures, text.Faint.Str(" (left)"))
		} else if f.isAway() {
			figures = append(figures, text.Faint.Str(" (away)"))
		}
		rows = append(rows, []text.Line{{f.label()}, {text.Str(f.team.name())}, figures})
	}
	return rows
}

func (r *round) result(f *fighter, isBest bool) text.Doc {
	s := r.showing(f)
	role := map[string]text.Role{"won": text.Good, "lost": text.Bad, "drawn": text.Near}[s.Outcome]
	doc := text.Doc{text.Line{}, append(text.Line{text.Title.Str("Final score: ")}, r.score()...), r.standings(),
		text.Line{role.Strf("Result: %s, %d to %d", s.Outcome, s.For, s.Against)}}
	if isBest {
		doc = append(doc, text.Line{text.Good.Strf("Your best yet: %s!", text.Count(f.points, "point"))})
	}
	next := text.Line{text.Faint.Str("Next: "), command("start"), text.Str(", "), command("boast"), text.Str(", "), command("stats")}
	return append(doc, next)
}

func (g *game) scoreboard() text.Doc {
	g.mu.Lock()
	defer g.mu.Unlock()
	r, heading := g.last, "Last round: "
	if g.round != nil {
		r, heading = g.round, clock(g.round.ends.Sub(g.host.Now()))+" left: "
	}
	if r == nil {
		return text.Doc{text.Line{text.Str("The scoreboard is dark. Light it up with "), command("start"), text.Str(".")}}
	}
	return text.Doc{append(text.Line{text.Title.Str(heading)}, r.score()...), r.standings()}
}

func (g *game) score(s *mud.Session) error {
	s.Send(g.scoreboard()...)
	return nil
}

func (g *game) progress(player mud.Thing) (text.Doc, error) {
	t, err := g.tally(player)
	if t.Played == 0 {
		return text.Doc{text.Line{text.Faint.Str("No rounds yet.")}}, err
	}
	won := text.Faint.Strf("Won %d of %s. Best: %s.", t.Won, text.Count(t.Played, "round"), text.Count(t.Best, "point"))
	return text.Doc{text.Line{won}}, err
}

func (g *game) stats(s *mud.Session) error {
	t, err := g.tally(s.Player().Thing)
	if err == nil {
		s.Send(text.Line{text.Title.Str(title + ": your record")}, text.Linef("Played: %d", t.Played), text.Linef("Won: %d", t.Won),
			text.Linef("Tags: %d", t.Tags), text.Linef("Tagged: %d", t.Tagged), text.Linef("Best round: %s", text.Count(t.Best, "point")))
	}
	return err
}

func (g *game) boast(s *mud.Session) error {
	t, err := g.tally(s.Player().Thing)
	switch {
	case err != nil:
		return err
	case t.Played == 0:
		return text.Refuse(text.Str("Finish a round first: "), command("start"))
	case !s.Trusted() && !g.boasts.Take(string(s.Player().Thing)):
		return text.Refusef("That is too many boasts for one minute. Let it sink in.")
	}
	verb, stop, last := " boasts of ", "!", t.Last
	if last.Outcome != "won" {
		verb, stop = " owns up to ", "."
	}
	tags, points := text.Count(last.Tags, "tag"), text.Count(last.Points, "point")
	doc := text.Doc{text.Line{text.Name.Str(s.Player().Name), text.Str(verb), text.Strong.Str(title),
		text.Strf(": %s %d to %d, with %s for %s%s", last.Outcome, last.For, last.Against, tags, points, stop)}}
	return g.world.Speak(behaviors.Speech{From: s, Self: doc, Others: doc})
}

// forget takes a deleted account out of the round, and its name off the scoreboard.
func (g *game) forget(e mud.Forgotten) {
	g.lineup.Lock()
	defer g.lineup.Unlock()
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range []*round{g.round, g.last} {
		if r == nil {
			continue
		}
		if f := r.entry(e.Player.Thing); f != nil {
			f.name = "(deleted)"
		}
	}
	if f := g.playing(e.Player.Thing); f != nil {
		g.retire(f)
	}
}
