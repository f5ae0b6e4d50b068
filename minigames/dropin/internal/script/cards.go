package script

import (
	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/internal/kit"
)

// These are the globals that know the pack.

func (m *machine) deck(goja.FunctionCall) goja.Value { return m.list(kit.Pack()) }

func (m *machine) suit(call goja.FunctionCall) goja.Value {
	suit, _ := m.cardValue(call.Argument(0))
	return m.vm.ToValue(suit)
}

func (m *machine) rank(call goja.FunctionCall) goja.Value {
	_, rank := m.cardValue(call.Argument(0))
	return m.vm.ToValue(rank)
}

// cardValue throws for anything but a card of the pack, as does checkCard, which returns its name.
func (m *machine) cardValue(v goja.Value) (suit string, rank int) {
	suit, rank = kit.Card{Name: label(v)}.Value()
	if suit == "" {
		m.throw(`%s is no card; write one as "QS" or "10H"`, m.describe(v))
	}
	return suit, rank
}

func (m *machine) checkCard(v goja.Value) string {
	m.cardValue(v)
	return v.String()
}
