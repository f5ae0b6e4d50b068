package cardroom

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (c *Cardroom) challenge(s *mud.Session, args string) error {
	args, chosen := cutOptions(args)
	if s.Terminal().Stage && mud.CouldBeName(args) && c.Games.Find(args) == nil {
		return c.askWhichGame(s, args)
	}
	g, names, err := c.readChallenge(args)
	if err != nil {
		return err
	}
	options, err := rules.ChangeOptions(g.Info, "", chosen)
	if err != nil {
		return err
	}
	var others []mud.Player
	err = c.Host.View(func(tx *mud.Tx) error {
		for _, name := range names {
			player, err := tx.Player(name)
			switch {
			case err != nil:
				return err
			case player.Thing == s.Player().Thing:
				return text.Refusef("You are in it already. Name only the others.")
			case !slices.Contains(others, player):
				others = append(others, player)
			}
		}
		return nil
	})
	switch info := g.Info; {
	case err != nil:
		return err
	case s.Player().Guest:
		return text.Refusef("A guest cannot challenge. Take a name, so that others can find you again.")
	case len(others) >= info.Seats:
		return text.Refusef("%s has %d seats, so you can challenge at most %s.", info.Title, info.Seats, text.Count(info.Seats-1, "player"))
	case len(others)+1 < seating.Quorum(info) && !g.Can(game.Bots):
		return text.Refusef("%s needs %d players, so name at least %d.", info.Title, seating.Quorum(info), seating.Quorum(info)-1)
	case !c.mayInvite(s):
		return errTooMany
	}
	return c.Challenge(s, g, options, others)
}

// readChallenge takes the game last or first, and names with commas or "and" between them.
func (c *Cardroom) readChallenge(args string) (g *registry.Game, names []string, err error) {
	words := strings.Fields(args)
	if len(words) < 2 {
		return nil, nil, c.challengeUsage("Type it like this: ")
	}
	last := len(words) - 1
	switch games := c.gamesCalled(words[last]); {
	case c.Games.Find(words[0]) != nil && c.Games.Find(words[last]) == nil:
		g, names = c.Games.Find(words[0]), words[1:]
	case len(games) == 1:
		g, names = games[0], words[:last]
	default:
		return nil, nil, c.challengeUsage("The last word must be a game: ")
	}
	if len(names) > 1 {
		names = slices.DeleteFunc(names, func(word string) bool { return word == "and" || word == "to" || word == "at" })
	}
	switch {
	case g == nil || len(names) == 0:
		return nil, nil, c.challengeUsage("Type it like this: ")
	case g.Info.Seats < 2:
		return nil, nil, text.Refuse(text.Strf("%s has no opponents. To share a board with friends, ", g.Info.Title),
			text.Cmd("sit "+g.Info.ID+" private"), text.Str("."))
	}
	return g, names, nil
}

func (c *Cardroom) challengeUsage(lead string) error {
	var ids []string
	for _, command := range c.opposed("") {
		ids = append(ids, command.Text)
	}
	return text.Refuse(text.Str(lead), text.Usage("challenge", "NAME... GAME"), text.Strf(". The game may be %s.", text.List(ids, "or")))
}

// decline needs no code if the player has only one offer to answer.
func (c *Cardroom) decline(s *mud.Session, words string) error {
	address, isCode := seating.Parse(words)
	if isCode {
		return c.Decline(s, address.Code)
	}
	open, err := c.open(s.Player().Thing)
	open = slices.DeleteFunc(open, func(g openGame) bool { return !g.Asks(s.Player().Thing) })
	if err != nil {
		return err
	}
	if words == "" && len(open) == 1 {
		return c.Decline(s, open[0].Code)
	}
	return text.Refuse(text.Str("Type it like this: "), text.Usage("decline", "CODE"), text.Str(". See "), text.Cmd("matches"), text.Str("."))
}

// rematch is of the game at an address, or at the player's table, or else of their last.
func (c *Cardroom) rematch(s *mud.Session, words string) error {
	player := s.Player().Thing
	address, given := seating.Parse(words)
	if words != "" && !given {
		return text.Refuse(text.Str("Type "), text.Cmd("rematch"), text.Str(" alone, or with a code from "), text.Cmd("matches"), text.Str("."))
	}
	current, atTable := c.Current(s)
	if !given {
		address = current
	}
	var id string
	var m match.Match
	err := c.Host.View(func(tx *mud.Tx) (err error) {
		id, address, m, err = c.lastGame(tx, player, address, !given && !atTable)
		return err
	})
	switch {
	case err != nil:
		return err
	case !m.Over() && m.Find(player) >= 0:
		return c.Watch(s, address)
	case m.Find(player) < 0:
		return text.Refuse(text.Str("A rematch follows a game that you have finished. See "), text.Cmd("matches"), text.Str("."))
	case !c.mayInvite(s):
		return errTooMany
	}
	return c.Rematch(s, id, address, m)
}

// lastGame returns the match at an address: the one on its table if the player is in it, or
// else the last that they finished there, or anywhere.
func (c *Cardroom) lastGame(tx *mud.Tx, player mud.Thing, at seating.Address, anywhere bool) (string, seating.Address, match.Match, error) {
	if t, found, _ := c.Store.Get(tx, at.Code); found && t.Shown && at.Number == 0 {
		if m, _, err := c.Store.Book(t.Game).Outline(tx, t.Latest().MatchID()); err != nil || m.Find(player) >= 0 {
			return t.Game, t.Latest(), m, err
		}
	}
	history, err := c.Store.History(tx, player)
	for _, e := range slices.Backward(history) {
		if anywhere || e.Address == at || e.Address.Code == at.Code && at.Number == 0 {
			m, _, err := c.Store.Book(e.Game).Outline(tx, e.Address.MatchID())
			return e.Game, e.Address, m, err
		}
	}
	if anywhere && err == nil {
		err = text.Refuse(text.Str("You have finished no game with others yet. Try "), text.Cmd("tables"), text.Str(" or "),
			text.Usage("challenge", "NAME GAME"), text.Str("."))
	}
	return "", at, match.Match{}, err
}
