package dropin

import (
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	commandName = "gamefiles"
	commandArgs = "[keep ID | clear ID]"
	// confirmation must follow "clear ID", so that no slip deletes a game's records.
	confirmation = "forever"
)

// addCommand gives gamefiles, and word of any trouble at login, to admins and to whoever
// runs parlor play, who owns the files and the database.
func addCommand(h *mud.Host, f *folder) {
	h.AddCommand(mud.Command{
		Name: commandName, Args: commandArgs, Group: "Admin", Summary: "List the drop-in games' files",
		Help: text.Doc{text.Linef("A file is held back if its id has the records of a game with another title. " +
			"Keep lets it in with those records, and clear deletes them first.")},
		Admin: true, Exact: true, Run: f.command,
	})
	h.AddCommands(func(s *mud.Session) []mud.Command {
		if !atOwnTerminal(s) {
			return nil
		}
		return []mud.Command{{Name: commandName, Run: f.command}}
	})
	mud.On(h, func(e mud.LoggedIn) {
		if !e.Session.Player().Admin && !atOwnTerminal(e.Session) {
			return
		}
		if troubles := f.troubles(); len(troubles) > 0 {
			e.Session.Send(troubles...)
		}
	})
}

func atOwnTerminal(s *mud.Session) bool {
	_, local := s.Conn().(mud.FileReader)
	return local
}

func (f *folder) command(s *mud.Session, args string) error {
	words := strings.Fields(strings.ToLower(args))
	var choice recordsChoice
	switch {
	case len(words) == 0:
		s.Send(f.report()...)
		return nil
	case len(words) == 2 && words[0] == "keep":
		choice = keepRecords
	case len(words) == 2 && words[0] == "clear":
		return f.askToConfirm(words[1])
	case len(words) == 3 && words[0] == "clear" && words[2] == confirmation:
		choice = clearRecords
	default:
		return text.Refuse(text.Str("Type "), text.Usage(commandName, commandArgs), text.Str("."))
	}
	stranger, err := f.letIn(words[1], choice, s.Player().Name)
	if err != nil {
		return err
	}
	if choice == keepRecords {
		s.Send(text.Linef("%s is running, with the records of %s.", stranger.Title, stranger.OldTitle))
	} else {
		s.Send(text.Linef("%s is running, and the records of %s are deleted.", stranger.Title, stranger.OldTitle))
	}
	return nil
}

func (f *folder) askToConfirm(id string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	file, err := f.heldBack(id)
	if err != nil {
		return err
	}
	return text.Refuse(
		text.Strf("This deletes every player's attempts, wins and rankings in %s, for good. ", asStranger(file.problem).OldTitle),
		text.Str("If you mean it, type "), text.Code.Strf("%s clear %s %s", commandName, id, confirmation), text.Str("."),
	)
}
