package mud

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/text"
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
	Bare    bool     // it takes no words, and is refused with any
	Lent    bool     // a module may take its name for the moment; see [Borrowing]
	// Tableside lets a player use it though they are [Session.Confined].
	Tableside bool

	// Run is called on the player's own goroutine with the trimmed rest of the
	// line. Its error goes to [Session.Report]; a panic costs only this command.
	Run func(s *Session, args string) error
}

// AddCommand registers a command.
func (h *Host) AddCommand(command Command) {
	h.mustBeInSetup()
	c := &h.server.commands
	if c.byWord == nil {
		c.byWord = map[string]*Command{}
	}
	for _, word := range append([]string{command.Name}, command.Aliases...) {
		if first, _ := text.Cut(word); word == "" || word != strings.ToLower(first) || command.Run == nil {
			h.fail(fmt.Errorf("%s: the command %q must be one lower-case word with a Run function", h.module.describe(), word))
		}
		won, err := h.server.claims.contest("command", word, h.module)
		h.fail(err)
		if won {
			c.byWord[word] = &command
		}
	}
	c.all = slices.DeleteFunc(append(c.all, &command), func(other *Command) bool { return c.byWord[other.Name] != other })
}

// AddCommands registers a source of commands that come and go, or that only some
// players have. It is asked, on the player's goroutine, whenever a word is no
// registered name or alias, so it must be quick.
//
// Its commands have no aliases. One with no Summary must be typed in full, and a
// prefix means one of the rest only if it means no registered command.
func (h *Host) AddCommands(source func(*Session) []Command) {
	h.mustBeInSetup()
	h.server.commands.sources = append(h.server.commands.sources, source)
}

// Borrowing is raised when a player types, in full, the name of a command that is
// Lent. A guard that has a better meaning for it just now calls Take, or refuses.
type Borrowing struct {
	Session *Session
	Word    string
	Line    string // the whole of it
	Take    func(Command)
}

type commands struct {
	all     []*Command
	byWord  map[string]*Command
	sources []func(*Session) []Command
}

func (c *commands) run(s *Session, line string) error {
	word, args := text.Cut(line)
	if word == "" {
		return nil
	}
	if first, size := utf8.DecodeRuneInString(word); !unicode.IsLetter(first) && c.byWord[word[:size]] != nil {
		_, after, _ := strings.Cut(line, word[:size])
		word, args = word[:size], strings.TrimSpace(after)
	}
	command, err := c.find(s, word, line)
	switch {
	case err != nil:
		return err
	case s.Confined() && !command.Tableside:
		return s.ErrConfined()
	case command.Bare && args != "":
		return text.Refuse(text.Str("Nothing was done, since "), text.Code.Str(command.Name), text.Str(" takes no more words."))
	}
	s.server.commandsRun.Add(1)
	if err := command.Run(s, args); err != nil {
		return fmt.Errorf("%s: %w", command.Name, err)
	}
	return nil
}

// find returns the command that a word means. Line is all that was typed, or
// empty if the word is only being asked about.
func (c *commands) find(s *Session, word, line string) (*Command, error) {
	word, admin := strings.ToLower(word), s.Player().Admin
	exact := c.byWord[word]
	if exact != nil && exact.Lent && line != "" {
		if err := raise(s.server, Borrowing{s, word, line, func(other Command) { exact = &other }}, nil); err != nil {
			return nil, err
		}
	}
	if exact != nil && (admin || !exact.Admin) {
		return exact, nil
	}
	for _, source := range c.sources {
		offered := source(s)
		if i := slices.IndexFunc(offered, func(o Command) bool { return o.Name == word && (admin || !o.Admin) }); i >= 0 {
			return &offered[i], nil
		}
	}
	if exact != nil {
		return nil, text.Refusef("Only an admin can use %s.", exact.Name)
	}
	known := c.all
	matches := text.Complete(word, namesOf(known, admin))
	if len(matches) == 0 {
		known = c.known(s)
		matches = text.Complete(word, namesOf(known, admin))
	}
	if len(matches) == 0 {
		return nil, unknown(s, known, word, line)
	}
	if len(matches) > 1 {
		return nil, text.Refusef("Did you mean %s?", text.List(matches, "or"))
	}
	match := known[slices.IndexFunc(known, func(k *Command) bool { return k.Name == matches[0] })]
	if match.Exact {
		return nil, text.Refuse(text.Str("If you mean it, type "), text.Code.Str(match.Name), text.Str(" in full."))
	}
	return match, nil
}

// known returns the registered commands, and those that sources list for a player.
func (c *commands) known(s *Session) []*Command {
	known := slices.Clip(c.all)
	for _, source := range c.sources {
		for _, offered := range source(s) {
			if offered.Summary != "" && c.byWord[offered.Name] == nil {
				known = append(known, &offered)
			}
		}
	}
	return known
}

// means reports whether typing a word would run a registered command.
func (c *commands) means(word string) bool {
	matches := text.Complete(word, namesOf(c.all, false))
	return c.byWord[word] != nil || len(matches) == 1 && !c.byWord[matches[0]].Exact
}

func namesOf(commands []*Command, admin bool) []string {
	names := make([]string, 0, len(commands))
	for _, command := range commands {
		if admin || !command.Admin {
			names = append(names, command.Name)
		}
	}
	return names
}

// unknown says what a word that is no command may have been meant for.
func unknown(s *Session, known []*Command, word, line string) error {
	admin := s.Player().Admin
	var phrases []string
	for _, command := range known {
		if (admin || !command.Admin) && slices.Contains(command.Verbs, word) {
			phrases = append(phrases, command.Name+" "+word)
		}
	}
	if line != "" {
		if err := raise(s.server, UnknownCommand{s, line, phrases}, nil); err != nil {
			return err
		}
	}
	if len(phrases) > 0 {
		return text.Refusef("Did you mean %s?", text.List(phrases, "or"))
	}
	if nearest := text.Nearest(word, namesOf(known, admin)); nearest != "" {
		return text.Refuse(text.Str("There is no such command. Did you mean "), text.Code.Str(nearest), text.Str("?"))
	}
	return text.Refuse(text.Str("There is no such command. Type "), text.Cmd("help"), text.Str(" for a list."))
}
