package mystery

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/detective"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

const sampledNotice = "There was too much to follow in full, so the detective worked from a sample."

// Hint implements [game.Hinter].
func (n *notebook) Hint(ctx context.Context, tier int) (hint game.Hint, err error) {
	belief, err := detective.Deduce(ctx, n.rules, n.days())
	if err != nil {
		return hint, err
	}
	switch tier {
	case 1:
		suspects, least := belief.Suspects(), ""
		if belief.Sampled {
			least = "At least "
		}
		hint.Text = text.Doc{
			text.Linef("%s%s %s.", least, countOf(suspects), plural(suspects.Ways, "remains", "remain")),
			n.prose(n.tip()),
		}
	case 2:
		hint.Text = text.Doc{n.lead(belief)}
	default:
		plan := belief.Plan()
		hint.Text = text.Doc{text.Linef("The detective would %s.", plan)}
		if plan.Target == detective.Pointed || slices.ContainsFunc(plan.Calls, func(c detective.Call) bool { return c.Follow }) {
			hint.Text = append(hint.Text, n.prose("No scan can do that. Each `if eq` checks that the register is as the mini left it."))
		}
		if short, ok := scanFor(plan); ok {
			hint.Text = append(hint.Text, n.prosef("In short: `$ %s`", short))
		}
		hint.Try = game.Move{Verb: "submit", Args: strconv.Itoa(plan.Start()), Body: plan.Program().String()}
	}
	if belief.Sampled {
		hint.Text = append(hint.Text, text.Line{text.Faint.Str(sampledNotice)})
	}
	return hint, nil
}

// countOf says what is left: "12 pairs of suspects".
func countOf(suspects detective.Suspects) string {
	switch suspects.AtLarge {
	case 1:
		return text.Count(suspects.Ways, "suspect")
	case 2:
		return text.Count(suspects.Ways, "pair") + " of suspects"
	}
	return text.Count(suspects.Ways, "gang") + " of suspects"
}

// lead gives the most useful certain fact that is not on the board, or failing
// that the likeliest suspect.
func (n *notebook) lead(belief *detective.Belief) text.Line {
	odds, records := belief.Odds(), n.records
	var innocent text.Line
	for _, fact := range belief.Facts() {
		switch record := records[fact.Seat-1]; {
		case fact.Murderer && !record.dead && odds[fact.Seat] > 0:
			return text.Line{text.Bad.Strf("Seat %d is a murderer.", fact.Seat), text.Str(" " + n.reason(fact, "Were it innocent"))}
		case !fact.Murderer && !record.dead && n.notes[fact.Seat] == "" &&
			(record.meaning == "" || record.meaning == wipedRoute || record.meaning == looksDead):
			innocent = text.Line{text.Good.Strf("Seat %d is innocent.", fact.Seat), text.Str(" " + n.reason(fact, "With a murderer there"))}
		}
	}
	best := slices.Max(odds)
	seat := slices.IndexFunc(odds, func(p float64) bool { return p > best-1e-9 })
	// Knowing one more innocent is small help beside an even chance of a kill.
	if innocent != nil && best < 0.5 {
		return innocent
	}
	percent := min(99, int(math.Round(100*best)))
	if !slices.ContainsFunc(odds[1:], func(p float64) bool { return p < best-1e-9 }) {
		return text.Linef("Nobody stands out yet: each seat has a %d%% chance of being a murderer.", percent)
	}
	return text.Line{text.Near.Strf("The likeliest suspect is seat %d", seat), text.Strf(", at about %d%%.", percent)}
}

// reason names the report that settled a fact.
func (n *notebook) reason(fact detective.Fact, otherwise string) string {
	if fact.Day == 0 {
		return "It is there on the board."
	}
	e := n.entries[fact.Day-1]
	report := fmt.Sprintf("day %d's mini could not have brought back that log", fact.Day)
	switch {
	case fact.Night && e.Victims != 0:
		report = fmt.Sprintf("night %d could not have killed just %s", fact.Day, seatsNamed(e.Victims))
	case fact.Night && e.Night:
		report = fmt.Sprintf("night %d could not have left %d dead", fact.Day, e.Died)
	case fact.Night:
		report = fmt.Sprintf("the case would have ended on night %d", fact.Day)
	case e.Fate == village.Murdered:
		report = fmt.Sprintf("day %d's log could not have been wiped", fact.Day)
	case e.Fate != "":
		report = fmt.Sprintf("day %d could not have gone as it did (%s)", fact.Day, markOf(e.Fate, e.Hit).meaning)
	}
	if fact.Day > 1 {
		report += ", given the days before"
	}
	return otherwise + ", " + report + "."
}
