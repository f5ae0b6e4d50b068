package pinning

import (
	"context"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/mud/text"
)

// Par is the loop's pinning number.
func (m *match) Par(context.Context) (int, error) { return m.Ideal().Par(), nil }

// Solutions returns every smallest set of pins that holds.
func (m *match) Solutions(context.Context) (all [][]game.Move, _ error) {
	for _, pins := range m.Ideal().Least() {
		all = append(all, []game.Move{toggle(pins), {Verb: verbPull}})
	}
	return all, nil
}

func toggle(regions loop.Set) game.Move {
	return game.Move{Verb: verbPin, Args: strings.Join(letters(regions), " ")}
}

func (m *match) Hint(_ context.Context, tier int) (game.Hint, error) {
	if tier == 1 {
		return game.Hint{Text: text.Doc{m.freeHint()}}, nil
	}
	least := m.Ideal().Least()
	nearest := slices.MinFunc(least, func(a, b loop.Set) int { return (a ^ m.pins).Len() - (b ^ m.pins).Len() })
	if tier == 2 {
		return game.Hint{Text: text.Doc{m.sureHint(least, nearest)}}, nil
	}
	return m.completion(nearest), nil
}

// freeHint says only what the board shows. It is free even on a ranked daily, so
// it must not tell whether the pins hold.
func (m *match) freeHint() text.Line {
	if bare := m.Obvious() &^ m.pins; bare != 0 {
		return text.Linef("Pin each region with only one or two crossings: %d to go.", bare.Len())
	}
	return text.Linef("No curl or lens is without a pin. Look for hidden ones: follow two stretches of rope from a crossing " +
		"until they cross again, or one until it comes back. Some region inside needs a pin.")
}

// sureHint names a region that is in every best answer, if possible one that
// is not plain to see. Failing that it tells the most useful other thing that is sure.
func (m *match) sureHint(least []loop.Set, nearest loop.Set) text.Line {
	always, ever := nearest, nearest
	for _, pins := range least {
		always, ever = always&pins, ever|pins
	}
	for _, clue := range []struct {
		regions loop.Set
		words   string
	}{
		{always &^ m.pins &^ m.Obvious(), "Every best answer has a pin in "},
		{always &^ m.pins, "Every best answer has a pin in "},
		{m.pins &^ ever, "No best answer has a pin in "},
		{nearest &^ m.pins, "There is more than one best answer. The nearest has a pin in "},
		{m.pins &^ nearest, "You can do without the pin in "},
	} {
		if clue.regions != 0 {
			return text.Line{text.Str(clue.words), text.Strong.Str(letter(clue.regions.Lowest())), text.Str(".")}
		}
	}
	return text.Linef("Your pins are a best answer.")
}

func (m *match) completion(answer loop.Set) game.Hint {
	hint := game.Hint{Text: text.Doc{text.Linef("Your pins are a best answer.")}, Try: game.Move{Verb: verbPull}}
	if answer != m.pins {
		hint.Text = text.Doc{text.Linef("The nearest best answer has pins in %s.", list(answer))}
		hint.Play = []game.Move{toggle(answer ^ m.pins)}
	}
	return hint
}
