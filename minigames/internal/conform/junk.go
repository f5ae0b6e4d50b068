package conform

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
)

// junk returns things that a player might put after a verb: general nonsense,
// and the verb's example with each word dropped, doubled or spoilt.
func junk(v game.Verb) []string {
	words := []string{
		"", "0", "-1", "1", "99", "1.5", "9223372036854775807", "-9223372036854775808", "99999999999999999999",
		"a", "Z", "a0", "z99", "?", "-", "=", "1/0", `"`, "%s%d", "é", "日本語", "ıſK", "🙂", "\xff", "\x1b[31m", "a\nb",
		strings.Repeat("x", 4000), strings.Repeat("1 ", 2000),
	}
	all := append([]string{v.Example, strings.ToUpper(v.Example), v.Example + " " + v.Example}, words...)
	fields := strings.Fields(v.Example)
	for i := range min(len(fields), 4) {
		before, after := strings.Join(fields[:i], " "), strings.Join(fields[i+1:], " ")
		all = append(all, before)
		for _, word := range append(words[:len(words):len(words)], fields[i][1:], fields[i][:len(fields[i])-1], fields[i]+fields[i]) {
			all = append(all, strings.TrimSpace(before+" "+word+" "+after))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// checkJunk types junk after every verb, at the start of a script and just
// before its end.
func checkJunk(p *puzzle, script []game.Move) error {
	for _, moves := range [][]game.Move{nil, script[:max(len(script)-1, 0)]} {
		a, err := p.open(moves)
		if err != nil {
			return err
		}
		for _, v := range p.Info.Verbs {
			if v.Example == "" && v.Open && a.lists() {
				v.Example = a.listedArgs(v)
			}
			for i, rest := range junk(v) {
				if p.Sandboxed && i%(p.Seats+1) != 0 {
					continue // each costs a slow view for every seat
				}
				if err := a.typeJunk(v, rest); err != nil {
					return err
				}
				if len(a.moves) == len(moves) {
					continue
				}
				a, err = p.open(moves)
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// listedArgs returns the words of some legal use of a verb, if there is one now.
func (a *attempt) listedArgs(v game.Verb) string {
	for _, seat := range a.due() {
		moves, _ := a.listed(seat) // playing has reported any fault
		if i := slices.IndexFunc(moves, func(m game.Move) bool { return m.Verb == v.Name }); i >= 0 {
			return moves[i].Args
		}
	}
	return ""
}

func (a *attempt) typeJunk(v game.Verb, rest string) (err error) {
	a.junk = true
	if !recorded(v) {
		return a.ask(v, typed(v, rest))
	}
	if !a.over() && len(a.due()) == 0 {
		return a.timeOut()
	}
	if !a.over() {
		_, err = a.enter(a.byMover(typed(v, rest)))
	}
	return err
}

// A Target takes lines from a fuzzer.
type Target struct {
	// Examples is input to start from.
	Examples string
	// Puzzles is how many puzzles [Target.Type] chooses from.
	Puzzles int
	puzzles []*puzzle
}

// NewTarget deals a sample of g's puzzles.
func NewTarget[P any](g game.Game[P]) (*Target, error) {
	s, err := newSubject(g)
	if err != nil {
		return nil, err
	}
	t := new(Target)
	for _, v := range s.Info.Verbs {
		t.Examples += v.Name + " " + v.Example + "\n"
	}
	t.puzzles, err = s.sample()
	t.Puzzles = len(t.puzzles)
	return t, err
}

// Type plays lines such as "guess crane" on a puzzle. Each must be refused or
// legal, and the accepted ones must replay.
func (t *Target) Type(puzzle int, lines string) error {
	return typeLines(t.puzzles[puzzle%t.Puzzles], lines)
}

func typeLines(p *puzzle, lines string) error {
	a, err := p.open(nil)
	if err != nil {
		return err
	}
	if err := a.checkOpening(); err != nil {
		return err
	}
	for line := range strings.Lines(lines) {
		// A line that names no verb goes to the first, so that none is wasted.
		name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		v, ok := p.verb(name)
		if !ok {
			v, rest = p.Info.Verbs[0], line
		}
		if err := a.typeJunk(v, rest); err != nil {
			return err
		}
	}
	b, err := p.open(a.moves)
	if err != nil {
		return err
	}
	if d := difference(a.views, b.views); d != "" {
		return a.fail(ruleReplay, "%s\n  %s", d, replayHelp)
	}
	return nil
}
