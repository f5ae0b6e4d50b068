package gametest

import "github.com/parlor-mud/parlor/minigames/game"

// TypeLines runs the body of Fuzz's target, which a test cannot watch failing.
func TypeLines[P any](g game.Game[P], lines string) error {
	s, err := newSubject(g)
	if err != nil {
		return err
	}
	p, err := s.deal(s.deals()[0])
	if err != nil {
		return err
	}
	return typeLines(p, lines)
}
