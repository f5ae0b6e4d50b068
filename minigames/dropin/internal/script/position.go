package script

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/kit"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// everyone is the seat of a report that all are told.
const everyone = -2

// A position is a match after some moves. It never changes.
type position struct {
	state   string
	opening *position // nil if this is it
	dice    []byte
	moves   int
	names   []string
	reports []report

	// What follows from the state.
	ending   *ending
	legal    [][]game.Move // by seat
	due      []int
	phase    int
	together bool // several seats have been due in this phase
}

type report struct {
	seat int
	doc  text.Doc
}

type ending struct {
	Winners []int
	Drawn   bool
}

func (e *ending) outcome(seat int) game.Outcome {
	switch {
	case e == nil || seat == game.Spectator:
		return game.Playing
	case e.Drawn:
		return game.Drawn
	case slices.Contains(e.Winners, seat):
		return game.Won
	}
	return game.Lost
}

func (s *Script) start(stored json.RawMessage) (*position, error) {
	var dealt puzzle
	if err := json.Unmarshal(stored, &dealt); err != nil || dealt.Seats < s.spec.seats.least || dealt.Seats > s.spec.seats.most {
		return nil, s.faultAt(s.lineOf("seats"), "the stored puzzle is not one of this script's")
	}
	names := []string{"You"}
	if dealt.Seats > 1 {
		names = nil
		for seat := range dealt.Seats {
			names = append(names, "Seat"+strconv.Itoa(seat+1))
		}
	}
	p := position{state: string(dealt.State), dice: dealt.Dice}
	if p.dice == nil {
		p.dice = dealt.State
	}
	return s.named(p, names)
}

// named looks at the position again, since its moves may hold names.
func (s *Script) named(p position, names []string) (*position, error) {
	p.names = names
	return &p, s.judge(&p)
}

// with returns the arguments of a function that may see every secret.
func (s *Script) with(p *position, more ...int) func() []goja.Value {
	return func() []goja.Value {
		arguments := []goja.Value{s.load(p.state)}
		for _, n := range more {
			arguments = append(arguments, s.vm.ToValue(n))
		}
		return arguments
	}
}

// seenBy returns those of a function that may know only what a seat does.
func (s *Script) seenBy(p *position, seat int) func() []goja.Value {
	return func() []goja.Value {
		return []goja.Value{s.helper("seenBy", s.load(p.state), s.vm.ToValue(seat)), s.vm.ToValue(seat)}
	}
}

func (p *position) in(function string) moment { return moment{function: function, names: p.names} }

// judge works out whether the match is over, and otherwise who may do what.
func (s *Script) judge(p *position) error {
	p.legal, p.due = make([][]game.Move, len(p.names)), nil
	if !s.spec.secrets && hasSecrets(p.state) {
		return s.faultAt(s.lineOf("setup"), "setup must always give mine or hidden, if the state is ever to have one")
	}
	if err := s.call(p.in("result"), s.with(p), func(v goja.Value) { p.ending = s.readEnding(v, len(p.names)) }); err != nil || p.ending != nil {
		return err
	}
	switch {
	case s.spec.has["moves"]:
		return s.listMoves(p)
	case s.spec.has["turn"]:
		return s.call(p.in("turn"), s.with(p), func(v goja.Value) { p.due = s.readSeats(v) })
	}
	p.due = []int{0}
	return nil
}

func (s *Script) listMoves(p *position) error {
	for seat := range p.names {
		err := s.call(p.in("moves"), s.seenBy(p, seat), func(v goja.Value) {
			for _, listed := range s.readMoves(v) {
				p.legal[seat] = append(p.legal[seat], s.parse(listed, seat))
			}
		})
		if err != nil {
			return err
		}
		if len(p.legal[seat]) > 0 {
			p.due = append(p.due, seat)
		}
	}
	if p.due == nil {
		return s.fault("nobody has a move, and result does not say that the game is over. The state is %.300s", p.state)
	}
	return nil
}

// readEnding returns nil while the game goes on. Seat 0 is no way to say so.
func (s *Script) readEnding(v goja.Value, seats int) *ending {
	if !v.ToBoolean() && !goja.IsNumber(v) {
		return nil
	}
	e := &ending{}
	err := json.Unmarshal([]byte(s.helper("ending", v).String()), e)
	if seats == 1 && slices.Equal(e.Winners, []int{-1}) {
		e.Winners[0] = 0
	}
	if err != nil || slices.ContainsFunc(e.Winners, func(seat int) bool { return seat < 0 || seat >= seats }) {
		panic(s.fault("win needs the winning seats, from 0 to %d", seats-1))
	}
	return e
}

