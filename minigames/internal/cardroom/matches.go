package cardroom

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// mostFinished is how many finished games are listed, unless all are asked for.
	mostFinished = 8
	// mostWaiting is how many games a login lists.
	mostWaiting = 5
)

// An openGame is a table at which a player has a seat, or has been asked to one.
type openGame struct {
	seating.Seating
	match match.Match // zero between games
}

func (g openGame) waitsFor(player mud.Thing) bool { return g.Asks(player) || g.match.Awaits(player) }

// open returns a player's live table, and then their slow ones from the most pressing.
// It loads no moves and runs no game's code.
func (c *Cardroom) open(player mud.Thing) (games []openGame, err error) {
	err = c.Host.View(func(tx *mud.Tx) error {
		codes, err := c.Store.Playing(tx, player)
		for _, code := range codes {
			t, found, _ := c.Store.Get(tx, code) // a damaged one must not hide the rest
			if !found || t.Asks(player) && !c.World.Reaches(tx, t.Asker, player) {
				continue
			}
			g := openGame{Seating: t}
			if t.Shown && t.Asker == "" {
				g.match, _, _ = c.Store.Book(t.Game).Outline(tx, t.Latest().MatchID())
			}
			games = append(games, g)
		}
		return err
	})
	slices.SortStableFunc(games, func(a, b openGame) int { return a.Deadline.Compare(b.Deadline) })
	if seat := c.Seated(player); seat.Code != "" {
		games = slices.Insert(games, 0, openGame{seat.Seating, seat.Match})
	}
	return games, err
}

// row is the command that opens a game, and how it stands.
func (c *Cardroom) row(g openGame, player mud.Thing) []text.Line {
	var players []match.Player
	for _, who := range g.Sitters {
		players = append(players, match.Player{Thing: who.Thing, Name: who.Name, Bot: who.Bot})
	}
	if g.match.Playing(player) {
		players = g.match.Players
	}
	line := text.Line{text.Strong.Str(c.Title(g.Game)), text.Str(" " + screen.Company(players, player))}
	notes := strings.Fields(g.Options)
	switch {
	case g.Asks(player) && g.Dealt > 0:
		line = text.Line{text.Strong.Str(c.Title(g.Game)), text.Str(": a rematch offered by "), text.Name.Str(g.AskerName())}
	case g.Asks(player):
		line = text.Line{text.Strong.Str(c.Title(g.Game)), text.Str(": a challenge from "), text.Name.Str(g.AskerName())}
	case len(players) == 1 && g.match.Mode == "":
		line[1].Text = ", with nobody yet"
	case g.Asker != "":
		notes = append(notes, "not yet accepted")
	}
	if g.Slow {
		notes = append(notes, screen.Length(max(g.Deadline.Sub(c.Store.Now()), time.Second))+" left")
	} else {
		notes = append(notes, "live")
	}
	return []text.Line{{text.Cmd("sit " + string(g.Code))}, append(line, text.Faint.Str(" ("+strings.Join(notes, ", ")+")"))}
}

// rows parts a player's open games into those that wait for them, and the rest.
func (c *Cardroom) rows(games []openGame, player mud.Thing) (theirs, others text.Table) {
	for _, g := range games {
		if g.waitsFor(player) {
			theirs = append(theirs, c.row(g, player))
		} else {
			others = append(others, c.row(g, player))
		}
	}
	return theirs, others
}

func (c *Cardroom) matches(s *mud.Session, words string) error {
	player, most := s.Player().Thing, mostFinished
	if strings.EqualFold(words, "all") {
		most = math.MaxInt
	} else if words != "" {
		return text.Refuse(text.Str("Type "), text.Cmd("matches"), text.Str(" or "), text.Cmd("matches all"), text.Str("."))
	}
	games, err := c.open(player)
	if err != nil {
		return err
	}
	finished, more, err := c.finished(player, most)
	if err != nil {
		return err
	}
	theirs, others := c.rows(games, player)
	doc := slices.Concat(section("Your turn", theirs), section("Waiting for others", others), section("Finished", finished))
	if more > 0 {
		doc = append(doc, text.Line{text.Faint.Strf("And %d more: ", more), text.Cmd("matches all")})
	}
	if len(doc) == 0 {
		doc = text.Doc{text.Line{
			text.Str("You have no games with others yet. Try "), text.Cmd("tables"), text.Str(" or "), text.Usage("challenge", "NAME GAME"), text.Str("."),
		}}
	}
	s.Send(doc...)
	return nil
}

func section(heading string, rows text.Table) text.Doc {
	if len(rows) == 0 {
		return nil
	}
	return text.Doc{text.Line{text.Title.Str(heading)}, rows}
}

// finished returns rows for a player's latest games, and how many more there are.
func (c *Cardroom) finished(player mud.Thing, most int) (rows text.Table, more int, err error) {
	err = c.Host.View(func(tx *mud.Tx) error {
		history, err := c.Store.History(tx, player)
		more = max(len(history)-most, 0)
		for _, e := range slices.Backward(history[more:]) {
			m, found, _ := c.Store.Book(e.Game).Outline(tx, e.Address.MatchID()) // an operator may have cleared its game
			if found {
				rows = append(rows, []text.Line{{text.Cmd("watch " + e.Address.String())}, {
					text.Strong.Str(c.Title(e.Game)), text.Str(" " + screen.Company(m.Players, player) + ": "), screen.Outcome(m.ResultOf(player)),
					text.Faint.Str(" (" + e.Ended.In(c.Host.Now().Location()).Format("2 Jan") + ")"),
				}})
			}
		}
		return err
	})
	return rows, more, err
}

// waitingAtLogin leaves out a live table, which has just shown itself.
func (c *Cardroom) waitingAtLogin(e mud.LoggedIn) {
	player := e.Session.Player().Thing
	games, err := c.open(player)
	e.Session.Report(err)
	games = slices.DeleteFunc(games, func(g openGame) bool { return !g.Slow })
	theirs, _ := c.rows(games, player)
	if len(theirs) == 0 {
		return
	}
	doc := append(text.Doc{text.Line{}}, section("Your turn", theirs[:min(len(theirs), mostWaiting)])...)
	if more := len(theirs) - mostWaiting; more > 0 {
		doc = append(doc, text.Line{text.Faint.Strf("And %d more: ", more), text.Cmd("matches")})
	}
	var challenges []text.Span
	for _, g := range games {
		if g.Asks(player) && len(challenges) < mostWaiting {
			challenges = append(challenges, text.Cmd("decline "+string(g.Code)))
		}
	}
	if challenges != nil {
		doc = append(doc, screen.Listed(text.Faint.Str("To say no: "), challenges))
	}
	e.Session.Send(doc...)
}
