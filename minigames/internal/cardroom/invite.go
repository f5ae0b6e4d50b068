package cardroom

import (
	"encoding/json"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/minigames/internal/table"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

var errTooMany = text.Refusef("That is too many invitations for one minute.")

// mayInvite counts an invitation, a challenge or a rematch, unless there have been too many.
func (c *Cardroom) mayInvite(s *mud.Session) bool {
	return s.Trusted() || c.invitations.Take(string(s.Player().Thing))
}

func (c *Cardroom) invite(s *mud.Session, name string) error {
	address, atTable := c.Current(s)
	if !atTable || address.Number > 0 {
		return text.Refuse(text.Str("First take a seat: "), text.Usage("sit", "GAME"), text.Str(" or "), text.Usage("sit", "GAME private"), text.Str("."))
	}
	to := c.Host.Session(name)
	switch {
	case len(strings.Fields(name)) > 1:
		return text.Refuse(text.Str("Invite one player at a time: "), text.Usage("invite", "NAME"), text.Str(". See "), text.Cmd("who"), text.Str("."))
	case name != "" && to == nil:
		return text.Refuse(text.Str("Nobody of that name is in the house. For a link to send them, type "), text.Cmd("invite"), text.Str(" alone."))
	}
	t, err := c.Share(s, address.Code)
	switch {
	case err != nil:
		return err
	case len(t.Sitters) == 0:
		return text.Refuse(text.Str("Nobody is sitting there. First "), text.Cmd("sit "+t.Word()), text.Str("."))
	case to == nil:
		return c.giveLink(s, t)
	case t.Seats(to.Player().Thing):
		return text.Refusef("%s is at the table already.", to.Player().Name)
	case !c.mayInvite(s):
		return errTooMany
	}
	return c.World.Speak(behaviors.Speech{
		From: s, To: to, Self: text.Doc{text.Linef("You invite %s to %s.", to.Player().Name, t.Name)},
		Others: text.Doc{text.Envelope{Kind: text.Notice}, text.Line{
			text.Name.Str(s.Player().Name), text.Strf(" invites you to %s. To go there, ", t.Name), text.Cmd("sit " + string(t.Code)), text.Str("."),
		}},
	})
}

// giveLink also tells a client program, which may have a better way to pass it on.
func (c *Cardroom) giveLink(s *mud.Session, t table.Summary) error {
	link := c.Link(s, t.Code)
	data, err := json.Marshal(map[string]string{"code": string(t.Code), "link": link, "title": c.Title(t.Game)})
	if err == nil {
		s.Send(append(invitation(t.Seating, link), text.Data{Name: "Table.Invite", JSON: data})...)
	}
	return err
}

func invitation(t seating.Seating, link string) text.Doc {
	how := text.Line{text.Faint.Str("A friend joins you by typing "), text.Code.Str("sit " + string(t.Code))}
	if t.Slow {
		how[0].Text = "Its players open it, and others watch, by typing "
	}
	if link != "" {
		how = append(how, text.Faint.Str(", or by the link"))
	}
	return append(screen.Code(t.Code, link), append(how, text.Faint.Str(".")))
}
