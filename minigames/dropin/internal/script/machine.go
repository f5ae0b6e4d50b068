// Package script answers the requests of docs/guest-abi.md from a game that is one
// JavaScript file: see docs/scripts.md. It bounds a script's recursion and what it
// prints, and leaves its time and memory to package sandbox.
//
// The state is kept as JSON, and each of the script's functions is given a copy, with
// the file run afresh. All that those runs share is frozen, so nothing but the state
// passes from one call to the next.
package script

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor-mud/parlor/mud/text"
)

//go:embed prelude.js
var prelude string

const (
	deepestCall = 2000
	mostPrinted = 1 << 20
)

// An Overrun is a script's going past a limit.
type Overrun struct {
	// What follows the game's name in a sentence, and Where is "dice.js:12".
	What, Where string
}

func (o *Overrun) Error() string { return o.Where + ": it " + o.What }

// A machine runs one script's functions.
type machine struct {
	source
	vm      *goja.Runtime
	factory goja.Callable // runs the file
	helpers map[string]goja.Callable
	config  Config
	printed strings.Builder
	loader  jsontext.Decoder
	saving  []byte

	objectPrototype, blockPrototype *goja.Object

	// What the file has just passed to game().
	given []goja.Value
	// wordLists are frozen, and so can be shared by each run of the file.
	wordLists map[string]goja.Value
	during    moment
}

// A moment is what the running function may do.
type moment struct {
	function string
	dice     *rand.Rand
	// pick, if set, makes the first choice of a day's puzzle.
	pick  func(n int) int
	names []string
	// report is set while a move is being played.
	report  func(seat int, shown []block)
	refusal string
	quiet   bool // the moves are only being tried, so nothing is logged
}

func newMachine(src source, program *goja.Program, locked bool) (*machine, error) {
	m := &machine{source: src, vm: goja.New(), helpers: map[string]goja.Callable{}, wordLists: map[string]goja.Value{}}
	m.vm.SetParserOptions(parser.WithDisableSourceMaps) // or eval could read a file
	m.vm.SetMaxCallStackSize(deepestCall)
	m.vm.SetRandSource(func() float64 { return m.dice().Float64() })
	if err := m.install(); err != nil {
		return nil, err
	}
	if locked {
		if _, err := m.helpers["lock"](nil); err != nil {
			return nil, err
		}
	}
	factory, err := m.vm.RunProgram(program)
	m.factory, _ = goja.AssertFunction(factory)
	return m, err
}

func (m *machine) install() error {
	console, host := m.vm.NewObject(), m.vm.NewObject()
	err := errors.Join(host.Set("random", m.pickOne), host.Set("textOf", m.plainText), m.vm.Set("console", console))
	for _, name := range []string{"log", "info", "warn", "error", "debug"} {
		err = errors.Join(err, console.Set(name, m.log))
	}
	for name, function := range map[string]func(goja.FunctionCall) goja.Value{
		"game": m.game, "refuse": m.refuse, "say": m.say, "tell": m.tell, "name": m.name, "words": m.words,
		"deck": m.deck, "suit": m.suit, "rank": m.rank,
	} {
		err = errors.Join(err, m.vm.Set(name, function))
	}
	for name, build := range m.makers() {
		err = errors.Join(err, m.vm.Set(name, m.maker(build)))
	}
	setUp, failure := m.vm.RunScript("prelude", prelude)
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	call, _ := goja.AssertFunction(setUp)
	helpers, err := call(nil, host)
	if err != nil {
		return err
	}
	for _, name := range helpers.(*goja.Object).Keys() {
		m.helpers[name], _ = goja.AssertFunction(helpers.(*goja.Object).Get(name))
	}
	m.objectPrototype, m.blockPrototype = host.Prototype(), m.helper("blockPrototype").(*goja.Object)
	return nil
}

// A scope is one run of the file.
type scope struct {
	*machine
	spec *goja.Object
	// variables returns the values of the file's own, in the order of source.variables.
	variables goja.Callable
}

