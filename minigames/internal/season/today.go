package season

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	narrowest = 40
	cellWidth = 4
)

// An extent is how many rows, besides the viewer's, and how many boasts are shown.
type extent struct{ rows, boasts int }

var (
	inFull    = extent{rows: math.MaxInt, boasts: 12}
	atAGlance = extent{rows: 6, boasts: 2} // which leaves a phone room for the puzzles
)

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
		doc := s.today(tx, session.Player(), circle, inFull)
		if doc == nil {
			nobody := text.Line{text.Str("Nobody has finished a daily yet. See "), text.Cmd("games"), text.Str(".")}
			doc = screen.Lines(nil, nobody, circle.Advice())
		}
		heading := text.Line{text.Title.Str("Today, " + s.calendar().Today.Format("Monday 2 January"))}
		session.Send(screen.Lines(append(text.Doc{heading}, doc...), leadLine(tx, league, session.Player()))...)
		return err
	})
}

// today is the table of a circle's results, and their boasts. It is nil if there are neither.
func (s *season) today(tx *mud.Tx, viewer mud.Player, circle club.Circle, most extent) (doc text.Doc) {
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
	slices.SortStableFunc(played, func(a, b day) int { return cmp.Or(b.wins-a.wins, b.done-a.done) })
	shown := slices.Clone(played[:min(len(played), most.rows)])
	if i := slices.IndexFunc(played, func(d day) bool { return d.Thing == viewer.Thing }); i >= most.rows {
		shown = append(shown, own)
	}
	if played != nil {
		doc = append(doc, table(games, shown, own))
		if absent != nil {
			doc = append(doc, append(text.Line{text.Faint.Str("Not yet: ")}, names(absent)...))
		}
	}
	boasts := s.todaysBoasts(tx, viewer, circle)
	earlier := max(len(boasts)-most.boasts, 0)
	doc = append(doc, boasts[earlier:]...)
	switch {
	case most == inFull && earlier > 0:
		doc = append(doc, text.Line{text.Faint.Strf("And %s.", text.Count(earlier, "earlier boast"))})
	case earlier > 0 || len(shown) < len(played):
		doc = append(doc, text.Line{text.Span{Text: "The rest of today", Command: "today"}})
	}
	if doc != nil {
		doc = screen.Lines(doc, circle.Advice())
	}
	return doc
}

// table has a row for each player and a column for each game. More games than fit go on below.
func table(games []*registry.Game, played []day, own day) (pic text.Picture) {
	width, key := 0, map[string]bool{}
	for _, d := range played {
		width = max(width, len(d.Name))
		var said []string
		for i, m := range d.results {
			if m.Over() {
				mark, words := cell(games[i], m, own.results[i].Over())
				said = append(said, games[i].Info.Title+", "+words)
				key[strings.TrimSuffix(mark.Text, "*")], key["*"] = true, key["*"] || strings.HasSuffix(mark.Text, "*")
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
	legend := "Lower is better"
	for _, entry := range []string{"ok won", "X lost", "= drawn", "* assisted"} {
		if mark, _ := text.Cut(entry); key[mark] {
			legend += ", " + entry
		}
	}
	pic.Legend = text.Line{text.Faint.Str(legend)}
	return pic
}

func appendCell(row text.Line, mark text.Span) text.Line {
	return append(row, text.Str(strings.Repeat(" ", cellWidth-len(mark.Text))), mark)
}

// cell is a result in three characters, and in words. Where the best score is part of the
// answer, it is kept from a viewer who has yet to finish.
func cell(g *registry.Game, m match.Match, viewerDone bool) (mark text.Span, words string) {
	result, star, aid := m.Result(0), "", ""
	if m.Assisted {
		star, aid = "*", ", assisted"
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
		return text.Good.Str("ok" + star), "won" + aid
	}
	return text.Good.Str(score), screen.PublicPhrase(m, 0)
}
