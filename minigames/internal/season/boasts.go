package season

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/verbs"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// dayOfBoasts has a player's boasts on one date: for each game, that of the daily and the latest other.
type dayOfBoasts struct {
	Date   calendar.Day `json:"date"`
	Boasts []boast      `json:"boasts"`
}

type boast struct {
	When   time.Time `json:"when"`
	Game   string    `json:"game"`
	Daily  bool      `json:"daily,omitempty"` // that day's
	Verb   string    `json:"verb"`
	Of     string    `json:"of"`
	Result string    `json:"result"`
}

func (s *season) keepBoast(e verbs.Boast) {
	today, player := s.calendar().Today, e.From.Player()
	said := boast{s.Host.Now().UTC(), e.Game, e.Daily == today, e.Verb, e.Of, e.Result}
	defer s.changed()
	s.log("keeping a boast", s.Host.Update(func(tx *mud.Tx) error {
		if _, stands, err := tx.Current(player); !stands {
			return err
		}
		return s.boasts.Edit(tx, player.Thing, func(day *dayOfBoasts) error {
			kept := slices.DeleteFunc(day.Boasts, func(b boast) bool { return day.Date != today || b.Game == said.Game && b.Daily == said.Daily })
			*day = dayOfBoasts{today, append(kept, said)}
			return nil
		})
	}))
}

// todaysBoasts returns a line for each in a circle, from the earliest.
func (s *season) todaysBoasts(tx *mud.Tx, viewer mud.Player, circle club.Circle) text.Doc {
	var all []text.Line
	for _, member := range circle.Members {
		day, _ := s.boasts.Get(tx, member.Thing) // a damaged one is not of today
		if day.Date != s.calendar().Today || !s.World.Reaches(tx, member.Thing, viewer.Thing) {
			continue
		}
		for _, b := range day.Boasts {
			all = append(all, s.boastLine(tx, viewer, member, b))
		}
	}
	all = slices.DeleteFunc(all, func(line text.Line) bool { return line == nil })
	slices.SortStableFunc(all, func(a, b text.Line) int { return cmp.Compare(a[0].Text, b[0].Text) }) // which is the time
	return screen.Lines(nil, all...)
}

// boastLine is nil for a daily that does not count, and has no score that the day's table would hide.
func (s *season) boastLine(tx *mud.Tx, viewer, from mud.Player, b boast) text.Line {
	result := ": " + b.Result
	if g := s.Games.Find(b.Game); b.Daily && g != nil {
		if _, counts := g.Book.Daily(tx, from.Thing, s.calendar().Today); !counts {
			return nil
		}
		if _, done := g.Book.Daily(tx, viewer.Thing, s.calendar().Today); !done && g.Book.MeasuresOverPar() {
			result = "."
		}
		b.Of = g.Info.Title
	}
	when := b.When.In(s.Host.Now().Location()).Format("15:04 ")
	return text.Line{text.Faint.Str(when), text.Name.Str(from.Name), text.Str(b.Verb), text.Strong.Str(b.Of), text.Str(result)}
}
