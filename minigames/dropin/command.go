package dropin

import (
	"github.com/parlor-mud/parlor/mud"
)

const commandName = "gamefiles"

// addCommand gives gamefiles, and word of any trouble at login, to admins and to whoever
// runs parlor play, who owns the files and the database.
func addCommand(h *mud.Host, f *folder) {
	run := func(s *mud.Session, _ string) error {
		s.Send(f.report()...)
		return nil
	}
	h.AddCommand(mud.Command{
		Name: commandName, Group: "Admin", Summary: "List the drop-in games' files",
		Admin: true, Exact: true, Bare: true, Run: run,
	})
	h.AddCommands(func(s *mud.Session) []mud.Command {
		if !atOwnTerminal(s) {
			return nil
		}
		return []mud.Command{{Name: commandName, Run: run}}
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
