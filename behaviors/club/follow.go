package club

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// smallClub is the most members who all know each other.
	smallClub   = 30
	mostFollows = 50
)

// A Circle is the members whose doings are shown to a player.
type Circle struct {
	// Members include the player, if they are one, and are in the order of their names.
	Members []mud.Player
	// Chosen says that there are too many to show, so these are whom the player follows.
	Chosen bool
}

// Has reports whether a player is in the circle.
func (c Circle) Has(player mud.Thing) bool { return slices.ContainsFunc(c.Members, is(player)) }

// Advice says how to widen a circle that is chosen and has nobody else in it, or is nil.
func (c Circle) Advice() text.Line {
	if !c.Chosen || len(c.Members) > 1 {
		return nil
	}
	return text.Line{text.Faint.Str("This shows the people whom you "), text.Usage("follow", "NAME")}
}

func is(player mud.Thing) func(mud.Player) bool {
	return func(other mud.Player) bool { return other.Thing == player }
}

// Circle returns everyone in a small club, and in a large one a player and whom they follow.
func (c *Club) Circle(tx *mud.Tx, player mud.Player) (Circle, error) {
	all, err := tx.Members("", smallClub+1)
	if err != nil || len(all) <= smallClub {
		return Circle{Members: all}, err
	}
	chosen, err := c.Followed(tx, player.Thing)
	if player.Member() {
		chosen = append(chosen, player)
	}
	slices.SortFunc(chosen, func(a, b mud.Player) int { return strings.Compare(a.Name, b.Name) })
	return Circle{chosen, true}, err
}

// Followed returns whom a player follows, under their present names.
func (c *Club) Followed(tx *mud.Tx, player mud.Thing) (followed []mud.Player, err error) {
	list, err := c.follows.Get(tx, player)
	for _, other := range list {
		if now, stands, _ := tx.Current(other); stands {
			followed = append(followed, now)
		}
	}
	return followed, err
}

func (c *Club) followCommands() []mud.Command {
	mud.Guard(c.host, c.offerToFollow)
	return []mud.Command{
		{
			Name: "follow", Args: "[NAME]", Summary: "Keep someone in your news and rankings", Lent: true,
			Help: text.Doc{text.Line{
				text.Strf("  It matters once there are over %d members. To stop: ", smallClub), text.Usage("unfollow", "NAME"),
			}},
			Run: func(s *mud.Session, args string) error { return c.follow(s, args, true) },
		},
		{Name: "unfollow", Args: "NAME", Run: func(s *mud.Session, args string) error { return c.follow(s, args, false) }},
	}
}

func (c *Club) offerToFollow(e behaviors.Meeting) error {
	if e.Offer == nil || e.Other.Guest {
		return nil
	}
	return c.host.View(func(tx *mud.Tx) error {
		circle, err := c.Circle(tx, e.Viewer.Player())
		if circle.Chosen && circle.Has(e.Other.Thing) {
			e.Offer(text.Span{Text: "Unfollow", Command: "unfollow " + e.Other.Name})
		} else if circle.Chosen {
			e.Offer(text.Span{Text: "Follow", Command: "follow " + e.Other.Name})
		}
		return err
	})
}

func (c *Club) follow(s *mud.Session, args string, on bool) error {
	me := s.Player()
	if args == "" {
		return c.host.View(func(tx *mud.Tx) error {
			followed, err := c.Followed(tx, me.Thing)
			s.Send(following(followed))
			return err
		})
	}
	name, err := words.OnlyName("follow", args)
	if err != nil {
		return err
	}
	return c.host.Update(func(tx *mud.Tx) error {
		other, err := tx.Player(name)
		if err != nil {
			return err
		}
		followed, _ := c.Followed(tx, me.Thing) // a damaged list starts afresh
		followed = slices.DeleteFunc(followed, is(other.Thing))
		switch {
		case !on:
		case other.Guest || other.Thing == me.Thing:
			return text.Refusef("You can follow only other members.")
		case len(followed) >= mostFollows:
			return text.Refusef("You can follow at most %d players.", mostFollows)
		default:
			followed = append(followed, other)
		}
		tx.Send(s, following(followed))
		return c.follows.Set(tx, me.Thing, followed)
	})
}

func following(followed []mud.Player) text.Line { return lines.Players("You follow: ", followed) }
