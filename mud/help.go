package mud

import (
	"cmp"
	"slices"

	"github.com/parlor-mud/parlor/mud/text"
)

const coreGroup = "You"

func addHelp(h *Host) {
	commands := &h.server.commands
	h.AddCommand(Command{
		Name: "help", Aliases: []string{"?"}, Args: "[TOPIC]", Group: coreGroup,
		Summary: "This list, or more on one command",
		Run: func(s *Session, args string) error {
			topic, _ := text.Cut(args)
			if topic == "" {
				s.Send(commands.overview(s.Player().Admin)...)
				return nil
			}
			command, err := commands.find(topic, s.Player().Admin)
			if err == nil {
				s.Send(command.manual()...)
			}
			return err
		},
	})
}

// overview lists groups from the last registered to the first, which puts what
// a host adds, such as its games, above the basics.
func (c *commands) overview(admin bool) text.Doc {
	var groups []string
	rows := map[string]text.Table{}
	for _, command := range c.all {
		if command.Summary == "" || command.Admin && !admin {
			continue
		}
		group := cmp.Or(command.Group, "More")
		if rows[group] == nil {
			groups = append(groups, group)
		}
		rows[group] = append(rows[group], []text.Line{{text.Usage(command.Name, command.Args)}, {text.Str(command.Summary)}})
	}
	var doc text.Doc
	for _, group := range slices.Backward(groups) {
		doc = append(doc, text.Line{text.Title.Str(group)}, rows[group])
	}
	return doc
}

func (c *Command) manual() text.Doc {
	usage := text.Line{text.Usage(c.Name, c.Args)}
	if len(c.Aliases) > 0 {
		usage = append(usage, text.Faint.Strf(" (or %s)", text.List(c.Aliases, "or")))
	}
	doc := text.Doc{usage}
	if c.Summary != "" {
		doc = append(doc, text.Linef("  %s", c.Summary))
	}
	return append(doc, c.Help...)
}
