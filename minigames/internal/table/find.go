package table

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// find returns the one table that some words mean, or else the id of the game that they do.
func (ts *Tables) find(s *mud.Session, verb, words string) (*table, string, error) {
	words = strings.Join(strings.Fields(strings.ToLower(words)), " ")
	if words = strings.TrimPrefix(words, "at "); words == "down" {
		words = ""
	}
	if ts.games.Find(words) != nil {
		return nil, words, nil
	}
	open, room := ts.list(ts.open), ts.world.Room(s)
	numbered := ts.world.Numbered(s, words)
	var here, meant []*table
	for _, t := range open {
		summary := t.summary.Load()
		if summary.id == strings.ReplaceAll(words, " ", "") || numbered != "" && summary.fixture == numbered {
			return t, "", nil
		}
		if summary.room == room {
			here = append(here, t)
		}
		if (behaviors.Fixture{Name: summary.name}).Matches(words) && (words != "" || summary.room == room) {
			meant = append(meant, t)
		}
	}
	var ids []string
	for _, g := range ts.games.All() {
		ids = append(ids, g.Info.ID)
	}
	if games := text.Complete(words, ids); len(games) == 1 && words != "" {
		return nil, games[0], nil
	}
	if near := slices.DeleteFunc(slices.Clone(meant), func(t *table) bool { return !slices.Contains(here, t) }); len(near) == 1 {
		return near[0], "", nil
	} else if len(meant) == 1 {
		return meant[0], "", nil
	}
	return nil, "", ts.which(verb, here, ids)
}

// which lists the tables in the room and, for sitting, the games that have none there.
func (ts *Tables) which(verb string, here []*table, ids []string) error {
	var names []string
	for _, t := range here {
		names = append(names, strings.TrimPrefix(string(t.summary.Load().fixture), "thing/"))
	}
	for _, id := range ids {
		placed := slices.ContainsFunc(here, func(t *table) bool { return t.gameID == id && t.summary.Load().fixture != "" })
		if !placed && (verb == "sit" || slices.ContainsFunc(here, func(t *table) bool { return t.gameID == id })) {
			names = append(names, id)
		}
	}
	var choices []text.Span
	for _, name := range names {
		if name != "" {
			choices = append(choices, text.Cmd(verb+" "+name))
		}
	}
	if choices == nil {
		return text.Refuse(text.Str("There is no such table here. See "), text.Cmd("tables"), text.Str("."))
	}
	return text.Refusal{screen.Listed(text.Str("Which table? "), choices)}
}

// ranked returns a game's open tables: those where people sit first, and of those
// the ones in the player's room.
func (ts *Tables) ranked(s *mud.Session, id string) []*table {
	tables, room := ts.list(func(t *table) bool { return t.gameID == id && ts.open(t) }), ts.world.Room(s)
	var ranks [4][]*table
	for _, t := range tables {
		summary, rank := t.summary.Load(), 0
		if summary.people == 0 {
			rank += 2
		}
		if summary.room != room {
			rank++
		}
		ranks[rank] = append(ranks[rank], t)
	}
	return slices.Concat(ranks[:]...)
}

// free returns a table of a game that has a seat, opening one if need be, and its room.
func (ts *Tables) free(s *mud.Session, id string, tried []*table) (*table, mud.Thing, error) {
	for _, t := range ts.ranked(s, id) {
		if summary := t.summary.Load(); summary.joinable && !slices.Contains(tried, t) {
			return t, summary.room, nil
		}
	}
	room, first := ts.world.Room(s), 1
	if ts.world.RoomName(cardRoom) != "" {
		room = cardRoom
	}
	if len(ts.list(func(t *table) bool { return t.gameID == id && t.summary.Load().fixture != "" })) > 0 {
		first = 2
	}
	for n := first; n <= mostOpened; n++ {
		if t := ts.opened(id, n); t.summary.Load().joinable && !slices.Contains(tried, t) {
			return t, room, nil
		}
	}
	return nil, "", text.Refusef("All %d tables for that game are busy. Try again soon.", mostOpened)
}
