package rooms

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Walk is the event of a player going through an exit, or being moved. It is
// raised on the goroutine of whoever moves them.
type Walk struct {
	Session   *mud.Session
	From, To  mud.Thing
	Direction string // of the exit, or "" if they are moved
}

// Remark is the event of a player doing something that a room might be told of.
type Remark struct {
	Session *mud.Session
	Room    mud.Thing
	Did     string // " comes in."
}

// Commands returns one for each direction.
func (rs *Rooms) Commands() (all []mud.Command) {
	for _, direction := range worldfile.Directions() {
		all = append(all, mud.Command{
			Name: direction, Aliases: []string{shortFor(direction)}, Group: commands.GettingAbout, Bare: true,
			Help: text.Doc{text.Linef("  Walk %s, if the room has that exit.", direction)},
			Run:  func(s *mud.Session, _ string) error { return rs.walk(s, direction) },
		})
	}
	all[0].Summary = "Walk; also n, e, s, w, u, d and so on"
	return all
}

func (rs *Rooms) homeCommand(s *mud.Session) []mud.Command {
	if !rs.Here(s).CutOff {
		return nil
	}
	return []mud.Command{{
		Name: "home", Bare: true, Group: commands.GettingAbout, Summary: "Go back to the start, since no exit leads there",
		Run: func(s *mud.Session, _ string) error { return rs.Move(s, rs.Map().Start.Thing) },
	}}
}

func (rs *Rooms) enter(e mud.LoggedIn) {
	s, m := e.Session, rs.Map()
	player := string(s.Player().Thing)
	var last mud.Thing
	s.Report(rs.host.View(func(tx *mud.Tx) (err error) {
		last, _, err = rs.locations.Get(tx, player)
		return err
	}))
	here := cmp.Or(m.Rooms[last], m.Start)
	if last != "" && last != here.Thing { // or they would be back there if it ever returned
		s.Report(rs.host.Update(func(tx *mud.Tx) error { return rs.locations.Delete(tx, player) }))
	}
	rs.add(s, here.Thing)
	rs.remark(here.Thing, s, " arrives.")
	rs.Show(here, s, text.Line{})
	if e.New && !s.Confined() {
		s.Send(text.Line{}, text.Line{text.Str("Make yourself at home. Type "), text.Cmd("help"), text.Str(" whenever you like.")})
	}
	rs.rescue(s)
}

// forgetLocations has whoever is logged out in a room that is cleared come back at the start.
func (rs *Rooms) forgetLocations(e Clearing) error {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(e.Things)), IsRoom) {
		return nil
	}
	players, err := rs.locations.Keys(e.Tx, "", 0)
	for _, player := range players {
		if room, _, _ := rs.locations.Get(e.Tx, player); e.Things[room] {
			err = errors.Join(err, rs.locations.Delete(e.Tx, player))
		}
	}
	return err
}

func (rs *Rooms) walk(s *mud.Session, direction string) error {
	from := rs.Here(s)
	id, open := from.Exits[direction]
	if !open {
		return text.Refusal{text.Linef("You cannot go %s from here.", direction), from.exitsLine}
	}
	return rs.move(Walk{s, rs.Of(s), Thing(id), direction}, " goes "+direction+".")
}

// Move takes a player to any room, as if they had walked.
func (rs *Rooms) Move(s *mud.Session, to mud.Thing) error {
	from := rs.Of(s)
	if from == "" || from == to {
		return nil
	}
	return rs.move(Walk{Session: s, From: from, To: to}, " leaves.")
}

func (rs *Rooms) move(walk Walk, leaving string) error {
	s, to := walk.Session, rs.Map().Rooms[walk.To]
	if to == nil {
		return text.Refusef("There is no such room.")
	}
	defer rs.rescue(s) // the room may go meanwhile
	return mud.Raise(rs.host, walk, func() error {
		var from mud.Thing
		err := rs.host.Update(func(tx *mud.Tx) error {
			tx.After(func() { from = rs.shift(s, to.Thing) }) // so that memory and disk agree on who moved them last
			if _, exists, err := tx.Current(s.Player()); !exists {
				return err
			}
			return rs.locations.Put(tx, string(s.Player().Thing), to.Thing)
		})
		if err == nil && from != "" {
			rs.remark(from, s, leaving)
			rs.remark(to.Thing, s, " comes in.")
			rs.Show(to, s)
		}
		return err
	})
}

// Rescue takes everyone whose room has gone to the start.
func (rs *Rooms) Rescue() {
	for _, s := range rs.host.Sessions() {
		rs.rescue(s)
	}
}

func (rs *Rooms) rescue(s *mud.Session) {
	from, m := rs.Of(s), rs.Map()
	if from == "" || m.Rooms[from] != nil {
		return
	}
	s.Send(text.Line{text.Near.Str("The room that you were in is gone.")})
	// No guard can keep a player nowhere, and there is nothing to save: a login finds the room gone too.
	arrive := func() error {
		rs.shift(s, m.Start.Thing)
		return nil
	}
	if mud.Raise(rs.host, Walk{Session: s, From: from, To: m.Start.Thing}, arrive) != nil {
		rs.shift(s, m.Start.Thing)
	}
	rs.remark(m.Start.Thing, s, " comes in.")
	rs.Show(m.Start, s)
}

func (rs *Rooms) remark(room mud.Thing, s *mud.Session, did string) {
	s.Report(mud.Raise(rs.host, Remark{s, room, did}, nil))
}

// shortFor returns the alias of a direction.
func shortFor(direction string) string {
	if len(direction) > len("north") {
		return direction[:1] + direction[len("north"):][:1]
	}
	return direction[:1]
}

// Direction returns the direction that a word is the name or alias of, or "".
func Direction(word string) string {
	for _, direction := range worldfile.Directions() {
		if strings.EqualFold(word, direction) || strings.EqualFold(word, shortFor(direction)) {
			return direction
		}
	}
	return ""
}
