// Package cardroom is how players find each other: the commands for tables, codes,
// challenges and past games, and the spots in the house at which tables stand.
package cardroom

import (
	"errors"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/table"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Cardroom is one server's.
type Cardroom struct {
	*table.Tables
	invitations, misses *mud.Quota

	mu       sync.RWMutex
	fixtures map[mud.Thing]seating.Seating // the blank of each table that the world places
}

// New is for the engine's Setup.
func New(tables *table.Tables) *Cardroom {
	const invitationsPerMinute = 12 // enough to fill the largest stock table
	const missesPerHour = 30
	h := tables.Host
	c := &Cardroom{Tables: tables, invitations: mud.NewQuota(h, invitationsPerMinute, time.Minute), fixtures: map[mud.Thing]seating.Seating{}}
	c.misses = mud.NewQuota(h, missesPerHour, time.Hour)
	for _, command := range []mud.Command{
		{Name: "sit", Args: "[GAME|CODE]", Summary: "Take a seat, and play in company", Help: sitHelp(), Run: c.Sit, Tableside: true},
		{Name: "watch", Args: "[GAME|CODE]", Summary: "Follow the game at a table", Run: c.watch, Tableside: true},
		{Name: "stand", Summary: "Leave your seat, or stop watching", Run: c.stand, Tableside: true},
		{Name: "tables", Summary: "See who is playing what", Run: c.tables, Bare: true},
		{Name: "invite", Args: "[NAME]", Summary: "Get a link to your table, or call someone over", Run: c.invite, Tableside: true},
		{Name: "challenge", Args: "NAME... GAME", Summary: "Begin a slow game, with days for each move", Run: c.challenge},
		{Name: "decline", Args: "CODE", Summary: "Say no to a challenge, or withdraw one", Run: c.decline, Tableside: true},
		{Name: "matches", Args: "[all]", Summary: "List your games with others, open and finished", Run: c.matches},
		{Name: "rematch", Args: "[CODE]", Summary: "Offer the same people another game", Run: c.rematch, Tableside: true},
	} {
		if command.Name != "stand" { // whose words name nothing
			command.Run = c.guardCodes(c.confine(command.Run))
		}
		command.Group = "Tables"
		h.AddCommand(command)
	}
	c.placeFixtures()
	c.servePages()
	mud.On(h, c.waitingAtLogin)
	return c
}

// confine lets one who is confined name only their own table, or one that would let in a stranger.
func (c *Cardroom) confine(run func(*mud.Session, string) error) func(*mud.Session, string) error {
	return func(s *mud.Session, words string) error {
		if s.Confined() && words != "" {
			address, isCode := seating.Parse(words)
			if !isCode {
				return s.ErrConfined()
			}
			if address.Code != c.Seated(s.Player().Thing).Code && !c.Hosted(address.Code) {
				return table.ErrGone
			}
		}
		return run(s, words)
	}
}

// guardCodes keeps a command from being used to try one code after another.
func (c *Cardroom) guardCodes(run func(*mud.Session, string) error) func(*mud.Session, string) error {
	return func(s *mud.Session, words string) error {
		player := string(s.Player().Thing)
		rest, _ := cutOptions(words)
		if _, isCode := seating.Parse(rest); !isCode || s.Trusted() {
			return run(s, words)
		}
		if c.misses.Spent(player) {
			return text.Refusef("That is too many wrong codes for one hour.")
		}
		err := run(s, words)
		if errors.Is(err, table.ErrGone) {
			c.misses.Take(player)
		}
		return err
	}
}

func sitHelp() text.Doc {
	return text.Doc{text.Table{
		{{text.Usage("sit", "GAME")}, {text.Str("With whoever is waiting, or at a new table")}},
		{{text.Usage("sit", "GAME private")}, {text.Str("At a table that only its code leads to")}},
		{{text.Usage("sit", "GAME NAME=CHOICE")}, {text.Str("With one of the game's options, such as wild=off")}},
		{{text.Usage("sit", "CODE")}, {text.Str("With the friends who sent it, or in a slow game")}},
		{{text.Cmd("sit")}, {text.Str("Back in your seat")}},
	}}
}
