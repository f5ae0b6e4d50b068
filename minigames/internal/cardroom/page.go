package cardroom

import (
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// These are the cardroom's answers to a page, where a player taps and does not type.

func (c *Cardroom) servePages() {
	mud.Guard(c.Host, followLink)
	mud.Guard(c.Host, c.waits)
	mud.Guard(c.Host, func(e mud.Vouching) error {
		if address, isCode := seating.Parse(e.Word); isCode && c.Hosted(address.Code) {
			e.Found()
		}
		return nil
	})
	mud.Guard(c.Host, func(e behaviors.Meeting) error {
		if e.Offer != nil && len(c.challenges(e.Other.Name)) > 0 {
			e.Offer(text.Span{Text: "Challenge", Command: "challenge " + e.Other.Name})
		}
		return nil
	})
}

// followLink gives a table's link its meaning. Coming back to one must not take a seat,
// or accept a game.
func followLink(e mud.Following) error {
	address, ok := seating.Parse(e.Word)
	switch {
	case !ok:
	case e.Returning:
		e.Found("watch " + address.String())
	default:
		e.Found("sit " + address.String())
	}
	return nil
}

func (c *Cardroom) waits(e mud.Waiting) error {
	games, err := c.open(e.Player)
	for _, g := range games {
		code := string(g.Code)
		wait := mud.Wait{
			Key: fmt.Sprint(code, " ", g.Dealt, " ", g.Deadline.Unix(), " ", len(g.match.Rounds), " ", g.Asker), Address: code, Line: c.row(g, e.Player)[1],
		}
		switch {
		case g.Asks(e.Player):
			wait.Heading = "A challenge"
			wait.Buttons = text.Buttons{{Text: "Accept", Role: text.Good, Command: "sit " + code}, {Text: "Decline", Command: "decline " + code}}
		case g.match.Awaits(e.Player):
			wait.Heading, wait.Buttons = "Your turn", text.Buttons{{Text: "Your turn", Role: text.Good, Command: "sit " + code}}
		default:
			continue
		}
		e.Add(wait)
	}
	return err
}

func (c *Cardroom) askWhichGame(s *mud.Session, name string) error {
	return c.Host.View(func(tx *mud.Tx) error {
		other, err := tx.Player(name)
		if err == nil {
			s.Send(text.Line{text.Title.Str("Challenge " + other.Name)}, text.Linef("Choose a game. You need not be here at the same time."),
				c.challenges(other.Name))
		}
		return err
	})
}

// challenges has a button for each game that two can play together.
func (c *Cardroom) challenges(name string) (buttons text.Buttons) {
	for _, g := range c.Games.All() {
		if g.Info.Seats > 1 && (seating.Quorum(g.Info) <= 2 || g.Can(game.Bots)) {
			buttons = append(buttons, text.Span{Text: g.Info.Title, Command: "challenge " + name + " " + g.Info.ID})
		}
	}
	return buttons
}

// Offers returns the ways from a game's card to other people.
func (c *Cardroom) Offers(g *registry.Game) (offers text.Buttons) {
	id := g.Info.ID
	if g.Info.Seats < 2 {
		return nil
	}
	spots := slices.DeleteFunc(c.spots(), func(sp spot) bool { return sp.blank.Game != id || len(sp.Sitters) == 0 })
	if !rules.TableOnly(g.Info) { // or the card itself does this
		offers = append(offers, text.Span{Text: "Play anyone", Command: "sit " + id})
	}
	offers = append(offers, g.FriendButton())
	if i := slices.IndexFunc(spots, spot.UnderWay); i >= 0 {
		offers = append(offers, text.Span{Text: "Watch", Command: "watch " + spots[i].blank.Word()})
	}
	return offers
}
