package season

import (
	"cmp"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (s *season) readDate(typed string) (date calendar.Day, ok bool) {
	switch strings.ToLower(typed) {
	case "today":
		return s.calendar().Today, true
	case "yesterday":
		return s.calendar().Today - 1, true
	}
	return calendar.Parse(typed)
}

func (s *season) strike(admin *mud.Session, args string) error {
	name, rest := text.Cut(strings.ReplaceAll(args, ",", " "))
	id, when := text.Cut(strings.ToLower(rest))
	date, ok := s.readDate(cmp.Or(when, "today"))
	g := s.Games.Find(id)
	switch {
	case id == "" || !ok:
		return text.Refuse(text.Str("Type it like this: "), text.Usage("strike", "NAME GAME [DATE]"),
			text.Strf(". A date is such as %s.", s.calendar().Today))
	case g == nil || !g.Info.Daily:
		return text.Refuse(text.Str("No daily game has that command. See "), text.Cmd("games"), text.Str("."))
	}
	err := s.Host.Update(func(tx *mud.Tx) error {
		player, err := tx.Player(name)
		if err == nil {
			err = g.Book.Strike(tx, player, date)
		}
		if err != nil {
			return err
		}
		tx.Send(admin, text.Linef("%s's %s of %s is out of every ranking.", player.Name, g.Info.Title, date))
		return s.World.Notify(tx, player, text.Linef("An admin has taken your %s of %s out of the rankings.", g.Info.Title, date))
	})
	if err != nil {
		return err
	}
	s.Host.Log().Info("moderation", "admin", admin.Player().Name, "command", "strike", "args", text.Clean(args))
	s.changed()
	return s.champions.settle(date.Monday(), true)
}

func (s *season) forgive(admin *mud.Session, args string) error {
	date, ok := s.readDate(args)
	switch now := s.calendar(); {
	case !ok:
		return text.Refuse(text.Str("Give the day that was missed, as in "), text.Example("forgive "+(now.Today-1).String()))
	case date >= now.OldestRanked:
		return text.Refusef("A day can be forgiven only from an hour after it has ended, since until then its puzzles still count.")
	}
	mended, err := s.library.Forgive(date)
	if err != nil {
		return err
	}
	s.Host.Log().Info("moderation", "admin", admin.Player().Name, "command", "forgive", "args", date.String())
	s.changed()
	admin.Send(text.Linef("%s is forgiven, which saves %s.", date, text.Count(mended, "streak")))
	return nil
}
