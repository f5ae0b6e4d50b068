package mud

import (
	"errors"

	"github.com/parlor-mud/parlor/mud/text"
)

func addAccountCommands(h *Host) {
	h.AddCommand(Command{
		Name: "password", Group: coreGroup, Summary: "Change your password",
		Run: withPassword("password", "Give your present password, or press Enter to go back.", changePassword),
	})
	h.AddCommand(Command{
		Name: "deleteaccount", Exact: true, Group: coreGroup, Summary: "Delete your account for good",
		Run: withPassword("deleteaccount", "This deletes your account and all your games, for good. "+
			"Give your password to go ahead, or press Enter to keep them.", deleteAccount),
	})
	h.AddCommand(Command{
		Name: "quit", Bare: true, Tableside: true, Group: coreGroup, Summary: "Leave; everything is already saved",
		Run: func(s *Session, _ string) error {
			return Raise(h, Quitting{s}, func() error {
				s.Close(text.Linef("Goodbye, %s. Come again tomorrow.", s.Player().Name))
				return nil
			})
		},
	})
}

// withPassword returns a command that runs action once the player has proved
// who they are.
func withPassword(command, intro string, action func(*Session) error) func(*Session, string) error {
	return func(s *Session, args string) error {
		if args != "" {
			return text.Refusef("Type the command by itself. It asks for the password, and hides it.")
		}
		owner, _, err := s.server.accounts.find(s.Player().Name)
		if err != nil {
			return err
		}
		if owner.Guest {
			return text.Refusef("A guest has no password. Take a name first, or just leave: a guest's games are deleted in time.")
		}
		if len(owner.Password.Key) == 0 {
			return text.Refusef("This account has no password. Give it one with: parlor admin passwd %s", owner.Name)
		}
		if err := raise(s.server, Proving{s, command}, nil); err != nil {
			return err
		}
		s.Send(text.Linef("%s", intro))
		err = s.demandPassword(owner, false)
		if err == nil {
			err = action(s)
		}
		if errors.Is(err, errBack) {
			return text.Refusef("Nothing has changed.")
		}
		return err
	}
}

func changePassword(s *Session) error {
	chosen, err := s.choosePassword()
	if err != nil {
		return err
	}
	if err := s.server.accounts.setPassword(s.ctx, s.Player().Name, chosen, s, nil); err != nil {
		return err
	}
	s.Send(text.Linef("Your password is changed."))
	return nil
}

func deleteAccount(s *Session) error { return s.server.Delete(s.Player()) }

// Delete deletes an account for good, and ends its session. The player must have proved who they are, or an admin have asked.
func (s *Server) Delete(player Player) error {
	if err := s.accounts.forget(player, nil); err != nil {
		return err
	}
	s.log.Info("account deleted", "player", player.Name)
	for _, session := range s.roster.connections() {
		if session.Player().Thing == player.Thing {
			session.Close(text.Linef("Your account is deleted. Goodbye."))
		}
	}
	return nil
}
