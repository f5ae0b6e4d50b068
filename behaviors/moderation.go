package behaviors

import (
	"errors"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// sanctions are what admins have done about one player.
type sanctions struct {
	Name   string `json:"name"`
	Muted  bool   `json:"muted,omitempty"`
	Banned bool   `json:"banned,omitempty"`
	Reason string `json:"reason,omitempty"` // for the ban
}

type moderation struct {
	*World
	sanctions mud.Collection[sanctions] // by Thing; not a behavior, so that admins can list them
	networks  mud.Collection[string]    // the reason for each banned range
}

func (w *World) addModeration() {
	m := moderation{w, mud.NewCollection[sanctions](w.host, "sanctions"), mud.NewCollection[string](w.host, "bans")}
	for _, command := range []mud.Command{
		{Name: "announce", Args: "TEXT", Summary: "Tell everyone in the house", Run: m.announce},
		{Name: "kick", Args: "NAME [REASON]", Summary: "Disconnect a player", Run: m.kick},
		{Name: "mute", Args: "NAME", Summary: "Stop a player talking and boasting", Run: m.setMuted(true)},
		{Name: "unmute", Args: "NAME", Summary: "Let them talk again", Run: m.setMuted(false)},
		{Name: "ban", Args: "NAME|CIDR [REASON]", Summary: "Shut out a player or some addresses", Run: m.setBanned(true)},
		{Name: "unban", Args: "NAME|CIDR", Summary: "Let them in again", Run: m.setBanned(false)},
	} {
		command.Group, command.Admin, command.Exact = "Admin", true, true
		run := command.Run
		command.Run = func(s *mud.Session, args string) error {
			args, err := w.words(args, text.Usage(command.Name, command.Args))
			if err == nil {
				err = run(s, args)
			}
			if err == nil {
				w.host.Log().Info("moderation", "admin", s.Player().Name, "command", command.Name, "args", args)
			}
			return err
		}
		w.host.AddCommand(command)
	}
	w.host.AddCommand(mud.Command{Name: "bans", Summary: "List the bans and mutes", Group: "Admin", Admin: true, Exact: true, Run: m.list})
	mud.Guard(w.host, m.refuseMuted)
	mud.Guard(w.host, m.refuseBanned)
	mud.Guard(w.host, func(e mud.Forgetting) error { // or the name could be taken again, unmuted
		if on, _ := m.against(e.Tx, e.Player.Thing); on.Muted {
			return text.Refusef("You are muted. An admin has to lift that before the account can be deleted.")
		}
		return m.sanctions.Delete(e.Tx, string(e.Player.Thing))
	})
}

func (m moderation) against(tx *mud.Tx, player mud.Thing) (sanctions, error) {
	on, _, err := m.sanctions.Get(tx, string(player))
	return on, err
}

func (m moderation) list(s *mud.Session, _ string) error {
	var rows text.Table
	add := func(who, what, reason string) {
		rows = append(rows, []text.Line{{text.Name.Str(who)}, {text.Str(what)}, {text.Quote.Str(reason)}})
	}
	err := m.host.View(func(tx *mud.Tx) error {
		players, playersErr := m.sanctions.Keys(tx, "", 0)
		networks, err := m.networks.Keys(tx, "", 0)
		for _, player := range players {
			on, getErr := m.against(tx, mud.Thing(player))
			if err = errors.Join(err, getErr); on.Banned {
				add(on.Name, "banned", on.Reason)
			}
			if on.Muted {
				add(on.Name, "muted", "")
			}
		}
		for _, network := range networks {
			reason, _, getErr := m.networks.Get(tx, network)
			err = errors.Join(err, getErr)
			add(network, "banned", reason)
		}
		return errors.Join(playersErr, err)
	})
	if s.Send(rows); rows == nil && err == nil {
		s.Send(text.Linef("Nobody is banned or muted."))
	}
	return err
}

func (m moderation) announce(s *mud.Session, words string) error {
	// An emote begins with a letter, so none can pass for this.
	mud.Broadcast(m.host.Sessions(), text.Line{text.Near.Strf("** Announcement from %s: ", s.Player().Name), text.Quote.Str(words)})
	return nil
}

func (m moderation) kick(s *mud.Session, args string) error {
	name, reason := text.Cut(args)
	target := m.host.Session(name)
	if target == nil {
		return text.Refusef("Nobody of that name is in the house.")
	}
	target.Close(withReason("An admin has kicked you out.", reason))
	s.Send(text.Linef("%s is kicked out.", target.Player().Name))
	return nil
}

func (m moderation) setMuted(muted bool) func(*mud.Session, string) error {
	state := "no longer muted"
	if muted {
		state = "muted"
	}
	return func(s *mud.Session, args string) error {
		name, _ := text.Cut(args)
		target, err := m.sanction(name, func(on *sanctions) { on.Muted = muted })
		if err != nil {
			return err
		}
		if session := m.host.Session(name); session != nil {
			session.Send(text.Line{text.Near.Strf("You are %s.", state)})
		}
		s.Send(text.Linef("%s is %s.", target.Name, state))
		return nil
	}
}

func (m moderation) sanction(name string, change func(*sanctions)) (target mud.Player, err error) {
	err = m.host.Update(func(tx *mud.Tx) error {
		if target, err = tx.Player(name); err != nil {
			return err
		}
		on, err := m.against(tx, target.Thing)
		if err != nil {
			return err
		}
		if change(&on); !on.Muted && !on.Banned {
			return m.sanctions.Delete(tx, string(target.Thing))
		}
		if on.Banned {
			if err := mud.Raise(m.host, mud.Revoking{Tx: tx, Player: target}, nil); err != nil {
				return err
			}
		}
		on.Name = target.Name
		return m.sanctions.Put(tx, string(target.Thing), on)
	})
	return target, err
}

func (m moderation) refuseMuted(speech Speech) error {
	return m.host.View(func(tx *mud.Tx) error {
		on, err := m.against(tx, speech.From.Player().Thing)
		if on.Muted {
			return text.Refusef("You are muted, so nobody hears. You can still play.")
		}
		return err
	})
}

func withReason(sentence, reason string) text.Line {
	if reason == "" {
		return text.Line{text.Str(sentence)}
	}
	return text.Line{text.Str(sentence + " Reason: "), text.Quote.Str(reason)}
}