func (s *Script) readSeats(v goja.Value) (seats []int) {
	for _, item := range flat(v) {
		seats = append(seats, s.seat("turn", item))
	}
	if seats == nil {
		panic(s.fault("turn gives no seat, and result does not say that the game is over"))
	}
	return seats
}

// readMoves leaves out what is false, so that a list can be written with &&.
func (s *Script) readMoves(v goja.Value) (moves []string) {
	list := asList(v)
	if list == nil {
		panic(s.fault(`%s must return a list such as ["%s"], or [] for none, and returned %s`,
			s.during.function, s.spec.sampleMove(), s.describe(v)))
	}
	for _, item := range itemsOf(list) {
		if item.ToBoolean() {
			moves = append(moves, item.String())
		}
	}
	return moves
}

// parse throws unless a move that the script has written begins with one of its verbs.
func (s *Script) parse(written string, seat int) game.Move {
	verb, args := text.Cut(written)
	if _, known := s.spec.open[verb]; !known {
		panic(s.fault("%s gave %.60q, which does not begin with a verb; write a move as %q", s.during.function, written,
			s.spec.sampleMove()))
	}
	return game.Move{Seat: seat, Verb: verb, Args: args}
}

// play returns the position after what a player typed, or a refusal.
func (s *Script) play(p *position, typed game.Move) (*position, error) {
	_, known := s.spec.open[typed.Verb]
	switch {
	case typed.Verb == game.Timeout && s.spec.has["timeout"]:
		return s.step(p, "timeout", typed)
	case !known || p.ending != nil || !slices.Contains(p.due, typed.Seat):
		return nil, text.Refusef("That cannot be played now.")
	case s.spec.open[typed.Verb] || !s.spec.has["moves"]:
		typed.Args = tidied(typed.Args)
		return s.step(p, "play", typed)
	}
	if move, found := rules.Meant(p.legal[typed.Seat], game.Move{Verb: typed.Verb, Args: tidied(typed.Args)}); found {
		return s.step(p, "play", move)
	}
	return s.playCards(p, typed)
}

// playCards reads cards as people type them. Several are played one by one, or not at all.
func (s *Script) playCards(p *position, typed game.Move) (*position, error) {
	refusal := rules.Illegal(s.spec.id, p.legal[typed.Seat], typed)
	cards, ok := kit.ReadCards(typed.Args)
	if !ok {
		return nil, refusal
	}
	if move, found := rules.Meant(p.legal[typed.Seat], game.Move{Verb: typed.Verb, Args: strings.Join(cards, " ")}); found {
		return s.step(p, "play", move)
	}
	var reports []report
	for _, card := range cards {
		move, found := rules.Meant(p.legal[typed.Seat], game.Move{Verb: typed.Verb, Args: card})
		if !found {
			return nil, refusal
		}
		var err error
		p, err = s.step(p, "play", move)
		if err != nil {
			return nil, err
		}
		reports = append(reports, p.reports...)
	}
	p.reports = reports
	return p, nil
}

// step has the script change a copy of the state.
func (s *Script) step(p *position, function string, move game.Move) (*position, error) {
	next := &position{opening: cmp.Or(p.opening, p), dice: p.dice, moves: p.moves + 1, names: p.names, phase: p.phase}
	during := p.in(function)
	during.dice = rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(slices.Clip(p.dice), p.moves))))
	during.report = func(seat int, shown []block) {
		next.reports = append(next.reports, report{seat, drawer{}.doc(shown)})
	}
	var state goja.Value
	err := s.call(during, func() []goja.Value {
		state = s.load(p.state)
		return []goja.Value{state, s.vm.ToValue(move.Seat), s.moveValue(move)}
	}, func(returned goja.Value) {
		next.state = s.save(state)
		if isObject(returned) && returned != state && next.state == s.save(s.load(p.state)) {
			panic(s.fault("%s returned a value and left the state as it was; it must change s itself", function))
		}
	})
	if err == nil {
		err = s.judge(next)
	}
	if err != nil {
		return nil, err
	}
	// Seats that move at the same time share one clock, and each other's moves outdate no click.
	joined := slices.ContainsFunc(next.due, func(seat int) bool { return !slices.Contains(p.due, seat) })
	next.together = (p.together || len(p.due) > 1) && !joined && function != "timeout"
	if !next.together {
		next.phase++
	}
	return next, nil
}

func (s *Script) moveValue(move game.Move) goja.Value {
	value := s.vm.NewObject()
	_, _ = value.Set("verb", move.Verb), value.Set("args", move.Args) // a new object takes anything
	return value
}

func (sp spec) sampleMove() string {
	return strings.TrimSpace(sp.verbs[0].Name + " " + sp.verbs[0].Args)
}
