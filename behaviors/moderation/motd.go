package moderation

import (
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	motdKey       = "motd"
	mostMotdLines = 12
)

// motd is the message of the day.
type motd struct {
	host    *mud.Host
	notices mud.Collection[string]
	limit   int
}

// newMotd has each login and the home page show the message, and returns the command.
func newMotd(h *mud.Host) mud.Command {
	m := motd{h, mud.NewCollection[string](h, "notices"), h.Number("limits.speech")}
	mud.On(h, func(e mud.LoggedIn) {
		message, err := m.read()
		e.Session.Report(err)
		if message != "" && !e.Session.Confined() {
			e.Session.Send(append(text.Doc{text.Envelope{Kind: text.News}, text.Line{}}, motdLines(message)...)...)
		}
	})
	mud.Guard(h, func(e mud.Fronting) error {
		message, _ := m.read() // login reports any damage
		if message != "" && e.Player.Thing != "" {
			e.Add(motdLines(message))
		}
		return nil
	})
	return mud.Command{
		Name: "motd", Group: commands.GettingAbout, Summary: "Read the message of the day", Run: m.run,
		Help: text.Doc{text.Line{
			text.Str("  An admin sets it with "), text.Usage("motd", "TEXT"), text.Str(", adds a line with "), text.Usage("motd +", "TEXT"),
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

func motdLines(message string) (doc text.Doc) {
	if message == "" {
		return text.Doc{text.Linef("There is no message of the day.")}
	}
	lead := text.Near.Str("Message of the day: ")
	for line := range strings.SplitSeq(message, "\n") {
		doc, lead = append(doc, text.Line{lead, text.Quote.Str(line)}), text.Str("  ")
	}
	return doc
}

func (m motd) run(s *mud.Session, args string) error {
	if args == "" {
		message, err := m.read()
		if err == nil {
			s.Send(motdLines(message)...)
		}
		return err
	}
	if !s.Player().Admin {
		return text.Refuse(text.Str("Only an admin can set the message. To read it: "), text.Cmd("motd"))
	}
	rest, adds := strings.CutPrefix(args, "+")
	line, err := words.Fit(rest, m.limit, text.Usage("motd", "[+] TEXT"))
	if err != nil {
		return err
	}
	defer func() { s.Report(mud.Raise(m.host, mud.CardsChanged{}, nil)) }()
	return m.host.Update(func(tx *mud.Tx) error {
		message, _, _ := m.notices.Get(tx, motdKey) // a damaged one is replaced
		switch {
		case adds && strings.Count(message, "\n")+1 >= mostMotdLines:
			return text.Refusef("The message is limited to %d lines.", mostMotdLines)
		case adds && message != "":
			message += "\n" + line
		case strings.EqualFold(args, "clear"), strings.EqualFold(args, "off"):
			message = ""
		default:
			message = line
		}
		tx.After(func() { m.host.Log().Info("moderation", "admin", s.Player().Name, "command", "motd", "args", args) })
		tx.Send(s, motdLines(message)...)
		return m.notices.Put(tx, motdKey, message)
	})
}
