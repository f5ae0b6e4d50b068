package script

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	slots = 256
	// mostState is the engine's limit on a puzzle, less room for the rest of one.
	mostState = 64<<10 - 256
)

// A Script is a game file, ready to answer. One goroutine at a time may call it, apart from Stop.
type Script struct {
	*machine
	spec       spec
	positions  [slots]*position
	shown      showing // the latest
	encoder    guest.Encoder
	decoder    guest.Decoder
	searchTime time.Duration
}

// Config says how to run a script.
type Config struct {
	// Name is the file's, for messages.
	Name string
	// Strict is for an author: a change to a variable outside the state is an error.
	Strict bool
	// Hasty has the bot think only briefly, and never by the clock, so that it can be checked.
	Hasty bool
}

// Load compiles a script, and runs none of it.
func Load(source string, config Config) (*Script, error) { return load(source, config, true) }

// Introduce returns the reply to info of a script that can be trusted.
func Introduce(source, name string) ([]byte, error) {
	s, err := load(source, Config{Name: name}, false)
	if err == nil {
		err = s.Start()
	}
	if err != nil {
		return nil, err
	}
	return s.encoder.Encode(s.introduction()), nil
}

func load(source string, config Config, locked bool) (*Script, error) {
	src, program, err := compile(config.Name, source)
	if err != nil {
		return nil, err
	}
	m, err := newMachine(src, program, locked)
	if err != nil {
		return nil, err
	}
	m.config = config
	return &Script{machine: m, searchTime: searchTime}, nil
}

// Start reads the game's fields, and sets it up once to see whether it has secrets.
func (s *Script) Start() error {
	sc, err := s.run()
	if err != nil {
		return err
	}
	if err := s.guard(func() { s.spec = sc.readSpec() }); err != nil {
		return err
	}
	state, err := s.setUp(game.Deal{Seats: s.spec.seats.least, Level: min(len(s.spec.levels), 1)})
	if err != nil {
		return err
	}
	s.spec.secrets, _ = secretsOf(state)
	if err := (rules.Game{Info: *s.spec.info()}).Validate(); err != nil {
		return s.faultAt(s.lineOf(""), "%v", err)
	}
	return nil
}

// Stop has the running request fail with an [Overrun], unless it is inside one of
// JavaScript's own functions. Any goroutine may call it.
func (s *Script) Stop(what string) { s.vm.Interrupt(what) }

// Printed returns what the script has logged since this was last called.
func (s *Script) Printed() string {
	defer s.printed.Reset()
	return s.printed.String()
}

// Serve answers a request. The reply is good until the next, and the error is an [Overrun].
func (s *Script) Serve(request []byte) ([]byte, error) {
	var r rules.Reply
	q, err := s.decoder.Decode(request)
	if err == nil {
		r, err = s.ask(q)
	}
	if _, overrun := errors.AsType[*Overrun](err); overrun {
		return nil, err
	}
	if refusal, refused := errors.AsType[text.Refusal](err); refused {
		r = rules.Reply{Refusal: text.Doc(refusal)}
	} else if err != nil {
		r = rules.Reply{Error: err.Error()}
	}
	return s.encoder.Reply(q.Op, &r), nil
}

func (s *Script) introduction() *rules.Reply {
	return &rules.Reply{Info: s.spec.info(), Slots: slots, Thinks: s.spec.searches()}
}

func (s *Script) ask(q rules.Request) (r rules.Reply, err error) {
	p := s.positions[q.Slot]
	switch q.Op {
	case rules.OpInfo:
		return *s.introduction(), nil
	case rules.OpDeal:
		r.Puzzle, err = s.deal(*q.Deal)
	case rules.OpStart:
		p, err = s.start(q.Puzzle)
	case rules.OpNames:
		p, err = s.named(*p, q.Names)
	case rules.OpPlay:
		p, err = s.play(p, q.Move)
	case rules.OpView:
		var controls text.Doc
		r.View, controls, err = s.view(p, q.Seat, q.Plain)
		if slices.Contains(p.due, q.Seat) {
			r.Offer(p.legal[q.Seat], controls)
		}
	case rules.OpControls:
		_, r.Doc, err = s.view(p, q.Seat, false)
	case rules.OpMoves:
		r.Moves = p.legal[q.Seat]
	case rules.OpEnd:
		r.Share, r.Reveal, err = s.end(p, q.Seat)
	case rules.OpChoose:
		r.Move, err = s.choose(p, q.Seat, rand.New(rand.NewChaCha8(*q.Dice)))
	case rules.OpHint:
		r.Hint, err = s.hint(p, q.Tier)
	case rules.OpSolutions:
		r.Solutions, err = s.solutions(p)
	case rules.OpPar:
		r.Par, err = s.par(p)
	}
	if err == nil {
		s.positions[q.Slot] = p
	}
	return r, err
}

// A puzzle is what is stored of a deal.
type puzzle struct {
	State json.RawMessage `json:"state"`
	Seats int             `json:"seats"`
	// Dice are for the moves. A game that rolls none has none, so that the engine can tell
	// when a practice would be today's puzzle.
	Dice []byte `json:"dice,omitempty"`
}

func (s *Script) deal(deal game.Deal) (json.RawMessage, error) {
	state, err := s.setUp(deal)
	if err != nil {
		return nil, err
	}
	dealt := puzzle{State: []byte(state), Seats: deal.Seats}
	if s.spec.rolls {
		dealt.Dice = new(sha256.Sum256(deal.Seed[:]))[:]
	}
	return json.Marshal(dealt)
}

func (s *Script) setUp(deal game.Deal) (state string, err error) {
	during := moment{function: "setup", dice: deal.Rand()}
	if deal.Day > 0 {
		during.pick = deal.Pick
	}
	err = s.call(during, func() []goja.Value {
		given, options := s.vm.NewObject(), s.vm.NewObject()
		for _, option := range s.spec.options {
			_ = options.Set(option.Name, rules.Choice(option, deal.Options)) // a new object takes anything
		}
		_, _ = given.Set("seats", deal.Seats), given.Set("options", options)
		if deal.Level > 0 {
			_ = given.Set("level", s.given[0].(*goja.Object).Get("levels").(*goja.Object).Get(strconv.Itoa(deal.Level-1)))
		}
		return []goja.Value{given}
	}, func(v goja.Value) {
		state = s.save(v)
		if _, seats := secretsOf(state); seats >= 0 && seats != deal.Seats {
			panic(s.fault("mine must be a list with an item for each of the %d seats", deal.Seats))
		}
	})
	return state, err
}

// secretsOf reports whether a state has any, and for how many seats it has "mine", or -1.
func secretsOf(state string) (some bool, seats int) {
	var top map[string]json.RawMessage
	var mine []json.RawMessage
	_ = json.Unmarshal([]byte(state), &top) // save has seen to it that it is an object
	if top["mine"] == nil {
		return top["hidden"] != nil, -1
	}
	_ = json.Unmarshal(top["mine"], &mine) // anything else has no items
	return true, len(mine)
}

// hasSecrets is [secretsOf] for after each move, when most states need not be read at all.
func hasSecrets(state string) (some bool) {
	if strings.Contains(state, `"mine":`) || strings.Contains(state, `"hidden":`) {
		some, _ = secretsOf(state)
	}
	return some
}
