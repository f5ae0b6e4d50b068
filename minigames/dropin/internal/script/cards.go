package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// These are the globals that know the pack.

const suits = "CDSH"

func ranks() []string {
	return []string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"}
}

func (m *machine) deck(goja.FunctionCall) goja.Value {
	var pack []string
	for _, suit := range suits {
		for _, rank := range ranks() {
			pack = append(pack, rank+string(suit))
		}
	}
	return m.list(pack)
}

func (m *machine) suit(call goja.FunctionCall) goja.Value {
	card := m.checkCard(call.Argument(0))
	return m.vm.ToValue(card[len(card)-1:])
}

func (m *machine) rank(call goja.FunctionCall) goja.Value {
	card := m.checkCard(call.Argument(0))
	return m.vm.ToValue(slices.Index(ranks(), card[:len(card)-1]) + 2)
}

func (m *machine) checkCard(v goja.Value) string {
	card := label(v)
	if last := len(card) - 1; last < 1 || !strings.Contains(suits, card[last:]) || !slices.Contains(ranks(), card[:last]) {
		m.throw(`%s is no card; write one as "QS" or "10H"`, m.describe(v))
	}
	return card
}
