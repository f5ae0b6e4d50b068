package minigames

import (
	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// shareable returns the finished attempt and its grid.
func (g *hosted) shareable(s *mud.Session) (attempt, text.Doc, error) {
	a, seat, err := g.finished(s)
	if err != nil {
		return a, nil, err
	}
	view, err := g.view(callerOf(s), a, seat)
	return a, view.Share, err
}

// publicPhrase leaves out par, a spoiler for anyone who has yet to play.
func (a attempt) publicPhrase() string {
	phrase := a.Result.phrase()
	switch {
	case a.Assisted:
		phrase += ", assisted"
	case a.Mode == modeLevel && a.perfect():
		phrase += ", perfect"
	}
	if a.Result.Late {
		phrase += ", unranked"
	}
	return phrase
}

func (g *hosted) boast(s *mud.Session, _ string) error {
	a, grid, err := g.shareable(s)
	if err != nil {
		return err
	}
	if !s.Trusted() && !g.boasts.Take(string(s.Player().Thing)) {
		return text.Refusef("That is too many boasts for one minute. Let it sink in.")
	}
	verb, stop := " boasts of ", "!"
	if !a.won() {
		verb, stop = " owns up to ", "."
	}
	doc := append(text.Doc{text.Line{
		text.Name.Str(s.Player().Name), text.Str(verb), text.Strong.Str(g.name(a)), text.Str(": " + a.publicPhrase() + stop),
	}}, grid...)
	return g.world.Speak(behaviors.Speech{From: s, Self: doc, Others: doc})
}

func (g *hosted) share(s *mud.Session, _ string) error {
	a, grid, err := g.shareable(s)
	if err == nil {
		s.Send(append(text.Clip{text.Linef("%s: %s", g.name(a), a.publicPhrase())}, grid...))
	}
	return err
}
