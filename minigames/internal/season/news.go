package season

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A visit is how things stood when a player last left.
type visit struct {
	Left time.Time `json:"left"`
	// Ahead are those of their circle who were ahead of them in the league.
	Ahead []mud.Thing `json:"ahead,omitempty"`
}

func ahead(league ledger.Totals, me mud.Player, circle club.Circle) (players []mud.Thing) {
	for _, other := range circle.Members {
		if league.Of(other.Thing).Count > league.Of(me.Thing).Count {
			players = append(players, other.Thing)
		}
	}
	return players
}

func (s *season) seeOut(e mud.LoggedOut) {
	me := e.Session.Player()
	if me.Guest {
		return
	}
	league, err := s.leagueNow()
	next, needed := visit{Left: s.Host.Now().Truncate(time.Second)}, false
	s.log("noting a visit", cmp.Or(err, s.Host.View(func(tx *mud.Tx) error {
		circle, err := s.club.Circle(tx, me)
		last, _ := s.visits.Get(tx, me.Thing) // a damaged one is replaced
		next.Ahead = ahead(league, me, circle)
		// With nobody else to tell of, only the date matters.
		needed = len(circle.Members) > 1 || s.dateOf(last.Left) != s.dateOf(next.Left)
		return err
	})))
	if !needed {
		return
	}
	s.log("noting a visit", s.Host.Update(func(tx *mud.Tx) error {
		if _, stands, err := tx.Current(me); !stands {
			return err
		}
		return s.visits.Set(tx, me.Thing, next)
	}))
}

func (s *season) dateOf(t time.Time) calendar.Day {
	return calendar.At(t.In(s.Host.Now().Location())).Today
}

// welcome gives a member the news. A page has it above the cards too, so there it need not draw the eye.
func (s *season) welcome(e mud.LoggedIn) {
	me := e.Session.Player()
	if me.Guest {
		return
	}
	s.log("settling the league", s.champions.settle(s.champions.lastMonday(), false))
	var news text.Doc
	league, err := s.leagueNow()
	if err == nil {
		err = s.Host.View(func(tx *mud.Tx) error {
			circle, err := s.club.Circle(tx, me)
			news = s.news(tx, me, circle, league)
			return err
		})
	}
	e.Session.Report(err)
	if len(news) > 0 {
		e.Session.Send(append(text.Doc{text.Envelope{Kind: text.News}, text.Line{}}, news...)...)
	}
}

// news says what has happened since a member's last visit, and who is winning.
func (s *season) news(tx *mud.Tx, me mud.Player, circle club.Circle, league ledger.Totals) text.Doc {
	last, _ := s.visits.Get(tx, me.Thing) // a damaged one is as none
	news := screen.Lines(nil, s.doings(tx, me, circle, last, league)...)
	news = screen.Lines(news, s.club.ChatSince(tx, me, circle, last.Left))
	if s.dateOf(last.Left) < s.calendar().Today {
		news = screen.Lines(news, s.yesterdaysWinners(tx))
	}
	lead := leadLine(tx, league, me)
	if lead == nil || s.champions.title(tx, s.champions.lastMonday().String()).Settled.After(last.Left) {
		news = screen.Lines(news, s.champions.line(tx))
	}
	return screen.Lines(news, lead)
}

// doings say who has played since a visit, and who has passed the player.
func (s *season) doings(tx *mud.Tx, me mud.Player, circle club.Circle, last visit, league ledger.Totals) []text.Line {
	const mostPassings = 3
	games, today, left := s.dailies(), s.calendar().Today, s.dateOf(last.Left)
	own := league.Of(me.Thing).Count
	inLeague := own > 0 && left.Monday() == today.Monday()
	var played []mud.Player
	var passings []text.Line
	var mine day
	var dayOfPassing string
	if left != today {
		dayOfPassing = left.Format("Monday") + "'s "
	}
	for _, other := range circle.Members {
		if other.Thing == me.Thing {
			continue
		}
		if mine.results == nil {
			mine = dayOf(tx, me, games, left)
		}
		var passed []string
		for i, g := range games {
			if !mine.results[i].Won() {
				continue
			}
			m, counts := g.Book.Daily(tx, other.Thing, left)
			if counts && !m.Result(0).Ended.Before(last.Left) && ledger.Compare(m, mine.results[i]) < 0 {
				passed = append(passed, dayOfPassing+g.Info.Title)
			}
		}
		if inLeague && league.Of(other.Thing).Count > own && !slices.Contains(last.Ahead, other.Thing) {
			passed = append(passed, "the league")
		}
		if passed != nil && len(passings) < mostPassings {
			where := text.Strf(" in %s.", text.List(passed, "and"))
			passings = append(passings, text.Line{text.Name.Str(other.Name), text.Near.Str(" passed you"), where})
		}
		if playedSince(tx, other, games, last.Left, max(left, today-daysInWeek), today) {
			played = append(played, other)
		}
	}
	if played == nil {
		return passings
	}
	lead, more := "Since your last visit, ", "league"
	if slices.ContainsFunc(played, func(other mud.Player) bool { return playedSince(tx, other, games, time.Time{}, today, today) }) {
		more = "today"
	}
	if last.Left.IsZero() {
		lead = "This past week, "
	}
	who := append(text.Line{text.Str(lead)}, names(played)...)
	who = append(who, text.Str(" played. See "), text.Cmd(more), text.Str("."))
	return append([]text.Line{who}, passings...)
}

// playedSince reports whether a player has finished a daily of some dates, at or after a time.
func playedSince(tx *mud.Tx, player mud.Player, games []*registry.Game, since time.Time, from, to calendar.Day) bool {
	for date := to; date >= from; date-- {
		for _, g := range games {
			if m, counts := g.Book.Daily(tx, player.Thing, date); counts && !m.Result(0).Ended.Before(since) {
				return true
			}
		}
	}
	return false
}

// yesterdaysWinners names who came first in each daily, or is nil.
func (s *season) yesterdaysWinners(tx *mud.Tx) (line text.Line) {
	const mostTied = 2
	for _, g := range s.dailies() {
		placings, _ := g.Book.Placings(tx, s.calendar().Today-1, false, mostTied+1) // its own ranking reports any damage
		var first []mud.Player
		for _, p := range placings {
			if player, found := p.Player(tx); found && p.Won && p.Place == 1 {
				first = append(first, player)
			}
		}
		switch {
		case first == nil:
			continue
		case line == nil:
			line = text.Line{text.Strong.Str("Yesterday's winners: ")}
		default:
			line = append(line, text.Str("; "))
		}
		line = append(append(line, text.Faint.Str(g.Info.Title+", ")), names(first[:min(len(first), mostTied)])...)
		if len(first) > mostTied {
			line = append(line, text.Str(" and more"))
		}
	}
	if line != nil {
		line = append(line, text.Str("."))
	}
	return line
}
