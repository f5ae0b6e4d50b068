package minigames

import (
	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// shareable returns a finished attempt's sentence and grid. Par is left out:
// it is a spoiler for anyone who has yet to play.
func (g *hosted) shareable(s *mud.Session) (name, phrase string, grid text.Doc, err error) {
	a, seat, err := g.finished(s)
	if err != nil {
		return "", "", nil, err
	}
	view, err := g.view(callerOf(s), a, seat)
	phrase = a.Result.phrase()
	switch {
	case a.Assisted:
		phrase += ", assisted"
	case a.Mode == modeLevel && a.perfect():
		phrase += ", perfect"
	}
	if a.Result.Late {
		phrase += ", unranked"
	}
	return g.name(a), phrase, view.Share, err
}

func (g *hosted) boast(s *mud.Session, _ string) error {
	name, phrase, grid, err := g.shareable(s)
	if err != nil {
		return err
	}
	if !s.Trusted() && !g.boasts.Take(string(s.Player().Thing)) {
		return text.Refusef("That is too many boasts for one minute. Let it sink in.")
	}
	doc := append(text.Doc{text.Line{
		text.Name.Str(s.Player().Name), text.Str(" boasts of "), text.Strong.Str(name), text.Str(": " + phrase + "!"),
	}}, grid...)
	return g.world.Speak(behaviors.Speech{From: s, Self: doc, Others: doc})
}

func (g *hosted) share(s *mud.Session, _ string) error {
	name, phrase, grid, err := g.shareable(s)
	if err == nil {
		s.Send(append(text.Clip{text.Linef("%s: %s", name, phrase)}, grid...))
	}
	return err
}