func (m *machine) run() (scope, error) {
	m.given, m.during = nil, moment{}
	variables, err := m.factory(nil)
	if err != nil {
		return scope{}, m.explain(err)
	}
	sc := scope{machine: m}
	sc.variables, _ = goja.AssertFunction(variables)
	if len(m.given) == 1 {
		sc.spec, _ = m.given[0].(*goja.Object)
	}
	if sc.spec == nil {
		return sc, m.faultAt(1, "a script calls game({ ... }) once, with an object")
	}
	return sc, nil
}

// call runs one of the script's functions, in a scope of its own, and has read make what
// it can of the outcome. Arguments makes its arguments. Either may throw.
func (m *machine) call(during moment, arguments func() []goja.Value, read func(goja.Value)) error {
	sc, err := m.run()
	if err != nil {
		return err
	}
	m.during = during
	return m.guard(func() {
		before := sc.snapshot()
		read(sc.invoke(during.function, arguments()...))
		for i, now := range sc.snapshot() {
			if v := m.variables[i]; now != before[i] {
				panic(m.faultAt(v.line, "%s changed %s, which is outside the state, and is forgotten after each call. Keep it in the state, as s.%[2]s",
					during.function, v.name))
			}
		}
	})
}

// invoke throws what the function does.
func (sc scope) invoke(function string, arguments ...goja.Value) goja.Value {
	call, _ := goja.AssertFunction(sc.spec.Get(function))
	return must(call(sc.spec, arguments...))
}

func (sc scope) snapshot() (values []string) {
	if !sc.config.Strict || sc.variables == nil {
		return nil
	}
	all := must(sc.variables(nil)).(*goja.Object)
	for i := range sc.source.variables {
		value, _ := sc.helpers["snapshot"](nil, all.Get(strconv.Itoa(i))) // one with a cycle goes unwatched
		values = append(values, fmt.Sprint(value))
	}
	return values
}

// helper calls one of the prelude's, and throws what it does.
func (m *machine) helper(name string, arguments ...goja.Value) goja.Value {
	return must(m.helpers[name](nil, arguments...))
}

func must(value goja.Value, err error) goja.Value {
	if err != nil {
		panic(err)
	}
	return value
}

// guard runs Go that handles the script's values, any of which may run its code and
// throw. So failures in between are panics, and end here.
func (m *machine) guard(fn func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			panic(cause)
		case error:
			err = m.explain(cause)
		case goja.Value:
			err = m.fault("%s", strings.TrimPrefix(cause.String(), "TypeError: "))
		default:
			panic(cause)
		}
	}()
	fn()
	return nil
}

// A fault is a mistake in a script, in words that begin with where it is.
type fault string

func (f fault) Error() string { return string(f) }

func (src source) faultAt(line int, format string, args ...any) error {
	return fault(fmt.Sprintf("%s:%d: ", src.name, line) + fmt.Sprintf(format, args...))
}

// fault blames the function that is running.
func (m *machine) fault(format string, args ...any) error {
	return m.faultAt(m.lineOf(m.during.function), format, args...)
}

func (m *machine) explain(err error) error {
	if stopped, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return &Overrun{fmt.Sprint(stopped.Value()), m.where(stopped.Stack())}
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		return &Overrun{"recursed too deeply", m.where(overflow.Stack())}
	}
	thrown, ok := errors.AsType[*goja.Exception](err)
	switch {
	case !ok:
		return err
	case m.during.refusal != "":
		return text.Refusef("%s", m.during.refusal)
	}
	message := "something was thrown"
	_ = m.vm.Try(func() { message = thrown.Value().String() })
	return fault(m.where(thrown.Stack()) + ": " + strings.TrimPrefix(message, "TypeError: ") + advice(message))
}

// where names the script's own innermost line.
func (m *machine) where(stack []goja.StackFrame) string {
	line := m.lineOf(m.during.function)
	if i := slices.IndexFunc(stack, func(frame goja.StackFrame) bool { return frame.SrcName() == m.source.name }); i >= 0 {
		line = stack[i].Position().Line
	}
	return m.source.name + ":" + strconv.Itoa(line)
}
