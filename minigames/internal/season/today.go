package season

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/verbs"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	narrowest   = 40
	cellWidth   = 4
	boastsShown = 12
)

// dayOfBoasts has a player's latest boast of each game, on one date.
type dayOfBoasts struct {
	Date   calendar.Day     `json:"date"`
	ByGame map[string]boast `json:"by_game"`
}

type boast struct {
	When  time.Time `json:"when"`
	Words text.Line `json:"words"`
}

func (s *season) keepBoast(e verbs.Boast) {
	today, player := s.calendar().Today, e.From.Player()
	defer s.changed()
	s.log("keeping a boast", s.Host.Update(func(tx *mud.Tx) error {
		if _, stands, err := tx.Current(player); !stands {
			return err
		}
		return s.boasts.Edit(tx, player.Thing, func(day *dayOfBoasts) error {
			if day.Date != today {
				*day = dayOfBoasts{today, map[string]boast{}}
			}
			day.ByGame[e.Game] = boast{s.Host.Now().UTC(), e.Words}
			return nil
		})
	}))
}

// A day is one player's results in each daily. One that is not over does not count.
type day struct {
	mud.Player
	results    []match.Match
	done, wins int
}

func dayOf(tx *mud.Tx, player mud.Player, games []*registry.Game, date calendar.Day) day {
	d := day{Player: player, results: make([]match.Match, len(games))}
	for i, g := range games {
		if m, counts := g.Book.Daily(tx, player.Thing, date); counts {
			d.results[i], d.done = m, d.done+1
			if m.Won() {
				d.wins++
			}
		}
	}
	return d
}

func (s *season) todayCommand(session *mud.Session, _ string) error {
	league, err := s.leagueNow()
	if err != nil {
		return err
	}
	return s.Host.View(func(tx *mud.Tx) error {
		circle, err := s.club.Circle(tx, session.Player())
		doc := s.today(tx, session.Player(), circle)
		if doc == nil {
			doc = screen.Lines(text.Doc{text.Line{text.Str("Nobody has finished a daily yet. See "), text.Cmd("games"), text.Str(".")}}, circle.Advice())
		}
		heading := text.Line{text.Title.Str("Today, " + s.calendar().Today.Format("Monday 2 January"))}
		session.Send(screen.Lines(append(text.Doc{heading}, doc...), leadLine(tx, league, session.Player()))...)
		return err
	})
}

// today is the table of a circle's results, and their boasts. It is nil if there are neither.
func (s *season) today(tx *mud.Tx, viewer mud.Player, circle club.Circle) (doc text.Doc) {
	games, date := s.dailies(), s.calendar().Today
	var played []day
	var absent []mud.Player
	own := day{results: make([]match.Match, len(games))}
	for _, member := range circle.Members {
		d := dayOf(tx, member, games, date)
		if member.Thing == viewer.Thing {
			own = d
		}
		if d.done > 0 {
			played = append(played, d)
		} else {
			absent = append(absent, member)
		}
	}
	if played != nil {
		slices.SortStableFunc(played, func(a, b day) int { return cmp.Or(b.wins-a.wins, b.done-a.done) })
		doc = append(doc, table(games, played, own))
		if absent != nil {
			doc = append(doc, append(text.Line{text.Faint.Str("Not yet: ")}, names(absent)...))
		}
	}
	if doc = append(doc, s.todaysBoasts(tx, viewer, circle)...); doc != nil {
		doc = screen.Lines(doc, circle.Advice())
	}
	return doc
}

// table has a row for each player and a column for each game. More games than fit go on below.
func table(games []*registry.Game, played []day, own day) (pic text.Picture) {
	width, assisted := 0, false
	for _, d := range played {
		width = max(width, len(d.Name))
		var said []string
		for i, m := range d.results {
			if m.Over() {
				_, words := cell(games[i], m, own.results[i].Over())
				said, assisted = append(said, games[i].Info.Title+", "+words), assisted || m.Assisted
			}
		}
		pic.Spoken = append(pic.Spoken, d.Name+": "+strings.Join(said, "; ")+".")
	}
	across := (narrowest - width) / cellWidth
	for from := 0; from < len(games); from += across {
		header := text.Line{text.Str(strings.Repeat(" ", width))}
		rows := make([]text.Line, len(played))
		for i, d := range played {
			rows[i] = text.Line{text.Name.Str(d.Name), text.Str(strings.Repeat(" ", width-len(d.Name)))}
		}
		for at := from; at < min(from+across, len(games)); at++ {
			header = appendCell(header, text.Faint.Strf("%.3s", games[at].Info.ID))
			for i, d := range played {
				mark, _ := cell(games[at], d.results[at], own.results[at].Over())
				if d.results[at].Over() && own.results[at].Over() {
					mark.Command = games[at].Info.ID + " replay " + d.Name
				}
				rows[i] = appendCell(rows[i], mark)
			}
		}
		pic.Rows = slices.Concat(pic.Rows, []text.Line{header}, rows)
	}
	pic.Legend = text.Line{text.Faint.Str("Lower is better. X lost")}
	if assisted {
		pic.Legend = append(pic.Legend, text.Faint.Str(", * assisted"))
	}
	return pic
}

func appendCell(row text.Line, mark text.Span) text.Line {
	return append(row, text.Str(strings.Repeat(" ", cellWidth-len(mark.Text))), mark)
}

// cell is a result in three characters, and in words. Where the best score is part of the
// answer, it is kept from a viewer who has yet to finish.
func cell(g *registry.Game, m match.Match, viewerDone bool) (mark text.Span, words string) {
	result, star := m.Result(0), ""
	if m.Assisted {
		star = "*"
	}
	score := strconv.Itoa(result.Score) + star
	switch hidden := g.Book.MeasuresOverPar() && !viewerDone; {
	case !m.Over():
		return text.Faint.Str("."), ""
	case result.Outcome == game.Lost:
		return text.Bad.Str("X"), "lost"
	case result.Outcome == game.Drawn:
		return text.Near.Str("="), "drawn"
	case hidden, result.Score == 0 && g.Info.Unit == "", len(score) >= cellWidth:
		return text.Good.Str("ok" + star), "won"
	}
	return text.Good.Str(score), screen.PublicPhrase(m, 0)
}

func (s *season) todaysBoasts(tx *mud.Tx, viewer mud.Player, circle club.Circle) (doc text.Doc) {
	var all []boast
	for _, member := range circle.Members {
		day, _ := s.boasts.Get(tx, member.Thing) // a damaged one is not of today
		if day.Date != s.calendar().Today || !s.World.Reaches(tx, member.Thing, viewer.Thing) {
			continue
		}
		for _, b := range day.ByGame {
			all = append(all, boast{b.When, append(text.Line{text.Name.Str(member.Name)}, b.Words...)})
		}
	}
	slices.SortFunc(all, func(a, b boast) int {
		return cmp.Or(a.When.Compare(b.When), cmp.Compare(a.Words.String(), b.Words.String()))
	})
	if earlier := len(all) - boastsShown; earlier > 0 {
		all, doc = all[earlier:], text.Doc{text.Line{text.Faint.Str(text.Count(earlier, "earlier boast") + ", and then:")}}
	}
	for _, b := range all {
		doc = append(doc, append(text.Line{text.Faint.Str(b.When.In(s.Host.Now().Location()).Format("15:04 "))}, b.Words...))
	}
	return doc
}
