package mud

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

const coreGroup = "You"

func addHelp(h *Host) {
	commands := &h.server.commands
	h.AddCommand(Command{
		Name: "help", Aliases: []string{"?"}, Args: "[TOPIC]", Group: coreGroup, Tableside: true,
		Summary: "This list, or more on one command",
		Run: func(s *Session, args string) error {
			topic, rest := text.Cut(args)
			if topic == "" {
				usable := slices.DeleteFunc(slices.Clone(commands.known(s)), func(c *Command) bool { return s.Confined() && !c.Tableside })
				s.Send(overview(usable, s.Player().Admin)...)
				return nil
			}
			command, err := commands.find(s, topic, "")
			switch group := overview(inGroup(commands.known(s), args), s.Player().Admin); {
			case err != nil && group != nil:
				s.Send(group...)
				return nil
			case err != nil:
				return err
			case rest != "" && len(text.Complete(rest, command.Verbs)) == 0:
				return text.Refuse(text.Str("Help is for one topic at a time. Try "), text.Cmd("help "+command.Name), text.Str("."))
			}
			s.Send(command.manual()...)
			return nil
		},
	})
}

func inGroup(commands []*Command, group string) []*Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c *Command) bool { return !strings.EqualFold(c.Group, group) })
}

// overview lists groups from the last registered to the first, which puts what
// a host adds, such as its games, above the basics.
func overview(commands []*Command, admin bool) text.Doc {
	var groups []string
	rows := map[string]text.Table{}
	for _, command := range commands {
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
