package season

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	daysInWeek = 7
	// countedDays are a player's best, so that a missed day or a weekend off need not end their week.
	countedDays = 5
	// leagueRows are listed, besides those of the viewer's circle.
	leagueRows = 10
)

func points(p ledger.Placing) int {
	byPlace := [...]int{10, 8, 6, 5, 4, 3}
	switch {
	case !p.Won:
		return 0
	case p.Assisted:
		return 1
	}
	return byPlace[min(p.Place, len(byPlace))-1]
}

func leagueHelp() text.Doc {
	return text.Doc{text.Linef("  Each daily gives 10, 8, 6, 5 and 4 points to its first five winners, 3 to the rest, "+
		"and 1 for an assisted win. "+
		"Your best %d days count, from Monday to Sunday.", countedDays)}
}

// addUp returns what makes the table of the week from a Monday.
func (s *season) addUp(monday calendar.Day) ledger.Adder {
	return func(tx *mud.Tx) (ledger.Totals, error) {
		totals, byDay := map[mud.Thing]ledger.Total{}, map[mud.Thing][]int{}
		for day := range daysInWeek {
			placings, err := s.library.Placings(tx, monday+calendar.Day(day))
			if err != nil {
				return ledger.Totals{}, err
			}
			for _, p := range placings {
				if byDay[p.Thing] == nil {
					byDay[p.Thing], totals[p.Thing] = make([]int, daysInWeek), ledger.Total{Row: p.Row}
				}
				byDay[p.Thing][day] += points(p)
			}
		}
		for player, days := range byDay {
			slices.Sort(days)
			total := totals[player]
			for _, earned := range days[daysInWeek-countedDays:] {
				total.Count += earned
			}
			totals[player] = total
		}
		return ledger.Rank(totals), nil
	}
}

func (s *season) league(monday calendar.Day) (ledger.Totals, error) {
	return s.library.Remember("league "+monday.String(), monday+daysInWeek-1, s.addUp(monday))
}

func (s *season) leagueNow() (ledger.Totals, error) { return s.league(s.calendar().Today.Monday()) }

// leaders returns who has the most points, if anyone has any.
func leaders(tx *mud.Tx, league ledger.Totals) (players []mud.Player) {
	for _, t := range league.All {
		if t.Place > 1 || t.Count == 0 || len(players) == mostChampions {
			break
		}
		if player, found := t.Player(tx); found {
			players = append(players, player)
		}
	}
	return players
}

// leadLine says who is winning, and where a player stands. It is nil if nobody has a point.
func leadLine(tx *mud.Tx, league ledger.Totals, viewer mud.Player) text.Line {
	first := leaders(tx, league)
	if first == nil {
		return nil
	}
	own, verb := league.Of(viewer.Thing), " leads"
	if len(first) > 1 {
		verb = " lead"
	}
	line := slices.Concat(text.Line{text.Strong.Str("League: ")}, names(first), text.Line{text.Str(verb)})
	if own.Place == 1 && len(first) == 1 {
		line = text.Line{line[0], text.Good.Str("you lead")}
	}
	line = append(line, text.Strf(" with %s.", text.Count(league.All[0].Count, "point")))
	if own.Place > 1 {
		line = append(line, text.Strf(" You are %s, with %d.", ordinal(own.Place), own.Count))
	}
	return line
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; n/10%10 != 1 && last >= 1 && last <= 3 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

func (s *season) leagueCommand(session *mud.Session, args string) error {
	now, me := s.calendar(), session.Player()
	when := strings.TrimSpace(strings.ReplaceAll(strings.ToLower(args), "week", ""))
	date, isDate := calendar.Parse(when)
	switch {
	case when == "" || when == "this":
		date = now.Today
	case when == "last":
		date = now.Today - daysInWeek
	case !isDate || date < daysInWeek || date.Monday() > now.Today:
		return text.Refuse(text.Str("For another week, type "), text.Cmd("league last"), text.Str(" or a date that is past, as in "),
			text.Cmd("league "+(now.Today-2*daysInWeek).String()))
	}
	monday := date.Monday()
	league, err := s.league(monday)
	if err == nil && len(league.All) > 0 {
		err = s.champions.settle(monday, false)
	}
	if err != nil {
		return err
	}
	return s.Host.View(func(tx *mud.Tx) error {
		circle, err := s.club.Circle(tx, me)
		var also []mud.Thing
		for _, member := range circle.Members {
			also = append(also, member.Thing)
		}
		var table text.Table
		for _, t := range league.Leaders(leagueRows, also) {
			if player, found := t.Player(tx); found {
				table = append(table, []text.Line{{text.Strf("%d.", t.Place)}, {text.Name.Str(player.Name)}, {text.Str(text.Count(t.Count, "point"))}})
			}
		}
		doc := text.Doc{text.Line{text.Title.Str("League: week of " + monday.String())}, table}
		if table == nil {
			doc = append(doc, text.Linef("Nobody has finished a daily."))
		} else if won := s.champions.of(tx, monday); won != nil {
			doc = append(doc, append(names(won), text.Good.Str(" won.")))
		}
		if monday == now.Today.Monday() {
			doc = screen.Lines(doc, s.champions.line(tx))
		}
		session.Send(append(doc, waysOn(session, monday, now.Today.Monday()))...)
		return err
	})
}

func waysOn(session *mud.Session, monday, thisMonday calendar.Day) text.Block {
	before := "league " + (monday - daysInWeek).String()
	if monday == thisMonday {
		before = "league last"
	}
	if !session.Terminal().Stage {
		return text.Line{text.Faint.Str("See also "), text.Cmd(before), text.Faint.Str(", "), text.Cmd("help league")}
	}
	buttons := text.Buttons{{Text: "Earlier", Command: before}, {Text: "Later"}, {Text: "The points", Command: "help league"}}
	if monday < thisMonday {
		buttons[1].Command = "league " + (monday + daysInWeek).String()
	}
	return buttons
}
