package conform

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A subject is the game under test, held as the engine holds it.
type subject struct {
	rules.Game
	// typed makes the checks that need the puzzle's own type. A guest has none.
	typed func(p *puzzle, moves []game.Move) error

	warnings []string

	// What the moves so far have shown.
	turned  bool // a Turn was accepted
	changed bool // a move changed a view
	keeps   bool // Play is known to have a pointer receiver
}

func newSubject[P any](g game.Game[P]) (*subject, error) {
	wrapped, err := guard(func() (rules.Game, error) { return rules.Wrap(g) })
	if err != nil {
		return nil, err
	}
	s := &subject{Game: wrapped, typed: func(p *puzzle, moves []game.Move) error { return checkTyped(g, p, moves) }}
	if _, answers := g.(game.Answerer); answers && !rules.Declares(s.Info, game.Tool) {
		return nil, errors.New("the Game is a game.Answerer, but Info has no Tool verb")
	}
	if _, chooses := g.(game.Bot); chooses && s.Info.Abilities&game.Bots == 0 {
		return nil, errors.New("the Game is a game.Bot, but Info lacks the Bots ability")
	}
	return s, s.checkInfo()
}

func (s *subject) checkInfo() error {
	if _, own := s.verb("start"); own && s.Info.Daily {
		return errors.New(`the verb "start" replaces the engine's, so the daily puzzle cannot be opened; give yours another name`)
	}
	if poster := s.Info.Poster; poster != "" && !strings.Contains(poster, "<svg") {
		return fmt.Errorf("the Poster must be the text of an SVG image, but is %.40q; go:embed can read it from a file", poster)
	}
	words := text.Doc{text.Linef("%s", s.Info.Title), text.Linef("%s", s.Info.Blurb), text.Linef("%s", s.Info.Credit)}
	for _, v := range s.Info.Verbs {
		words = append(words, text.Linef("%s %s", v.Args, v.Help))
	}
	for _, l := range s.Info.Levels {
		words = append(words, text.Linef("%s %s", l.Group, l.Label))
	}
	if f := s.inspectDoc(append(words, s.Info.Rules...), false); f != nil {
		return fmt.Errorf("%s: in Info, %s", f.rule, f.detail)
	}
	return nil
}

// inspectDoc returns what is wrong with a doc's looks or its links, or nil.
func (s *subject) inspectDoc(doc text.Doc, junk bool) *fault {
	return cmp.Or(inspect(doc, junk), s.inspectLinks(doc))
}

// warn notes what may be a fault, once.
func (s *subject) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

func (s *subject) can(ability game.Ability) bool { return rules.Can(s.Info, ability) }

func (s *subject) verb(name string) (game.Verb, bool) {
	i := slices.IndexFunc(s.Info.Verbs, func(v game.Verb) bool { return v.Name == name })
	if i < 0 {
		return game.Verb{}, false
	}
	return s.Info.Verbs[i], true
}

// A puzzle is a dealt puzzle, as the engine stores it.
type puzzle struct {
	*subject
	request
	json []byte
}

// party reports whether [game.View.Party] says who may move.
func (p *puzzle) party() bool { return p.Info.MinSeats > 0 && p.Seats > 1 }

// names returns the names of the seats, if they oppose each other. Some hold
// digits, one begins another, and one is as long as a name can be.
func (p *puzzle) names() []string {
	if p.Seats < 2 {
		return nil
	}
	names := []string{"Ann", "Bob", "Wolfeschlegelste", "Guest17", "Anna"}
	for len(names) < p.Seats {
		names = append(names, fmt.Sprintf("Bot%d", len(names)+1))
	}
	return names[:p.Seats]
}

func (s *subject) deal(r request) (*puzzle, error) {
	p := &puzzle{subject: s, request: r}
	for range 2 {
		dealt, err := guard(func() ([]byte, error) { return s.Deal(context.Background(), r.Deal) })
		if err != nil {
			return nil, p.faultf(nil, "Deal must give a puzzle that can be stored as JSON", "%v", err)
		}
		if p.json != nil && !bytes.Equal(dealt, p.json) {
			return nil, p.faultf(nil, "equal deals must give equal puzzles",
				"the second was %.300s; take all chance from Deal.Rand or Deal.Pick", dealt)
		}
		p.json = dealt
	}
	return p, nil
}

const mostMovesListed = 100

// A fault is a broken rule of the contract, and how to see it again.
type fault struct {
	rule, detail string
	where        string
}

func (f *fault) Error() string { return f.rule + "\n  " + f.detail + f.where }

func (p *puzzle) faultf(moves []game.Move, rule, format string, args ...any) error {
	where := fmt.Sprintf("\n  deal: %s", p.name)
	if p.json != nil {
		where += fmt.Sprintf("\n  puzzle: %.2000s", p.json)
	} else {
		where += fmt.Sprintf(", with Seed sha256.Sum256([]byte(%q))", p.name)
	}
	if p.party() {
		where += "\n  seats, from 0: " + strings.Join(p.names(), " ")
	}
	for i, m := range moves {
		if i == mostMovesListed {
			where += fmt.Sprintf("\n  and %d more", len(moves)-i)
			break
		}
		where += fmt.Sprintf("\n  move %d: %s", i+1, spell(m))
	}
	return &fault{rule, fmt.Sprintf(format, args...), where}
}

// spell quotes a move as a player would type it.
func spell(m game.Move) string {
	typed := strings.TrimSpace(strings.TrimSpace(m.Verb+" "+m.Args) + " " + m.Body)
	s := fmt.Sprintf("%.120q", typed)
	if len(typed) > 120 {
		s += fmt.Sprintf(" and so on, %d bytes in all", len(typed))
	}
	if m.Seat > 0 {
		s += fmt.Sprintf(" from seat %d", m.Seat)
	}
	return s
}

// guard calls game code, and turns a panic into an error.
func guard[T any](call func() (T, error)) (result T, err error) {
	err = mud.Catch(func() (err error) {
		result, err = call()
		return err
	})
	return result, err
}

// ask is guard for one request.
func ask(of rules.Asker, q rules.Request) (rules.Reply, error) {
	return guard(func() (rules.Reply, error) { return of.Ask(context.Background(), q) })
}
