package things

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Commands returns those for carrying.
func (ts *Things) Commands() []mud.Command {
	return commands.Under("Things", []mud.Command{
		{Name: "get", Args: "THING", Summary: "Pick something up", Lent: true, Run: ts.get},
		{Name: "drop", Args: "THING", Summary: "Put it down; in time it goes home", Lent: true, Run: ts.drop},
		{Name: "give", Args: "THING to NAME", Summary: "Hand it to someone here", Lent: true, Run: ts.give},
		{Name: "inventory", Aliases: []string{"i"}, Bare: true, Summary: "See what you are carrying", Run: ts.inventory},
	})
}

// take is a verb of games, so it means "get" only when none of them wants it.
func (ts *Things) take(e mud.UnknownCommand) error {
	word, rest := text.Cut(e.Line)
	if len(e.Phrases) == 0 && strings.EqualFold(word, "take") && ts.gettable(e.Session, rest).fitting != nil {
		return cmp.Or(ts.get(e.Session, rest), error(text.Refusal{}))
	}
	return nil
}

// offered returns the commands that things give a player.
func (ts *Things) offered(s *mud.Session) (commands []mud.Command) {
	offer := func(more []mud.Command) {
		for _, command := range more {
			if !slices.ContainsFunc(commands, func(c mud.Command) bool { return c.Name == command.Name }) {
				commands = append(commands, command)
			}
		}
	}
	for _, f := range ts.held(s) {
		offer(f.Held)
		offer(f.Near)
	}
	for _, f := range ts.nearby(s) {
		offer(f.Near)
	}
	return commands
}

// gettable returns what "blaster" or "blaster from rack" means here. Numbers count as
// for "look", and without one what can be carried comes first.
func (ts *Things) gettable(s *mud.Session, words string) choice {
	nearby := ts.nearby(s)
	if what, from, found := cutAtWord(words, "from"); found && choose(nearby, from).thing != nil {
		words = what
	}
	portable := slices.DeleteFunc(slices.Clone(nearby), func(f *fixture) bool { return !f.portable })
	if c := choose(portable, words); c.thing != nil && !c.numbered {
		return c
	}
	return choose(nearby, words)
}

func cutAtWord(words, word string) (before, after string, found bool) {
	fields := strings.Fields(words)
	i := slices.IndexFunc(fields, func(field string) bool { return strings.EqualFold(field, word) })
	if i < 0 {
		return words, "", false
	}
	return strings.Join(fields[:i], " "), strings.Join(fields[i+1:], " "), true
}

func (ts *Things) get(s *mud.Session, args string) error {
	c, here := ts.gettable(s, args), ts.rooms.Of(s)
	f := c.thing
	switch {
	case args == "":
		return commands.Usage("get", "THING")
	case f == nil && choose(ts.inReach(s), args).thing != nil:
		return text.Refusef("You have that already.")
	case f == nil:
		return c.or(notHere())
	}
	if err := ts.Transfer(Transfer{s, f.Thing, here, s.Player().Thing}); err != nil {
		return err
	}
	s.Send(append(text.Doc{text.Linef("You pick up %s.", f.Name)}, c.note()...)...)
	ts.remark(s, here, " picks up "+f.Name+".")
	return nil
}

func (ts *Things) drop(s *mud.Session, args string) error {
	c, here := choose(ts.held(s), args), ts.rooms.Of(s)
	f := c.thing
	switch {
	case args == "":
		return commands.Usage("drop", "THING")
	case f == nil:
		return c.or(notHeld())
	}
	if err := ts.Transfer(Transfer{s, f.Thing, s.Player().Thing, here}); err != nil {
		return err
	}
	s.Send(append(text.Doc{text.Linef("You put down %s.", f.Name)}, c.note()...)...)
	ts.remark(s, here, " puts down "+f.Name+".")
	return nil
}

func (ts *Things) remark(s *mud.Session, room mud.Thing, did string) {
	if !ts.talk.Silenced(s) {
		s.Report(mud.Raise(ts.host, rooms.Remark{Session: s, Room: room, Did: did}, nil))
	}
}

// gift reads "THING to NAME", "THING NAME" or "NAME THING".
func (ts *Things) gift(s *mud.Session, args string) (choice, *mud.Session, error) {
	words := strings.Fields(args)
	last := len(words) - 1
	if strings.EqualFold(args, "up") {
		return choice{}, nil, text.Refuse(text.Str("To give up a game, type it as one word: "), text.Example("giveup"))
	}
	if last < 1 {
		return choice{}, nil, commands.Usage("give", "THING to NAME")
	}
	what, to := words[:last], ts.rooms.Companion(s, words[last])
	if first := ts.rooms.Companion(s, words[0]); to == nil && first != nil {
		what, to = words[1:], first
	} else if strings.EqualFold(words[last-1], "to") {
		what = words[:last-1]
	}
	c := choose(ts.held(s), strings.Join(what, " "))
	switch {
	case to == nil:
		return choice{}, nil, text.Refusef("Nobody of that name is here.")
	case to == s:
		return choice{}, nil, text.Refusef("It is the thought that counts.")
	case c.thing == nil:
		return c, nil, c.or(notHeld())
	}
	return c, to, nil
}

// give is Speech, since it lets one player address another as often as they like.
func (ts *Things) give(s *mud.Session, args string) error {
	c, to, err := ts.gift(s, args)
	if err != nil {
		return err
	}
	f := c.thing
	speech := talk.Speech{
		From: s, To: to, Self: text.Doc{text.Linef("You give %s to %s.", f.Name, to.Player().Name)},
		Others: text.Doc{text.Line{lines.Name(s), text.Strf(" gives you %s.", f.Name)}},
	}
	return mud.Raise(ts.host, speech, func() error {
		if ts.talk.Ignores(to, s.Player().Thing) {
			return text.Refusef("%s does not take it.", to.Player().Name)
		}
		err := ts.Transfer(Transfer{s, f.Thing, s.Player().Thing, to.Player().Thing})
		if err == nil {
			to.Send(append(text.Doc{text.Envelope{Kind: text.Talk}}, speech.Others...)...)
			s.Send(append(speech.Self, c.note()...)...)
		}
		return err
	})
}

func (ts *Things) inventory(s *mud.Session, _ string) error {
	if held := ts.held(s); held != nil {
		s.Send(listing("You are carrying: ", held))
	} else {
		s.Send(text.Linef("You are carrying nothing."))
	}
	return nil
}

func notHere() error {
	return text.Refuse(text.Str("You see nothing like that here. Try "), text.Cmd("look"), text.Str("."))
}

func notHeld() error {
	return text.Refuse(text.Str("You are carrying nothing like that. Try "), text.Cmd("inventory"), text.Str("."))
}
