package script

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// solve returns the script's best moves from a position, or none if it cannot be won.
func (s *Script) solve(p *position) (moves []game.Move, err error) {
	err = s.call(p.in("solve"), s.with(p), func(v goja.Value) {
		if !v.ToBoolean() {
			return
		}
		for _, written := range s.readMoves(v) {
			moves = append(moves, s.parse(written, 0))
		}
	})
	return moves, err
}

func (s *Script) solutions(p *position) ([][]game.Move, error) {
	if !s.spec.has["solve"] {
		return nil, nil
	}
	moves, err := s.solve(cmp.Or(p.opening, p))
	if moves == nil {
		return nil, err
	}
	return [][]game.Move{moves}, err
}

// par is the script's own, or else the score of its solution.
func (s *Script) par(p *position) (int, error) {
	if s.spec.has["par"] {
		return s.number(p, "par")
	}
	moves, err := s.solve(p)
	for _, move := range moves {
		p, err = s.play(p, move)
		if err != nil {
			return 0, s.faultAt(s.lineOf("solve"), "solve gave %q, which cannot be played: %v", move.Verb+" "+move.Args, err)
		}
	}
	if err != nil {
		return 0, err
	}
	return s.score(p)
}

// hint takes its words from the script, and its move from the script's solution.
func (s *Script) hint(p *position, tier int) (hint game.Hint, err error) {
	if s.spec.has["solve"] {
		hint, err = s.solvedHint(p, tier)
	}
	if err != nil || !s.spec.has["hint"] {
		return hint, err
	}
	err = s.call(p.in("hint"), s.with(p, tier), func(v goja.Value) {
		parts := s.parts(v, "text", "try")
		hint.Text = drawer{}.doc(parts[0])
		if try := parts[1]; try != nil {
			hint.Try = s.parse(drawer{}.doc(try).String(), 0)
		}
	})
	return hint, err
}

func (s *Script) solvedHint(p *position, tier int) (game.Hint, error) {
	moves, err := s.solve(p)
	switch {
	case moves == nil:
		return game.Hint{Text: text.Doc{text.Linef("It cannot be won from here.")}}, err
	case tier == 1:
		return game.Hint{Text: text.Doc{text.Linef("It can be won in %s.", text.Count(len(moves), "more move"))}}, nil
	}
	return game.Hint{Text: text.Doc{text.Linef("This move is on a best way to win.")}, Try: moves[0]}, nil
}
