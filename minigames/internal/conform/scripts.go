package conform

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	wanderMoves = 24
	wanderTries = 200
)

// scripts plays the puzzle in each way that the game offers, and returns the
// moves of each way that went without fault.
func (p *puzzle) scripts() (scripts [][]game.Move, faults []error) {
	a, err := p.open(nil)
	if err == nil {
		err = a.checkOpening()
	}
	if err != nil {
		return nil, []error{err}
	}
	ways := []func(*attempt) error{(*attempt).wander}
	if p.party() {
		ways = []func(*attempt) error{(*attempt).mingle}
	}
	if p.lists() {
		ways = append(ways, (*attempt).playListed)
	}
	if p.Seats > 1 && p.can(game.Bots) && (p.thorough || p.variant || !p.Thinks) {
		ways = append(ways, (*attempt).leaveToBots)
	}
	// Searching a game of chance can be slow, so only a sample gets it.
	if p.Seats == 1 && (p.thorough || !p.Info.Hidden) && p.can(game.Hints) {
		ways = append(ways, (*attempt).followHints)
	}
	if p.Seats == 1 && a.solves() {
		ways = append(ways, (*attempt).solve)
	}
	if p.thorough && p.Seats == 1 && p.can(game.Par) {
		_, _, err := a.par()
		faults = append(faults, err)
	}
	for _, way := range ways {
		a, err := p.open(nil)
		if err == nil {
			err = way(a)
		}
		if err == nil {
			err = a.checkFrames()
		}
		if err == nil {
			err = cmp.Or(a.checkEnding(), a.checkSkill())
		}
		if err != nil {
			faults = append(faults, err)
			continue
		}
		scripts = append(scripts, a.moves)
	}
	return scripts, faults
}

func (a *attempt) checkOpening() error {
	if err := a.match.Mismatch(); err != nil {
		return a.fail("Info must declare just what the Match implements", "%v", err)
	}
	if a.over() {
		return a.fail("a match must not be over before the first move", "its outcome is %q", a.views[0].Outcome)
	}
	if err := a.inspectViews(); err != nil {
		return err
	}
	if err := a.unchanged(ruleLooking, "looking again"); err != nil {
		return err
	}
	return a.checkEnding()
}

// wander plays each verb's example in order, then variations of them at random.
func (a *attempt) wander() error {
	dice := a.Rand()
	verbs := a.Info.Verbs
	checked := -1 // the position whose controls were last checked
	for i := 0; i < wanderTries && len(a.moves) < wanderMoves && !a.over(); i++ {
		v := verbs[i%len(verbs)]
		args := v.Example
		if i >= len(verbs) {
			v = verbs[dice.IntN(len(verbs))]
			args = vary(v.Example, dice)
		}
		if !recorded(v) || i >= len(verbs) && rules.Judges(a.Info, v) {
			continue
		}
		if a.thorough && checked < len(a.moves) {
			checked = len(a.moves)
			if _, err := a.controls(a.due()[0]); err != nil {
				return err
			}
		}
		if _, err := a.enter(a.byMover(typed(v, args))); err != nil {
			return err
		}
	}
	return a.askExamples()
}

func (a *attempt) askExamples() error {
	for _, v := range a.Info.Verbs {
		if !recorded(v) {
			if err := a.ask(v, typed(v, v.Example)); err != nil {
				return err
			}
		}
	}
	return nil
}

// vary changes some of an example's digits and lone letters, which in most
// games name a place or an amount.
func vary(example string, dice *rand.Rand) string {
	s := []byte(example)
	letter := func(i int) bool { return i >= 0 && i < len(s) && s[i]|' ' >= 'a' && s[i]|' ' <= 'z' }
	for i, c := range s {
		switch {
		case dice.IntN(2) == 0:
		case c >= '0' && c <= '9':
			s[i] = '1' + byte(dice.IntN(1+dice.IntN(9)))
		case letter(i) && !letter(i-1) && !letter(i+1):
			s[i] = c&' ' | ('A' + byte(dice.IntN(8)))
		}
	}
	return string(s)
}

// typed returns the move that the engine makes of a verb and what follows it.
func typed(v game.Verb, rest string) game.Move {
	if !v.Body {
		return game.Move{Verb: v.Name, Args: strings.TrimSpace(strings.ReplaceAll(rest, "\n", " "))}
	}
	words := make([]string, v.Words)
	for i := range words {
		words[i], rest = text.Cut(rest)
	}
	return game.Move{Verb: v.Name, Args: strings.TrimSpace(strings.Join(words, " ")), Body: rest}
}

// checkSkill is for a match that has been played to its end.
func (a *attempt) checkSkill() error {
	if !a.can(game.Skill) || !a.over() {
		return nil
	}
	const rule = "Skill must give a number from 0 to 99"
	switch reply, err := ask(a.match, rules.Request{Op: rules.OpSkill}); {
	case err != nil:
		return a.fail(rule, "%v", err)
	case reply.Skill < 0 || reply.Skill > 99:
		return a.fail(rule, "it gave %d", reply.Skill)
	}
	return nil
}

// checkFrames works at any position, because a player can give up there.
func (a *attempt) checkFrames() error {
	if !a.can(game.Replay) {
		return nil
	}
	reply, err := ask(a.match, rules.Request{Op: rules.OpFrames})
	if err != nil {
		_, err = a.refused("Frames", err)
		return err
	}
	for i, frame := range reply.Frames {
		if err := a.inspect(fmt.Sprintf("frame %d", i+1), frame); err != nil {
			return err
		}
	}
	return nil
}
