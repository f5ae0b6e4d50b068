package behaviors

import (
	"errors"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

type moderation struct {
	*World
	sanctions mud.Collection[sanctions] // by Thing; not a behavior, so that admins can list them
	networks  mud.Collection[terms]     // by banned range
}

func (w *World) addModeration() {
	m := moderation{
		w, mud.NewCollection[sanctions](w.host, "sanctions", func(old []byte) ([]byte, error) { return old, nil }), // 2 may have an end
		mud.NewCollection[terms](w.host, "bans", func(reason []byte) ([]byte, error) { return []byte(`{"reason":` + string(reason) + `}`), nil }),
	}
	w.moderation = m
	times := text.Doc{text.Linef("  TIME is such as 10m, 2h, 3d or 1w. Without one it lasts until it is lifted.")}
	w.addAdminCommands("Admin", "moderation", []mud.Command{
		{Name: "announce", Args: "TEXT", Summary: "Tell everyone in the house", Run: m.announce},
		{Name: "kick", Args: "NAME [REASON]", Summary: "Disconnect a player", Run: m.kick},
		{Name: "mute", Args: "NAME [TIME] [REASON]", Summary: "Stop a player talking and boasting", Help: times, Run: m.mute},
		{Name: "unmute", Args: "NAME", Summary: "Let them talk again", Run: m.unmute},
		{Name: "ban", Args: "NAME|CIDR [TIME] [REASON]", Summary: "Shut out a player or some addresses", Help: times, Run: m.ban},
		{Name: "unban", Args: "NAME|CIDR", Summary: "Let them in again", Run: m.unban},
		{Name: "bans", Bare: true, Summary: "List the bans and mutes", Run: m.list},
	})
	mud.Guard(w.host, m.refuseMuted)
	mud.Guard(w.host, m.refuseBanned)
	mud.On(w.host, func(e mud.LoggedIn) {
		if err := m.refuseMuted(Speech{From: e.Session}); isRefusal(err) {
			e.Session.Send(text.Line{})
			e.Session.Report(err)
		}
	})
	mud.Guard(w.host, func(e mud.Naming) error {
		on, err := m.against(e.Tx, e.Player.Thing)
		if err != nil {
			return err
		}
		return m.store(e.Tx, e.Player, on)
	})
	mud.Guard(w.host, func(e mud.Forgetting) error { // or the name could be taken again, unmuted
		if on, _ := m.against(e.Tx, e.Player.Thing); on.Muted {
			return text.Refusef("You are muted%s. An admin has to lift that before the account can be deleted.", m.left(on.mute()))
		}
		return m.sanctions.Delete(e.Tx, string(e.Player.Thing))
	})
}

// addAdminCommands has each command that takes words demand some, and log its use.
func (w *World) addAdminCommands(group, logged string, commands []mud.Command) {
	for _, command := range commands {
		command.Group, command.Admin, command.Exact = group, true, true
		if run := command.Run; !command.Bare {
			command.Run = func(s *mud.Session, args string) error {
				args, err := w.words(args, text.Usage(command.Name, command.Args))
				if err == nil {
					err = run(s, args)
				}
				if err == nil {
					w.host.Log().Info(logged, "admin", s.Player().Name, "command", command.Name, "args", args)
				}
				return err
			}
		}
		w.host.AddCommand(command)
	}
}

func (m moderation) list(s *mud.Session, _ string) error {
	var rows text.Table
	add := func(who, what string, t terms) {
		rows = append(rows, []text.Line{{text.Name.Str(who)}, {text.Str(what + m.left(t))}, {text.Quote.Str(t.Reason)}})
	}
	err := m.host.View(func(tx *mud.Tx) error {
		players, playersErr := m.sanctions.Keys(tx, "", 0)
		networks, err := m.networks.Keys(tx, "", 0)
		for _, player := range players {
			on, getErr := m.against(tx, mud.Thing(player))
			if err = errors.Join(err, getErr); on.Banned {
				add(on.Name, "banned", on.ban())
			}
			if on.Muted {
				add(on.Name, "muted", on.mute())
			}
		}
		for _, network := range networks {
			t, _, getErr := m.networks.Get(tx, network)
			if err = errors.Join(err, getErr); !t.over(m.host.Now()) {
				add(network, "banned", t)
			}
		}
		return errors.Join(playersErr, err)
	})
	if s.Send(rows); rows == nil && err == nil {
		s.Send(text.Linef("Nobody is banned or muted."))
	}
	return err
}

func (m moderation) announce(s *mud.Session, words string) error {
	// An emote begins with one star and a space, so none can pass for this.
	mud.Broadcast(m.host.Sessions(), text.Line{text.Near.Strf("** Announcement from %s: ", s.Player().Name), text.Quote.Str(words)})
	return nil
}

func (m moderation) kick(s *mud.Session, args string) error {
	name, reason := cutName(args)
	target := m.host.Session(name)
	if target == nil {
		return text.Refusef("Nobody of that name is in the house.")
	}
	target.Close(withReason("An admin has kicked you out.", reason))
	s.Send(withReason(target.Player().Name+" is kicked out.", reason))
	return nil
}

func (m moderation) mute(s *mud.Session, args string) error {
	name, rest := cutName(args)
	t, err := m.readTerms(rest)
	if err != nil {
		return err
	}
	target, err := m.sanction(name, func(_ *mud.Tx, _ mud.Player, on *sanctions) error {
		on.Muted, on.MuteReason, on.MuteEnds = true, t.Reason, t.Ends
		return nil
	})
	if err == nil {
		m.notify(target, m.sentence("You are muted", t))
		m.confirm(s, target.Name+" is muted", t)
	}
	return err
}

func (m moderation) unmute(s *mud.Session, args string) error {
	name, err := onlyName("unmute", args)
	if err != nil {
		return err
	}
	target, err := m.sanction(name, func(_ *mud.Tx, target mud.Player, on *sanctions) error {
		if !on.Muted {
			return text.Refusef("%s is not muted, so there is nothing to lift.", target.Name)
		}
		on.Muted = false
		return nil
	})
	if err == nil {
		m.notify(target, text.Linef("You are no longer muted."))
		s.Send(text.Linef("%s is no longer muted.", target.Name))
	}
	return err
}

func (m moderation) notify(player mud.Player, line text.Line) {
	if s := m.present(player); s != nil {
		line[0].Role = text.Near
		s.Send(line)
	}
}

func (m moderation) refuseMuted(speech Speech) error {
	return m.host.View(func(tx *mud.Tx) error {
		on, err := m.against(tx, speech.From.Player().Thing)
		if on.Muted {
			return text.Refusal{withReason("You are muted"+m.left(on.mute())+", so nobody hears. You can still play.", on.MuteReason)}
		}
		return err
	})
}
