package soldiers

import (
	"context"
	"errors"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) Hint(ctx context.Context, tier int) (game.Hint, error) {
	plans, err := m.plans(ctx)
	if err != nil {
		return game.Hint{}, err
	}
	jump, err := m.March(ctx, m.now, plans)
	verdict := "This army cannot reach a flag."
	switch {
	case err == nil:
		return m.marchHint(tier, jump, plans[0].Needs().Len()), nil
	case errors.Is(err, field.ErrUnsure):
		verdict = "I cannot see a way to a flag for this army."
	case !errors.Is(err, field.ErrHopeless):
		return game.Hint{}, err
	}
	if len(m.jumps) == 0 {
		return m.placeHint(tier, verdict, plans), nil
	}
	hint := say(text.Str(verdict+" Step back with "), text.Cmd("soldiers undo"),
		text.Str(", or all the way with "), text.Cmd("soldiers regroup"), text.Str("."))
	if tier >= 3 {
		hint.Try = game.Move{Verb: "regroup"}
	}
	return hint, nil
}

func say(spans ...text.Span) game.Hint { return game.Hint{Text: text.Doc{text.Line(spans)}} }

// marchHint helps an army that can win as it stands.
func (m *match) marchHint(tier int, jump field.Jump, par int) game.Hint {
	switch {
	case tier == 1 && m.army.Len() > par:
		return say(text.Strf("You can reach a flag from here, though an army of %d would do.", par))
	case tier == 1:
		return say(text.Str("You can reach a flag from here. A jump away from it is nearly always wasted."))
	case tier == 2:
		return say(text.Strf("There is a way that starts with the soldier on %s.", jump.From))
	}
	hint := say(text.Strf("Jump from %s to %s.", jump.From, jump.To))
	hint.Try = game.Move{Verb: "jump", Args: jump.String()}
	return hint
}

// placeHint steers towards the smallest army that is most like the player's.
func (m *match) placeHint(tier int, verdict string, plans []field.Plan) game.Hint {
	nearest, always := plans[0].Needs(), m.Camp
	for _, plan := range plans {
		army := plan.Needs()
		always = always.Common(army)
		if army.Common(m.army).Len() > nearest.Common(m.army).Len() {
			nearest = army
		}
	}
	missing, spare := nearest.Minus(m.army), m.army.Minus(nearest)
	switch {
	case tier == 1 && m.army.Len() == 0:
		return say(text.Strf("It takes %d soldiers. Think backwards: where must two stand for the last jump?", nearest.Len()))
	case tier == 1:
		return say(text.Strf("%s The nearest perfect army has %d of your soldiers, and %d more.",
			verdict, nearest.Len()-missing.Len(), missing.Len()))
	case tier == 2 && !always.Within(m.army):
		return say(text.Strf("Every perfect army has a soldier on %s.", foremost(always.Minus(m.army))))
	case tier == 2:
		return say(text.Strf("One perfect army has a soldier on %s.", foremost(missing)))
	}
	hint := say(text.Str("These complete an army that can reach a flag."))
	if spare.Len() > 0 {
		hint.Text = append(hint.Text, text.Line{text.Str("It can do without the rest: "), text.Cmd("soldiers remove " + typeCells(spare))})
	}
	hint.Try = game.Move{Verb: "place", Args: typeCells(missing)}
	return hint
}

func foremost(cells field.Set) field.Cell { return slices.Max(slices.Collect(cells.All())) }
