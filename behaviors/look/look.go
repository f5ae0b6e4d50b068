// Package look shows players the room, its exits, a thing, each other and who is in the
// house. It is a part of package behaviors.
package look

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/behaviors/things"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

type looker struct {
	host   *mud.Host
	rooms  *rooms.Rooms
	talk   *talk.Talk
	things *things.Things
}

// Commands returns look, exits and who.
func Commands(h *mud.Host, rs *rooms.Rooms, t *talk.Talk, ts *things.Things) []mud.Command {
	l := looker{h, rs, t, ts}
	return commands.Under(commands.GettingAbout, []mud.Command{
		{Name: "look", Aliases: []string{"l"}, Args: "[THING]", Summary: "See the room, a thing, a player or me", Run: l.look},
		{Name: "exits", Bare: true, Summary: "See where the exits lead", Run: l.exits},
		{Name: "who", Bare: true, Summary: "See who is in the house", Run: l.who},
	})
}

func (l looker) look(s *mud.Session, args string) error {
	if word, rest := text.Cut(args); strings.EqualFold(word, "at") {
		args = rest
	}
	here, other, direction := l.rooms.Here(s), l.rooms.Companion(s, args), rooms.Direction(args)
	switch {
	case args == "" || strings.EqualFold(args, "around"):
		l.rooms.Show(here, s)
	case l.things.InReach(s, args): // the link on a thing means it, whoever is here
		return l.things.Describe(s, args)
	case other != nil:
		l.lookAtPlayer(s, other)
	case here.Exits[direction] != "":
		s.Send(text.Line{text.Cmd(direction), text.Strf(" leads to %s.", l.rooms.Name(rooms.Thing(here.Exits[direction])))})
	default:
		return l.things.Describe(s, args)
	}
	return nil
}

func (l looker) lookAtPlayer(s, other *mud.Session) {
	doc := text.Doc{text.Line{lines.Name(other), text.Str(" has the look of someone with a puzzle on their mind.")}}
	if other == s {
		doc = text.Doc{text.Line{text.Str("You are "), lines.Name(s), text.Str(", and have a puzzle on your mind.")}}
	}
	if names := l.things.Carried(other); names != nil {
		doc = append(doc, text.Line{text.Faint.Str("Carrying: "), text.Str(strings.Join(names, ", "))})
	}
	s.Send(append(doc, l.talk.AwayNotice(other, s)...)...)
}

func (l looker) exits(s *mud.Session, _ string) error {
	here := l.rooms.Here(s)
	var rows text.Table
	for _, direction := range worldfile.Directions() {
		if to := here.Exits[direction]; to != "" {
			rows = append(rows, []text.Line{{text.Cmd(direction)}, {text.Str(l.rooms.Name(rooms.Thing(to)))}})
		}
	}
	if here.CutOff {
		rows = append(rows, []text.Line{{text.Cmd("home")}, {text.Str(l.rooms.Map().Start.Name)}})
	}
	if rows == nil {
		return text.Refusef("There are no exits.")
	}
	s.Send(rows)
	return nil
}

func (l looker) who(s *mud.Session, _ string) error {
	all := l.host.Sessions()
	heading := text.Line{text.Title.Strf("%s in the house", text.Count(len(all), "player"))}
	if len(all) > lines.Crowd {
		s.Send(heading, lines.List("", lines.Names(all[:lines.Crowd], len(all))))
		return nil
	}
	slices.SortFunc(all, lines.ByName)
	var rows text.Table
	for _, other := range all {
		if room := l.rooms.Of(other); room != "" {
			place := text.Line{text.Str(l.rooms.Name(room))}
			if l.talk.IsAway(other) {
				place = append(place, text.Faint.Str(" (away)"))
			}
			if other.Player().Admin {
				place = append(place, text.Near.Str(" (admin)"))
			}
			rows = append(rows, []text.Line{{lines.Name(other)}, place})
		}
	}
	s.Send(heading, rows)
	return nil
}
