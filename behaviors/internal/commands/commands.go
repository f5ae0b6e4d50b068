// Package commands has what the commands of several of the world's jobs share.
package commands

import (
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// GettingAbout is the heading in help that several jobs' commands are under.
const GettingAbout = "Getting about"

// Under puts commands under a heading in help.
func Under(group string, commands []mud.Command) []mud.Command {
	for i := range commands {
		commands[i].Group = group
	}
	return commands
}

// ForAdmins keeps commands to admins, and has each that takes words demand some and log its use.
func ForAdmins(h *mud.Host, logged string, commands []mud.Command) []mud.Command {
	limit := h.Number("limits.speech")
	for i, command := range commands {
		commands[i].Admin, commands[i].Exact = true, true
		if command.Bare {
			continue
		}
		commands[i].Run = func(s *mud.Session, typed string) error {
			args, err := words.Fit(typed, limit, text.Usage(command.Name, command.Args))
			if err == nil {
				err = command.Run(s, args)
			}
			if err == nil {
				h.Log().Info(logged, "admin", s.Player().Name, "command", command.Name, "args", args)
			}
			return err
		}
	}
	return commands
}

// Usage refuses a command, and shows how to type it.
func Usage(command, args string) error {
	return text.Refuse(text.Str("Type it like this: "), text.Usage(command, args))
}
