package mud

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// A Command is something that a player can type, in any letter case or as any
// unique prefix.
type Command struct {
	Name string // in lower case
	// Aliases must be typed exactly. One that is a single punctuation mark, such
	// as "'", needs no space after it.
	Aliases []string
	Args    string   // for help: "NAME TEXT"
	Summary string   // for help; without one the command is not listed
	Group   string   // the heading that help lists it under
	Help    text.Doc // more, for "help NAME"
	Verbs   []string // words that may follow it, for directing a player who types one alone
	Exact   bool     // a prefix will not do
	Admin   bool     // only for admins

	// Run is called on the player's own goroutine with the trimmed rest of the
	// line. Its error goes to [Session.Report]; a panic costs only this command.
	Run func(s *Session, args string) error
}

// AddCommand registers a command.
func (h *Host) AddCommand(command Command) {
	c := &h.server.commands
	if c.byWord == nil {
		c.byWord = map[string]*Command{}
	}
	for _, word := range append([]string{command.Name}, command.Aliases...) {
		if first, _ := text.Cut(word); word == "" || word != strings.ToLower(first) || command.Run == nil {
			h.fail(fmt.Errorf("%s: the command %q must be one lower-case word with a Run function", h.module.describe(), word))
		}
		h.claim("command", word)
		c.byWord[word] = &command
	}
	c.all = append(c.all, &command)
}

type commands struct {
	all    []*Command
	byWord map[string]*Command
}

func (c *commands) run(s *Session, line string) error {
	word, args := text.Cut(line)
	if word == "" {
		return nil
	}
	if mark := word[:1]; !isLetters(mark) && c.byWord[mark] != nil {
		_, after, _ := strings.Cut(line, mark)
		word, args = mark, strings.TrimSpace(after)
	}
	command, err := c.find(word, s.Player().Admin)
	if err != nil {
		return err
	}
	s.server.commandsRun.Add(1)
	if err := catch(func() error { return command.Run(s, args) }); err != nil {
		return fmt.Errorf("%s: %w", command.Name, err)
	}
	return nil
}

func (c *commands) find(word string, admin bool) (*Command, error) {
	word = strings.ToLower(word)
	if command := c.byWord[word]; command != nil {
		if command.Admin && !admin {
			return nil, text.Refusef("Only an admin can use %s.", command.Name)
		}
		return command, nil
	}
	var names, matches, phrases []string
	for _, command := range c.all {
		if admin || !command.Admin {
			names = append(names, command.Name)
			if strings.HasPrefix(command.Name, word) {
				matches = append(matches, command.Name)
			}
			if slices.Contains(command.Verbs, word) {
				phrases = append(phrases, command.Name+" "+word)
			}
		}
	}
	switch {
	case len(matches) > 1:
		slices.Sort(matches)
		return nil, text.Refusef("Did you mean %s?", text.List(matches, "or"))
	case len(matches) == 1 && c.byWord[matches[0]].Exact:
		return nil, text.Refuse(text.Str("If you mean it, type "), text.Code.Str(matches[0]), text.Str(" in full."))
	case len(matches) == 1:
		return c.byWord[matches[0]], nil
	case len(phrases) > 0:
		return nil, text.Refusef("Did you mean %s?", text.List(phrases, "or"))
	}
	if nearest := text.Nearest(word, names); nearest != "" {
		return nil, text.Refuse(text.Str("There is no such command. Did you mean "), text.Code.Str(nearest), text.Str("?"))
	}
	return nil, text.Refuse(text.Str("There is no such command. Type "), text.Cmd("help"), text.Str(" for a list."))
}

// Report tells the player what an error means for them. A [text.Refusal] is
// shown as it is; any other error is logged, and the player gets one line. It
// does nothing for nil.
func (s *Session) Report(err error) {
	if err == nil || errors.Is(err, errDisconnected) || errors.Is(err, context.Canceled) && s.ctx.Err() != nil {
		return
	}
	if refusal, ok := errors.AsType[text.Refusal](err); ok {
		s.Send(refusal...)
		return
	}
	if errors.Is(err, ErrLineTooLong) {
		s.Send(text.Linef("That line is too long: the limit is %d bytes. None of it was used.", s.server.limits.line))
		return
	}
	logged, told := "command failed", "Sorry, something went wrong with that. The operator has been told."
	switch {
	case errors.Is(err, persist.ErrStopped):
		logged = "THE DATABASE CANNOT BE WRITTEN: nothing more is saved until the disk is mended and the server restarted"
		told = "The server cannot write to its disk, so that may not have been saved."
	case errors.Is(err, persist.ErrDamaged):
		logged = "damaged data; run parlor check"
		told = "Saved data for that is damaged. It is kept, and the operator has been told."
	case errors.Is(err, persist.ErrNewer):
		logged = "data from a newer release"
		told = "That was saved by a newer version. It is kept for when that returns."
	}
	s.server.faults.Add(1)
	s.server.log.Error(logged, "player", s.Player().Name, "error", err.Error())
	s.Send(text.Line{text.Bad.Str(told)})
}

func isLetters(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') })
}
