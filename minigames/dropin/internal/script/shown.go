package script

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/internal/kit"
)

// A sealed block is one as a script holds it, with no properties.
type sealed struct{ block }

func (*sealed) Get(string) goja.Value       { return nil }
func (*sealed) Set(string, goja.Value) bool { return false }
func (*sealed) Has(string) bool             { return false }
func (*sealed) Delete(string) bool          { return true }
func (*sealed) Keys() []string              { return nil }

// maker returns a global that makes a block.
func (m *machine) maker(build func(goja.FunctionCall) block) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		made := m.vm.NewDynamicObject(&sealed{build(call)})
		_ = made.SetPrototype(m.blockPrototype) // a new object takes any
		return made
	}
}

// asBlock returns nil for anything else.
func asBlock(v goja.Value) *block {
	if v.ExportType() != reflect.TypeFor[*sealed]() {
		return nil
	}
	return &v.Export().(*sealed).block
}

// plainText is the words of a line, and a block's toString.
func (m *machine) plainText(v goja.Value) string {
	if b := asBlock(v); b != nil && !b.isLine() {
		m.throw("a picture cannot be joined to text; put both in a list")
	}
	var joined strings.Builder
	for _, s := range m.spans(v) {
		joined.WriteString(s.text)
	}
	return joined.String()
}

// eachPart visits what is to be shown, however it is nested in lists, but for what is false.
func (m *machine) eachPart(parts []goja.Value, depth int, visit func(goja.Value, *block)) {
	for _, part := range parts {
		switch list, b := asList(part), asBlock(part); {
		case depth > deepest:
			m.throw("a list that holds itself cannot be shown")
		case list != nil:
			m.eachPart(itemsOf(list), depth+1, visit)
		case b != nil || goja.IsNumber(part) || label(part) != "":
			visit(part, b)
		case part.ToBoolean():
			m.throw("%s cannot be shown; give text, or what grid, hand, cards, table or line returns", m.describe(part))
		}
	}
}

// spans reads the parts of a line.
func (m *machine) spans(parts ...goja.Value) (line []span) {
	m.eachPart(parts, 0, func(part goja.Value, b *block) {
		switch {
		case b == nil:
			line = append(line, span{text: part.String()})
		case b.isLine():
			line = append(line, b.line...)
		default:
			m.throw("a picture cannot be inside a line")
		}
	})
	return line
}

// blocks reads what is to be shown.
func (m *machine) blocks(shown ...goja.Value) (all []block) {
	m.eachPart(shown, 0, func(part goja.Value, b *block) {
		if b != nil {
			all = append(all, *b)
			return
		}
		for row := range strings.SplitSeq(part.String(), "\n") {
			all = append(all, block{line: []span{{text: row}}})
		}
	})
	return all
}

// sentence joins what say is given into a line, unless some of it is a picture or a list.
func (m *machine) sentence(parts []goja.Value) []block {
	breaks := func(part goja.Value) bool {
		b := asBlock(part)
		return b != nil && !b.isLine() || asList(part) != nil
	}
	if len(parts) > 1 && !slices.ContainsFunc(parts, breaks) {
		return []block{{line: m.spans(parts...)}}
	}
	return m.blocks(parts...)
}

// parts reads what the running function has returned: an object of the named parts, or just the first.
func (m *machine) parts(returned goja.Value, names ...string) [][]block {
	parts := make([][]block, len(names))
	switch {
	case goja.IsUndefined(returned):
		m.throw("%s returned nothing; is a return missing?", m.during.function)
	case m.asRecord(returned) == nil:
		parts[0] = m.blocks(returned)
	default:
		given := m.only(m.during.function, returned, names...)
		for i, name := range names {
			parts[i] = m.blocks(property(given, name))
		}
	}
	return parts
}

func (m *machine) checkColor(v goja.Value) kit.Color {
	color := kit.Color(label(v))
	if v.ToBoolean() && !color.Known() {
		m.throw("%s is no color; they are %s", m.describe(v), strings.Join(kit.Colors(), ", "))
	}
	return color
}

// colors reads an object whose values are colours.
func (m *machine) colors(v goja.Value) map[string]kit.Color {
	object, colors := m.optional(v), map[string]kit.Color{}
	for _, key := range object.Keys() {
		colors[key] = m.checkColor(property(object, key))
	}
	return colors
}
