// Package conform checks that a game keeps the contract of package game. Package
// gametest offers it to Go tests, and lists the checks.
package conform

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// Findings are what a check has found.
type Findings struct {
	// Faults are those of the first puzzle that shows any, one for each broken rule.
	Faults []error
	// Warnings, for a game with no faults, are what only its author can judge.
	Warnings []string
}

// Check examines a game. Every run makes the same moves.
func Check[P any](g game.Game[P]) Findings {
	s, err := newSubject(g)
	if err != nil {
		return Findings{Faults: []error{err}}
	}
	return s.examine()
}

// ExamineGuest is [Check] for a sandboxed game. It makes fewer calls, takes Info's
// word for which optional methods exist, and allows links only to the game's own
// command.
func ExamineGuest(g rules.Game) Findings {
	s := &subject{Game: g}
	err := g.Validate()
	if err == nil {
		err = s.checkInfo()
	}
	if err != nil {
		return Findings{Faults: []error{err}}
	}
	return s.examine()
}

func (s *subject) examine() Findings {
	if faults := s.check(); len(faults) > 0 {
		return Findings{Faults: faults}
	}
	deals := s.deals()
	if i := slices.IndexFunc(deals, func(r request) bool { return r.Seats > 1 }); i >= 0 && s.Info.Hidden {
		if err := s.checkHands(deals[i]); err != nil {
			return Findings{Faults: []error{err}}
		}
	}
	return Findings{Warnings: append(clashes(s.Info), s.warnings...)}
}

func (s *subject) check() []error {
	moved := false
	for _, r := range s.deals() {
		scripts, faults := s.checkDeal(r)
		faults = oneForEachRule(faults)
		if len(faults) > 0 {
			if s.inert() {
				faults = slices.Insert(faults, 0, errNoEffect)
			}
			return faults // the other puzzles would mostly repeat them
		}
		moved = moved || slices.ContainsFunc(slices.Concat(scripts...), func(m game.Move) bool {
			_, own := s.verb(m.Verb)
			return own
		})
	}
	if !moved {
		return []error{errors.New("every move was refused: give a verb an Example that is legal in the opening position")}
	}
	if s.inert() {
		return []error{errNoEffect}
	}
	return nil
}

func oneForEachRule(all []error) (faults []error) {
	seen := map[string]bool{}
	for _, err := range all {
		var f *fault
		if errors.As(err, &f) && !seen[f.rule] {
			seen[f.rule] = true
			faults = append(faults, err)
		}
	}
	return faults
}

// checkDeal returns the scripts that it played, and each check's fault or nil.
func (s *subject) checkDeal(r request) (scripts [][]game.Move, faults []error) {
	p, err := s.deal(r)
	if err != nil {
		return nil, []error{err}
	}
	scripts, faults = p.scripts()
	if errors.Join(faults...) != nil {
		faults = p.blameStorage(faults)
	}
	if !r.thorough || len(scripts) == 0 {
		return scripts, faults
	}
	for _, moves := range scripts {
		faults = append(faults, checkReplay(p, moves))
		if s.typed != nil {
			faults = append(faults, s.typed(p, moves))
		}
	}
	if errors.Join(faults...) == nil {
		faults = append(faults, checkJunk(p, scripts[len(scripts)-1]))
	}
	return scripts, faults
}

// blameStorage looks for a puzzle that lost fields on its way through JSON, of
// which other faults are only symptoms.
func (p *puzzle) blameStorage(faults []error) []error {
	if p.typed == nil {
		return faults // a guest checks this for itself
	}
	if err := p.typed(p, nil); err != nil {
		return []error{err}
	}
	return faults
}

// A request is a deal that the engine might ask for.
type request struct {
	game.Deal
	name     string
	thorough bool // also gets the checks that replay each script many times
	variant  bool // has an option that is not the default
}

// deals lists the plain ones, and then each other choice of each option.
func (s *subject) deals() []request {
	all := s.plainDeals()
	// Options are for tables, which have no daily puzzle.
	var table request
	for _, r := range all {
		if r.thorough && r.Day == 0 {
			table = r
		}
	}
	for _, option := range s.Info.Options {
		for _, choice := range option.Choices[1:] {
			chosen := option.Name + "=" + choice
			r := request{Deal: table.Deal, name: table.name + " with " + chosen, variant: true}
			r.Seed, r.Options = sha256.Sum256([]byte(r.name)), rules.AllOptions(s.Info, chosen)
			all = append(all, r)
		}
	}
	return all
}

// plainDeals lists every level, every number of seats and a sample of the other kinds of deal.
func (s *subject) plainDeals() []request {
	var all []request
	add := func(name string, thorough bool, d game.Deal) {
		d.Seed, d.Seats = sha256.Sum256([]byte(name)), max(d.Seats, 1)
		d.Options = rules.AllOptions(s.Info, "")
		all = append(all, request{Deal: d, name: name, thorough: thorough})
	}
	if s.Info.Daily {
		const someDay = 20000
		for day := someDay; day < someDay+3; day++ {
			add(fmt.Sprintf("day %d", day), day == someDay, game.Deal{Day: day, Series: sha256.Sum256([]byte("series"))})
		}
		add("practice", true, game.Deal{})
	}
	last := len(s.Info.Levels)
	for level := 1; level <= last; level++ {
		add(fmt.Sprintf("level %d", level), level == 1 || level == last, game.Deal{Level: level})
	}
	most := s.Info.Seats
	if most < 2 {
		return all
	}
	least := cmp.Or(s.Info.MinSeats, most)
	for seats := least; seats <= most; seats++ {
		table := "a table"
		if s.Info.MinSeats > 0 {
			table = fmt.Sprintf("a table of %d", seats)
		}
		// The smallest table may be a special case, and the next is cheap to play.
		thorough := seats == least || seats == least+1 && !s.Sandboxed
		if s.Info.Daily || last == 0 {
			add("practice at "+table, thorough, game.Deal{Seats: seats})
		}
		for level := 1; level <= last; level++ {
			add(fmt.Sprintf("level %d at %s", level, table), thorough && level == last, game.Deal{Level: level, Seats: seats})
		}
	}
	return all
}

// sample deals the puzzles that get every check, and the variants.
func (s *subject) sample() (puzzles []*puzzle, err error) {
	for _, r := range s.deals() {
		if !r.thorough && !r.variant {
			continue
		}
		p, err := s.deal(r)
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, nil
}
