package behaviors

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const thingGroup = "Things"

func (w *World) addCarrying() {
	w.belongings = newBelongings(w)
	for _, command := range []mud.Command{
		{Name: "get", Args: "THING", Summary: "Pick something up", Run: w.get},
		{Name: "drop", Args: "THING", Summary: "Put it down; in time it goes home", Run: w.drop},
		{Name: "give", Args: "THING to NAME", Summary: "Hand it to someone here", Run: w.give},
		{Name: "inventory", Aliases: []string{"i"}, Bare: true, Summary: "See what you are carrying", Run: w.inventory},
	} {
		command.Group = thingGroup
		w.host.AddCommand(command)
	}
	w.host.AddCommands(w.thingCommands)
	// "take" is a verb of games, so it means "get" only when none of them wants it.
	mud.Guard(w.host, func(e mud.UnknownCommand) error {
		if word, rest := text.Cut(e.Line); strings.EqualFold(word, "take") && w.gettable(e.Session, rest).fitting != nil {
			return cmp.Or(w.get(e.Session, rest), error(text.Refusal{}))
		}
		return nil
	})
}

func (w *World) held(s *mud.Session) []*fixture   { return w.belongings.contents(s.Player().Thing) }
func (w *World) nearby(s *mud.Session) []*fixture { return w.belongings.contents(w.Room(s)) }

func (w *World) thingCommands(s *mud.Session) (commands []mud.Command) {
	offer := func(more []mud.Command) {
		for _, command := range more {
			if !slices.ContainsFunc(commands, func(c mud.Command) bool { return c.Name == command.Name }) {
				commands = append(commands, command)
			}
		}
	}
	for _, f := range w.held(s) {
		offer(f.Held)
		offer(f.Near)
	}
	for _, f := range w.nearby(s) {
		offer(f.Near)
	}
	return commands
}

// gettable returns what "blaster" or "blaster from rack" means here. Numbers count as
// for "look", and without one what can be carried comes first.
func (w *World) gettable(s *mud.Session, words string) choice {
	nearby := w.nearby(s)
	if what, from, found := cutAtWord(words, "from"); found && choose(nearby, from).thing != nil {
		words = what
	}
	portable := slices.DeleteFunc(slices.Clone(nearby), func(f *fixture) bool { return !f.portable })
	if c := choose(portable, words); c.thing != nil && !c.numbered {
		return c
	}
	return choose(nearby, words)
}

func (w *World) get(s *mud.Session, args string) error {
	c, here := w.gettable(s, args), w.Room(s)
	f := c.thing
	switch {
	case args == "":
		return usage("get", "THING")
	case f == nil && choose(w.inReach(s), args).thing != nil:
		return text.Refusef("You have that already.")
	case f == nil:
		return c.or(notHere())
	}
	if err := w.Transfer(Transfer{s, f.Thing, here, s.Player().Thing}); err != nil {
		return err
	}
	s.Send(append(text.Doc{text.Linef("You pick up %s.", f.Name)}, c.note()...)...)
	w.remarkUnlessMuted(here, s, " picks up "+f.Name+".")
	return nil
}

func (w *World) drop(s *mud.Session, args string) error {
	c, here := choose(w.held(s), args), w.Room(s)
	f := c.thing
	switch {
	case args == "":
		return usage("drop", "THING")
	case f == nil:
		return c.or(notHeld())
	}
	if err := w.Transfer(Transfer{s, f.Thing, s.Player().Thing, here}); err != nil {
		return err
	}
	s.Send(append(text.Doc{text.Linef("You put down %s.", f.Name)}, c.note()...)...)
	w.remarkUnlessMuted(here, s, " puts down "+f.Name+".")
	return nil
}

func (w *World) remarkUnlessMuted(room mud.Thing, s *mud.Session, did string) {
	if w.moderation.refuseMuted(Speech{From: s}) == nil {
		w.remark(room, s, did)
	}
}

// gift reads "THING to NAME", "THING NAME" or "NAME THING".
func (w *World) gift(s *mud.Session, args string) (choice, *mud.Session, error) {
	words := strings.Fields(args)
	last := len(words) - 1
	if strings.EqualFold(args, "up") {
		return choice{}, nil, text.Refuse(text.Str("To give up a game, type it as one word: "), text.Example("giveup"))
	}
	if last < 1 {
		return choice{}, nil, usage("give", "THING to NAME")
	}
	what, to := words[:last], w.companion(s, words[last])
	if first := w.companion(s, words[0]); to == nil && first != nil {
		what, to = words[1:], first
	} else if strings.EqualFold(words[last-1], "to") {
		what = words[:last-1]
	}
	c := choose(w.held(s), strings.Join(what, " "))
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
func (w *World) give(s *mud.Session, args string) error {
	c, to, err := w.gift(s, args)
	if err != nil {
		return err
	}
	f := c.thing
	speech := Speech{
		From: s, To: to, Self: text.Doc{text.Linef("You give %s to %s.", f.Name, to.Player().Name)},
		Others: text.Doc{text.Line{nameOf(s), text.Strf(" gives you %s.", f.Name)}},
	}
	return mud.Raise(w.host, speech, func() error {
		if w.presence.ignores(to, s) {
			return text.Refusef("%s does not take it.", to.Player().Name)
		}
		err := w.Transfer(Transfer{s, f.Thing, s.Player().Thing, to.Player().Thing})
		if err == nil {
			to.Send(speech.Others...)
			s.Send(append(speech.Self, c.note()...)...)
		}
		return err
	})
}

func (w *World) inventory(s *mud.Session, _ string) error {
	if held := w.held(s); held != nil {
		s.Send(thingsLine("You are carrying: ", held))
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
