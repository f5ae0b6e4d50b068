package web_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	oneCode   = "7KMQ2XBD"
	otherCode = "3PWT9HNC"
)

// clubs stands in for the engine: a game, Jacks, with a daily and two tables.
type clubs struct {
	mu   sync.Mutex
	host *mud.Host
	// seats has who sits at each table that has not gone.
	seats map[string][]mud.Player
	left  time.Duration
	// history has the commands that have been run.
	history []string
}

func newClubs() *clubs { return &clubs{seats: map[string][]mud.Player{oneCode: nil, otherCode: nil}} }

// happened returns the history since it was last asked for.
func (c *clubs) happened() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := strings.Join(c.history, ", ")
	c.history = nil
	return all
}

func (c *clubs) want(t *testing.T, history string) {
	t.Helper()
	if got := c.happened(); got != history {
		t.Errorf("the server ran %q, want %q", got, history)
	}
}

func (c *clubs) change(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

func (c *clubs) module() mud.Module {
	return mud.Module{Name: "clubs", Setup: func(h *mud.Host) error {
		c.host = h
		h.AddCard(mud.Card{ID: "jacks", Title: "Jacks", Blurb: "Pick them up before the ball lands."})
		for name, run := range map[string]func(*mud.Session, string) error{
			"jacks": c.daily, "sit": c.sit, "watch": c.watch, "invite": c.invite,
		} {
			h.AddCommand(mud.Command{Name: name, Run: func(s *mud.Session, args string) error {
				c.mu.Lock()
				defer c.mu.Unlock()
				c.history = append(c.history, strings.TrimSpace(name+" "+args))
				return run(s, args)
			}})
		}
		mud.Guard(h, following)
		mud.Guard(h, c.waiting)
		mud.On(h, c.succeeding)
		return nil
	}}
}

func following(e mud.Following) error {
	switch {
	case !regexp.MustCompile(`^\d\w{7}(-\d+)?$`).MatchString(e.Word):
	case e.Returning:
		e.Found("watch " + strings.ToUpper(e.Word))
	default:
		e.Found("sit " + strings.ToUpper(e.Word))
	}
	return nil
}

func (c *clubs) tableOf(player mud.Thing) string {
	for code, seats := range c.seats {
		if slices.ContainsFunc(seats, func(p mud.Player) bool { return p.Thing == player }) {
			return code
		}
	}
	return ""
}

func (c *clubs) stage(code string) text.Stage {
	var board text.Doc
	for _, p := range c.seats[code] {
		board = append(board, text.Line{text.Name.Str(p.Name), text.Str(" sits at " + code)})
	}
	return text.Stage{
		Game: "jacks", Address: code, Title: text.Line{text.Title.Str("Jacks at a table")}, Board: board, Shared: true, Left: c.left,
		Buttons: []text.Span{{Text: "Invite", Command: "invite"}},
	}
}

func (c *clubs) daily(s *mud.Session, _ string) error {
	s.Send(text.Stage{Game: "jacks", Address: "jacks", Title: text.Line{text.Title.Str("Jacks")}, Board: text.Doc{text.Linef("The daily")}})
	return nil
}

func (c *clubs) watch(s *mud.Session, code string) error {
	if _, open := c.seats[code]; !open {
		return text.Refusef("There is no table %s. It may have closed, or the code may be mistyped.", code)
	}
	s.Send(c.stage(code))
	return nil
}

func (c *clubs) sit(s *mud.Session, code string) error {
	at := c.tableOf(s.Player().Thing)
	if _, open := c.seats[code]; !open || at == code {
		return c.watch(s, code)
	}
	if at != "" {
		return text.Refusef("You are in the middle of a game at %s.", at)
	}
	c.seats[code] = append(c.seats[code], s.Player())
	for _, p := range c.seats[code] {
		if sitter := c.host.Session(p.Name); sitter != nil {
			sitter.Send(text.Linef("%s sits down.", s.Player().Name), c.stage(code))
		}
	}
	return mud.Raise(c.host, mud.CardsChanged{}, nil)
}

// invite offers the link that it is given, or else its table's.
func (c *clubs) invite(s *mud.Session, link string) error {
	code := c.tableOf(s.Player().Thing)
	if link == "" {
		err := mud.Raise(c.host, mud.Linking{Session: s, Word: code, Found: func(url string) { link = url }}, nil)
		if err != nil {
			return err
		}
	}
	data, err := json.Marshal(map[string]string{"code": code, "link": link, "title": "Jacks & <Stones>"})
	s.Send(text.Linef("Code: %s", code), text.Linef("Link: (%s)", link), text.Data{Name: "Table.Invite", JSON: data})
	return err
}

// waiting has each table with an empty seat wait for anyone.
func (c *clubs) waiting(e mud.Waiting) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, code := range []string{oneCode, otherCode} {
		if seats := c.seats[code]; len(seats) == 1 && seats[0].Thing != e.Player {
			e.Add(mud.Wait{
				Key: code, Address: code, Line: text.Linef("Jacks with %s", seats[0].Name),
				Buttons: text.Buttons{text.Cmd("sit " + code)},
			})
		}
	}
	return nil
}

func (c *clubs) succeeding(e mud.Succeeding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, seats := range c.seats {
		if i := slices.IndexFunc(seats, func(p mud.Player) bool { return p.Thing == e.Guest.Thing }); i >= 0 {
			seats[i] = e.Member
		}
	}
}
