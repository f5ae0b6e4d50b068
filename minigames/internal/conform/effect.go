package conform

import (
	"errors"
	"reflect"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

var errNoEffect = errors.New("no accepted move changed any view: does Play have a pointer receiver, as in func (m *match) Play?")

// noteEffect keeps track of whether moves do anything.
func (a *attempt) noteEffect(m game.Move, before []rules.View) {
	if a.changed {
		return
	}
	v, own := a.verb(m.Verb)
	a.turned = a.turned || own && v.Kind == game.Turn
	a.changed = !reflect.DeepEqual(before, a.views)
	if t := reflect.TypeOf(a.match.Native()); t != nil && t.Kind() == reflect.Pointer {
		_, onValue := t.Elem().MethodByName("Play")
		a.keeps = !onValue
	}
}

// inert reports whether Play seems to work on a copy of its match. A game that is
// known not to may well show nothing of a wrong guess.
func (s *subject) inert() bool { return s.turned && !s.changed && !s.keeps }
