package club

import (
	"strings"
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/commands"
	"github.com/parlor-mud/parlor/behaviors/internal/durations"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const mostListed = 60

// members is the command of that name.
type members struct {
	*Club
	resets *resets
}

func (c *Club) newMembers() mud.Command {
	m := members{c, newResets(c.host)}
	mud.Guard(c.host, m.catchRename)
	return mud.Command{
		Name: "members", Args: "[LETTERS]", Summary: "List the members, and their last visits", Run: m.run,
		Help: text.Doc{text.Linef("  For admins:"), text.Table{
			{{text.Usage("members rename", "NAME NEW")}, {text.Str("Give someone another name; all that they have goes with them")}},
			{{text.Usage("members reset", "NAME")}, {text.Str("Make a code with which they can choose a new password")}},
			{{text.Usage("members delete", "NAME")}, {text.Str("Delete an account for good")}},
		}},
	}
}

func (m members) run(s *mud.Session, args string) error {
	words := strings.Fields(strings.ReplaceAll(args, ",", " "))
	if len(words) < 2 {
		return m.list(s, strings.Join(words, ""))
	}
	verb, rest := strings.ToLower(words[0]), words[2:]
	if !s.Player().Admin {
		return text.Refuse(text.Str("Only an admin can change an account. For the list: "), text.Cmd("members"))
	}
	var player mud.Player
	err := m.host.View(func(tx *mud.Tx) (err error) {
		player, err = tx.Player(words[1])
		return err
	})
	switch {
	case verb != "rename" && verb != "reset" && verb != "delete":
		return text.Refuse(text.Str("An account can be renamed, reset or deleted. See "), text.Cmd("help members"), text.Str("."))
	case err != nil:
	case player.Thing == s.Player().Thing:
		err = text.Refusef("Another admin must do that to your own account.")
	case verb == "rename":
		err = m.rename(s, player, rest)
	case verb == "delete":
		err = m.delete(s, player, rest)
	case player.Guest || len(rest) > 0:
		err = commands.Usage("members reset", "NAME")
	default:
		err = m.resets.issue(s, player)
	}
	if err == nil {
		m.host.Log().Info("moderation", "admin", s.Player().Name, "command", "members", "args", strings.Join(words, " "))
	}
	return err
}

func (m members) rename(s *mud.Session, player mud.Player, words []string) error {
	if len(words) == 2 && strings.EqualFold(words[0], "to") {
		words = words[1:]
	}
	if len(words) != 1 {
		return commands.Usage("members rename", "NAME NEW")
	}
	renamed, err := m.host.Server().Rename(player.Name, words[0])
	if err == nil {
		s.Send(text.Linef("%s is now %s. Tell them: they must log in again under that name.", player.Name, renamed.Name))
	}
	return err
}

func (m members) delete(s *mud.Session, player mud.Player, words []string) error {
	if len(words) != 1 || !strings.EqualFold(words[0], "forever") {
		return text.Refuse(text.Strf("That deletes %s's account and all their games, for good. If you mean it, type ", player.Name),
			text.Example("members delete "+player.Name+" forever"))
	}
	if err := m.host.Server().Delete(player); err != nil {
		return err
	}
	s.Send(text.Linef("%s's account is deleted.", player.Name))
	return nil
}

// catchRename keeps "rename Dan Daniel" from renaming the room, and "rename Rose Garden" from renaming Rose.
func (m members) catchRename(e mud.Borrowing) error {
	_, args := text.Cut(e.Line)
	words := strings.Fields(args)
	if len(words) == 3 && strings.EqualFold(words[1], "to") {
		words = []string{words[0], words[2]}
	}
	if e.Word != "rename" || !e.Session.Player().Admin || len(words) != 2 || strings.Contains(args, "=") {
		return nil
	}
	return m.host.View(func(tx *mud.Tx) error {
		if player, _ := tx.Player(words[0]); player.Thing != "" {
			return text.Refuse(text.Strf("Nothing was renamed. For the member %s, type ", player.Name),
				text.Example("members rename "+player.Name+" "+words[1]), text.Str(" or, for this room, "), text.Example("rename here = "+args))
		}
		return nil
	})
}

func (m members) list(s *mud.Session, prefix string) error {
	return m.host.View(func(tx *mud.Tx) error {
		all, err := tx.Members(prefix, mostListed+1)
		var rows text.Table
		for _, player := range all[:min(len(all), mostListed)] {
			visit := text.Line{m.lastVisit(tx, player)}
			if player.Admin {
				visit = append(visit, text.Near.Str(" (admin)"))
			}
			rows = append(rows, []text.Line{{text.Name.Str(player.Name)}, visit})
		}
		switch {
		case len(all) == 0:
			s.Send(text.Linef("No member's name begins so."))
		case len(all) > mostListed:
			more := text.Line{text.Faint.Str("There are more. Narrow it with "), text.Usage("members", "LETTERS")}
			s.Send(text.Line{text.Title.Str("Members")}, rows, more)
		default:
			s.Send(text.Line{text.Title.Str(text.Count(len(all), "member"))}, rows)
		}
		return err
	})
}

func (m members) lastVisit(tx *mud.Tx, player mud.Player) text.Span {
	last, _ := m.world.LastSeen(tx, player.Thing) // finger reports any damage
	switch since := m.host.Now().Sub(last); {
	case m.host.Session(player.Name) != nil:
		return text.Good.Str("here now")
	case last.IsZero():
		return text.Faint.Str("not on record")
	case since < 14*24*time.Hour:
		return text.Str(durations.Ago(since))
	}
	return text.Str(last.In(m.host.Now().Location()).Format(time.DateOnly))
}
