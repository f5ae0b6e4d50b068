// Package moderation is mutes, bans, the message of the day and names that would pass for
// an admin's. It is a part of package behaviors.
package moderation

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/notices"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

type moderator struct {
	host      *mud.Host
	notices   *notices.Notices
	sanctions mud.Collection[sanctions] // by Thing; not a behavior, so that admins can list them
	networks  mud.Collection[terms]     // by banned range
}

// New is for Setup. It puts sanctions into force, and returns the commands.
func New(h *mud.Host, n *notices.Notices) []mud.Command {
	mayHaveAnEnd := func(old []byte) ([]byte, error) { return old, nil }
	reasonToTerms := func(reason []byte) ([]byte, error) { return []byte(`{"reason":` + string(reason) + `}`), nil }
	m := moderator{h, n, mud.NewCollection[sanctions](h, "sanctions", mayHaveAnEnd), mud.NewCollection[terms](h, "bans", reasonToTerms)}
	motd := newMotd(h)
	guardNames(h)
	mud.Guard(h, m.refuseBanned)
	m.enforceMutes()
	times := text.Doc{text.Linef("  TIME is such as 10m, 2h, 3d or 1w. Without one it lasts until it is lifted.")}
	return append([]mud.Command{motd}, commands.Under("Admin", commands.ForAdmins(h, "moderation", []mud.Command{
		{Name: "announce", Args: "TEXT", Summary: "Tell everyone in the house", Run: m.announce},
		{Name: "kick", Args: "NAME [REASON]", Summary: "Disconnect a player", Run: m.kick},
		{Name: "mute", Args: "NAME [TIME] [REASON]", Summary: "Stop a player talking and boasting", Help: times, Run: m.mute},
		{Name: "unmute", Args: "NAME", Summary: "Let them talk again", Run: m.unmute},
		{Name: "ban", Args: "NAME|CIDR [TIME] [REASON]", Summary: "Shut out a player or some addresses", Help: times, Run: m.ban},
		{Name: "unban", Args: "NAME|CIDR", Summary: "Let them in again", Run: m.unban},
		{Name: "bans", Bare: true, Summary: "List the bans and mutes", Run: m.list},
	}))...)
}

func (m moderator) list(s *mud.Session, _ string) error {
	var rows text.Table
	add := func(who, what string, t terms) {
		rows = append(rows, []text.Line{{text.Name.Str(who)}, {text.Str(what + m.left(t))}, {text.Quote.Str(t.Reason)}})
	}
	err := m.host.View(func(tx *mud.Tx) error {
		players, playersErr := m.sanctions.Keys(tx, "", 0)
		networks, err := m.networks.Keys(tx, "", 0)
		for _, player := range players {
			on, getErr := m.against(tx, mud.Thing(player))
			err = errors.Join(err, getErr)
			if on.Banned {
				add(on.Name, "banned", on.ban())
			}
			if on.Muted {
				add(on.Name, "muted", on.mute())
			}
		}
		for _, network := range networks {
			t, _, getErr := m.networks.Get(tx, network)
			err = errors.Join(err, getErr)
			if !t.over(m.host.Now()) {
				add(network, "banned", t)
			}
		}
		return errors.Join(playersErr, err)
	})
	s.Send(rows)
	if rows == nil && err == nil {
		s.Send(text.Linef("Nobody is banned or muted."))
	}
	return err
}

func (m moderator) announce(s *mud.Session, words string) error {
	// An emote begins with one star and a space, so none can pass for this.
	mud.Broadcast(slices.DeleteFunc(m.host.Sessions(), (*mud.Session).Confined), text.Envelope{Kind: text.Notice},
		text.Line{text.Near.Strf("** Announcement from %s: ", s.Player().Name), text.Quote.Str(words)})
	return nil
}

func (m moderator) kick(s *mud.Session, args string) error {
	name, reason := words.CutName(args)
	target := m.host.Session(name)
	if target == nil {
		return text.Refusef("Nobody of that name is in the house.")
	}
	target.Close(withReason("An admin has kicked you out.", reason))
	s.Send(withReason(target.Player().Name+" is kicked out.", reason))
	return nil
}
