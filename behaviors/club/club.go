// Package club makes a server a place of its own: who may join, who is a member, whom each
// follows, and what was said in chat while they were away. A host may leave it out.
package club

import (
	"fmt"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Module returns the module, named "club".
func Module() mud.Module {
	return mud.Module{
		Name: "club", Title: "the club", Stock: true, Needs: []mud.Module{behaviors.Module()}, Setup: setUp,
		Settings: []mud.Setting{
			{Key: "joining", Default: "open", Arg: "open|invite", Help: "Whether anyone may sign up, or only those with an invitation"},
			{Key: "club.contact", Arg: "TEXT", Help: "Whom to ask about a forgotten password; if unset, an admin"},
			{Key: "limits.recent", Default: "100", Arg: "N", Help: "Lines of chat that are kept, for up to a week"},
		},
	}
}

// A Club is for Parlor's own command line and engine, which get it with mud.Need.
type Club struct {
	world *behaviors.World
	invitations
	follows mud.Behavior[[]mud.Player]
	recent  recent
}

func setUp(h *mud.Host) error {
	world, err := mud.Need[*behaviors.World](h)
	if err != nil {
		return err
	}
	switch joining := h.Setting("joining"); strings.ToLower(joining) {
	case "invite":
		h.Server().ShutOutStrangers()
	case "open":
	default:
		return fmt.Errorf("joining is %q, but must be open or invite", joining)
	}
	c := &Club{world: world, invitations: newInvitations(h), follows: mud.NewBehavior[[]mud.Player](h, "following")}
	mud.Guard(h, knock)
	mud.Guard(h, offerButtons)
	mud.Provide(h, c)
	c.addProfiles()
	for _, command := range commands.Under("The club", append(c.followCommands(), c.newRecent(), c.newMembers(), c.admitCommand())) {
		h.AddCommand(command)
	}
	return nil
}

func offerButtons(e mud.Fronting) error {
	if e.Player.Admin {
		e.Add(nil, text.Span{Text: "Invite", Command: "admit"})
	}
	if e.Player.Member() {
		e.Add(nil, text.Span{Text: "Chat", Command: "recent"}, text.Span{Text: "Members", Command: "members"})
	}
	return nil
}
