package mud

import (
	"errors"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// errBack is an empty answer at a password prompt.
var errBack = errors.New("back to the start")

// logIn asks until it knows who is there.
func (s *Session) logIn() (player Player, isNew bool, err error) {
	// The width is not known yet, so these lines fit the narrowest screen.
	s.Send(
		text.Line{text.Title.Str("Welcome to " + s.server.title), text.Str(",")},
		text.Linef("a small house of daily puzzles."),
		text.Linef("Type your name, or a new one to join."),
	)
	if s.server.closed {
		s.Send(text.Linef("To join, you need an invitation."))
	}
	if !s.Terminal().Forms {
		s.Send(text.Line{text.Faint.Str("Screen reader? First type screenreader.")})
	}
	for {
		line, err := s.ask(Prompt{PromptName, "Name: "})
		name := strings.TrimSpace(line)
		switch {
		case err != nil || name == "":
		case strings.EqualFold(name, "quit"):
			return Player{}, false, text.Refusef("Goodbye.")
		case strings.EqualFold(name, "screenreader"):
			s.preferences.Store(&preferences{ScreenReader: "on"})
			s.Send(text.Linef("Screen reader mode is on, and will be remembered."))
		default:
			player, isNew, err = s.logInAs(name)
			if err == nil {
				return player, isNew, nil
			}
		}
		if errors.Is(err, errDisconnected) {
			return Player{}, false, err
		}
		if !errors.Is(err, errBack) {
			s.Report(err)
		}
	}
}

func (s *Session) logInAs(name string) (player Player, isNew bool, err error) {
	if err := checkName(name); err != nil {
		return Player{}, false, err
	}
	found, exists, err := s.server.accounts.find(name)
	switch {
	case err != nil:
		return Player{}, false, err
	case exists:
		return found.Player, false, s.demandPassword(found, true)
	}
	player, err = s.signUp(capitalised(name))
	return player, true, err
}

// demandPassword asks again after a wrong answer, so that input stays hidden
// throughout: some clients stop masking when echo is switched often. At login, a
// code for a new password will do.
func (s *Session) demandPassword(owner account, atLogin bool) error {
	for {
		answer, err := s.askSecret("Password: ")
		if err != nil {
			return err
		}
		switch _, err := s.server.accounts.verify(s.ctx, s.applicant(), owner.Name, answer); {
		case errors.Is(err, errWrongPassword):
			var advice string
			if atLogin {
				if v, _ := s.server.accounts.redeem(owner.Player, answer); v != nil { // one that cannot be read is just wrong
					return s.replacePassword(owner, v)
				}
				advice = s.server.Reminder()
			}
			s.Send(text.Linef("Wrong password. Try again, or press Enter to go back."))
			if advice != "" {
				s.Send(text.Linef("%s Then give it as your password.", advice))
			}
		case errors.Is(err, errTooManyGuesses):
			s.Close(text.Linef("Too many wrong passwords. Wait a minute, then connect again."))
			return errDisconnected
		case s.ctx.Err() != nil:
			return errDisconnected
		default:
			return err
		}
	}
}

func (s *Session) replacePassword(owner account, v voucher) error {
	s.Send(text.Linef("That code is good. Choose a new password of %d or more characters.", shortestPassword))
	chosen, err := s.choosePassword()
	if err != nil {
		return err
	}
	return s.server.accounts.setPassword(s.ctx, owner.Name, chosen, nil, v)
}

func (s *Session) applicant() applicant { return applicant{s.Addr(), s.trusted} }

func (s *Session) signUp(name string) (Player, error) {
	a := s.server.accounts
	if err := a.vetName(s.applicant(), name); err != nil {
		return Player{}, err
	}
	v, err := a.join(s.applicant(), Joining{Ask: s.askInvitation})
	if err != nil {
		return Player{}, err
	}
	s.Send(text.Line{text.Str("Hello, "), text.Name.Str(name),
		text.Strf("! Choose a password of %d or more characters, or press Enter to go back.", shortestPassword)})
	chosen, err := s.choosePassword()
	if err != nil {
		return Player{}, err
	}
	hash, err := a.firstHash(s.ctx, s.applicant(), chosen, v)
	if s.ctx.Err() != nil {
		return Player{}, errDisconnected
	} else if err != nil {
		return Player{}, err
	}
	return a.create(name, hash, v)
}

func (s *Session) choosePassword() (string, error) {
	for {
		chosen, err := s.askSecret("New password: ")
		if err != nil {
			return "", err
		}
		if err := checkPassword(chosen); err != nil {
			s.Report(err)
			continue
		}
		repeated, err := s.askSecret("Repeat password: ")
		if err != nil && !errors.Is(err, errBack) {
			return "", err
		}
		if repeated == chosen {
			return chosen, nil
		}
		s.Send(text.Linef("Those two do not match. Once more, please."))
	}
}

func (s *Session) askSecret(prompt string) (string, error) {
	for {
		answer, err := s.ask(Prompt{PromptSecret, prompt})
		switch {
		case errors.Is(err, ErrLineTooLong):
			s.Report(err)
		case err == nil && answer == "":
			return "", errBack
		default:
			return answer, err
		}
	}
}

// admit checks that the account still stands and may come in, and applies its settings.
func (s *Session) admit() error {
	a := s.server.accounts
	found, _, err := a.find(s.Player().Name)
	if err != nil {
		return err
	}
	if found.Thing != s.Player().Thing {
		return text.Refusef("That account has just been deleted.")
	}
	s.player.Store(&found.Player)
	if found.Guest { // even if they are turned away, so that their games outlast a ban
		s.Report(a.noteVisit(found.Player))
	}
	if err := raise(s.server, LoggingIn{found.Player, s.Addr()}, nil); err != nil {
		return err
	}
	s.Report(s.loadPreferences()) // damaged settings must not lock anyone out
	return nil
}
