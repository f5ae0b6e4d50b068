package soldiers

import (
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

// parseJumps reads one or more legal jumps: "c2-c4", "c2 up", "c2-c4 e3-c3-c5",
// or a lone "c2". It stops at a jump that takes a flag.
func parseJumps(f field.Field, soldiers field.Set, args string) ([]field.Jump, error) {
	rest := slices.DeleteFunc(tokens(args), isLink)
	if len(rest) == 0 {
		return nil, text.Refuse(text.Str("Say who jumps where, such as c1-c3: "), text.Usage("soldiers jump", "FROM-TO"))
	}
	r := jumpReader{Field: f, soldiers: soldiers, rest: rest}
	if len(rest) == 1 {
		return r.onlyJump()
	}
	for len(r.rest) > 0 && r.soldiers.Common(f.Flags).Len() == 0 {
		jump, err := r.next()
		var refusal text.Refusal
		if errors.As(err, &refusal) && len(r.jumps) > 0 {
			err = append(text.Refusal{text.Linef("Jump %d will not work, so no one has moved.", len(r.jumps)+1)}, refusal...)
		}
		if err != nil {
			return nil, err
		}
		r.soldiers, r.jumps = r.soldiers.Flip(jump), append(r.jumps, jump)
	}
	return r.jumps, nil
}

// A jumpReader follows the soldiers as it reads, which is how it tells where
// one soldier's jumps end and another's begin.
type jumpReader struct {
	field.Field
	soldiers field.Set
	rest     []string
	jumps    []field.Jump
}

func (r *jumpReader) next() (field.Jump, error) {
	from, goesOn := r.lastJumperGoesOn()
	if !goesOn {
		var err error
		from, err = r.jumper()
		if err != nil {
			return field.Jump{}, err
		}
		if len(r.rest) == 0 {
			return field.Jump{}, text.Refusef("Say where %s should land.", from)
		}
	}
	to, err := r.landing(from, r.rest[0])
	if err != nil {
		return field.Jump{}, err
	}
	r.rest = r.rest[1:]
	jump := field.Jump{From: from, To: to}
	return jump, r.check(jump)
}

// lastJumperGoesOn reports whether the next word is a direction, or an empty
// cell one jump away from where the last jump landed.
func (r *jumpReader) lastJumperGoesOn() (field.Cell, bool) {
	if len(r.jumps) == 0 {
		return 0, false
	}
	from := r.jumps[len(r.jumps)-1].To
	to, isCell := field.ParseCell(r.rest[0])
	return from, direction(r.rest[0]) != 0 || isCell && !r.soldiers.Has(to) && field.Jump{From: from, To: to}.Straight()
}

func (r *jumpReader) jumper() (field.Cell, error) {
	from, err := parseCell(r.Field, r.rest[0])
	if err == nil && !r.soldiers.Has(from) {
		err = text.Refusef("There is no soldier on %s.", from)
	}
	r.rest = r.rest[1:]
	return from, err
}

func (r *jumpReader) landing(from field.Cell, token string) (field.Cell, error) {
	step := direction(token)
	if step == 0 {
		return parseCell(r.Field, token)
	}
	to := from + 2*step
	if !r.Open.Union(r.Rocks).Has(to) || !(field.Jump{From: from, To: to}).Straight() {
		return 0, text.Refusef("That would take %s off the field.", from)
	}
	return to, nil
}

func (r *jumpReader) check(j field.Jump) error {
	switch {
	case !j.Straight():
		return text.Refusef("A jump goes exactly two cells up, down, left or right, so not from %s to %s.", j.From, j.To)
	case !r.Open.Has(j.To):
		return text.Refusef("%s", noGround(r.Field, j.To))
	case !r.soldiers.Has(j.Over()):
		return text.Refusef("There is no soldier on %s to jump over.", j.Over())
	case r.soldiers.Has(j.To):
		return text.Refusef("There is already a soldier on %s.", j.To)
	}
	return nil
}

// onlyJump finds the jump meant by naming just a soldier.
func (r *jumpReader) onlyJump() ([]field.Jump, error) {
	from, err := r.jumper()
	if err != nil {
		return nil, err
	}
	jumps := slices.DeleteFunc(r.Jumps(r.soldiers), func(j field.Jump) bool { return j.From != from })
	switch len(jumps) {
	case 0:
		return nil, text.Refusef("%s has no jump. It needs a neighbour with an empty cell beyond.", from)
	case 1:
		return jumps, nil
	}
	choices := text.Line{text.Str("Which way? ")}
	for i, jump := range jumps {
		if i > 0 {
			choices = append(choices, text.Str(" or "))
		}
		choices = append(choices, text.Cmd(jumpCommand(jump)))
	}
	return nil, text.Refuse(choices...)
}

// direction returns the step that a word names, or 0.
func direction(word string) field.Cell {
	switch word {
	case "up", "u", "north", "n":
		return field.Up
	case "down", "d", "south", "s":
		return field.Down
	case "left", "l", "west", "w":
		return field.Left
	case "right", "r", "east", "e":
		return field.Right
	}
	return 0
}

func jumpCommand(j field.Jump) string { return "soldiers jump " + j.String() }
