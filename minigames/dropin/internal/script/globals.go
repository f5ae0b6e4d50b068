package script

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/unicode/norm"

	"github.com/parlor-mud/parlor/mud/text"
)

// These are the globals that prelude.js cannot supply by itself.

func (m *machine) throw(format string, args ...any) {
	panic(m.vm.NewTypeError("%s", fmt.Sprintf(format, args...)))
}

func (m *machine) game(call goja.FunctionCall) goja.Value {
	m.given = append(m.given, call.Argument(0))
	return goja.Undefined()
}

func (m *machine) dice() *rand.Rand {
	if m.during.dice == nil {
		m.throw("chance is only for setup, play, timeout and bot, since the rest must give the same each time. Keep what was rolled in the state")
	}
	return m.during.dice
}

func (m *machine) pickOne(n int) int {
	pick := m.during.pick
	if pick == nil {
		pick = m.dice().IntN
	}
	m.during.pick = nil
	return pick(max(n, 1))
}

func (m *machine) refuse(call goja.FunctionCall) goja.Value {
	if m.during.function != "play" {
		m.throw("refuse is only for play")
	}
	m.during.refusal = "That is not a legal move."
	if why := call.Argument(0); why.ToBoolean() {
		m.during.refusal = why.String()
	}
	m.throw("the move is refused")
	return nil
}

func (m *machine) say(call goja.FunctionCall) goja.Value { return m.report(everyone, call.Arguments) }

func (m *machine) tell(call goja.FunctionCall) goja.Value {
	return m.report(m.seat("tell", call.Argument(0)), call.Arguments[1:])
}

func (m *machine) report(seat int, shown []goja.Value) goja.Value {
	if m.during.report == nil {
		m.throw("say and tell are only for play and timeout")
	}
	if !m.during.quiet {
		m.during.report(seat, m.sentence(shown))
	}
	return goja.Undefined()
}

func (m *machine) name(call goja.FunctionCall) goja.Value {
	if m.during.names == nil {
		m.throw("names are not known until setup is over; keep seats in the state, and call name(seat) to show one")
	}
	return m.vm.ToValue(m.during.names[m.seat("name", call.Argument(0))])
}

func (m *machine) seat(function string, value goja.Value) int {
	seat := int(value.ToInteger())
	if !goja.IsNumber(value) || seat < 0 || seat >= len(m.during.names) {
		m.throw("%s needs a seat from 0 to %d, and was given %s", function, len(m.during.names)-1, m.describe(value))
	}
	return seat
}

// words splits a list only once, however often the file is run.
func (m *machine) words(call goja.FunctionCall) goja.Value {
	const mostKept = 16
	listed := call.Argument(0).String()
	if known := m.wordLists[listed]; known != nil {
		return known
	}
	list := m.helper("freeze", m.list(strings.Fields(strings.ReplaceAll(tidied(listed), ",", " "))))
	if m.during.function == "" && len(m.wordLists) < mostKept {
		m.wordLists[listed] = list
	}
	return list
}

// tidied is how a script gets what a person wrote: in lower case, with single spaces, and
// with an accent as one character with its letter.
func tidied(words string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToLower(text.Clean(words))), text.IsSpace), " ")
}

// list returns a true array, where a Go slice would only pass for one.
func (m *machine) list(items []string) goja.Value {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = item
	}
	return m.vm.NewArray(values...)
}

func (m *machine) log(call goja.FunctionCall) goja.Value {
	const deepEnough = 8
	if m.during.quiet {
		return goja.Undefined()
	}
	where := m.where(m.vm.CaptureCallStack(deepEnough, nil))
	m.printed.WriteString(where + ":")
	for _, value := range call.Arguments {
		if isObject(value) {
			if shown, err := m.helpers["snapshot"](nil, value); err == nil {
				value = shown
			}
		}
		m.printed.WriteString(" " + value.String())
	}
	m.printed.WriteString("\n")
	if m.printed.Len() > mostPrinted {
		m.vm.Interrupt("wrote too much")
	}
	return goja.Undefined()
}
