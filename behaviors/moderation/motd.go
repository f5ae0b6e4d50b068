package moderation

import (
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const motdKey = "motd"

// motd is the message of the day.
type motd struct {
	host    *mud.Host
	notices mud.Collection[string]
	limit   int
}

// newMotd has each login show the message, and returns the command.
func newMotd(h *mud.Host) mud.Command {
	m := motd{h, mud.NewCollection[string](h, "notices"), h.Number("limits.speech")}
	mud.On(h, func(e mud.LoggedIn) {
		message, err := m.read()
		e.Session.Report(err)
		if message != "" {
			e.Session.Send(text.Envelope{Kind: text.Talk}, text.Line{}, motdLine(message))
		}
	})
	return mud.Command{
		Name: "motd", Group: commands.GettingAbout, Summary: "Read the message of the day", Run: m.run,
		Help: text.Doc{text.Line{
			text.Str("  An admin sets it with "), text.Usage("motd", "TEXT"),
			text.Str(", and removes it with "), text.Example("motd clear"), text.Str("."),
		}},
	}
}

func (m motd) read() (message string, err error) {
	err = m.host.View(func(tx *mud.Tx) error {
		message, _, err = m.notices.Get(tx, motdKey)
		return err
	})
	return message, err
}

func motdLine(message string) text.Line {
	if message == "" {
		return text.Linef("There is no message of the day.")
	}
	return text.Line{text.Near.Str("Message of the day: "), text.Quote.Str(message)}
}

func (m motd) run(s *mud.Session, args string) error {
	if args == "" {
		message, err := m.read()
		if err == nil {
			s.Send(motdLine(message))
		}
		return err
	}
	if !s.Player().Admin {
		return text.Refuse(text.Str("Only an admin can set the message. To read it: "), text.Cmd("motd"))
	}
	message, err := words.Fit(args, m.limit, text.Usage("motd", "TEXT"))
	if err != nil {
		return err
	}
	if strings.EqualFold(message, "clear") || strings.EqualFold(message, "off") {
		message = ""
	}
	return m.host.Update(func(tx *mud.Tx) error {
		tx.After(func() { m.host.Log().Info("moderation", "admin", s.Player().Name, "command", "motd", "args", args) })
		tx.Send(s, motdLine(message))
		return m.notices.Put(tx, motdKey, message)
	})
}
