package script

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/go-json-experiment/json/jsontext"
)

// load returns a new copy of a value that is kept as JSON. Each call of a script needs one,
// and the interpreter's own JSON.parse would take a third of the call.
func (m *machine) load(saved string) goja.Value {
	m.loader.Reset(strings.NewReader(saved), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return m.loadNext()
}

func (m *machine) loadNext() goja.Value {
	switch token := m.token(); token.Kind() {
	case '"':
		return m.vm.ToValue(token.String())
	case '0':
		number, _ := token.Float() // one that is too large is infinite, as in JavaScript
		return m.vm.ToValue(number)
	case 't', 'f':
		return m.vm.ToValue(token.Bool())
	case '[':
		var items []any
		for m.loader.PeekKind() != ']' {
			items = append(items, m.loadNext())
		}
		m.token()
		return m.vm.NewArray(items...)
	case '{':
		object := m.vm.NewObject()
		for m.loader.PeekKind() != '}' {
			key := m.token().String()
			_ = object.DefineDataProperty(key, m.loadNext(), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // a new object takes anything
		}
		m.token()
		return object
	}
	return goja.Null()
}

func (m *machine) token() jsontext.Token {
	token, err := m.loader.ReadToken()
	if err != nil {
		panic(m.fault("the stored state cannot be read: %v", err))
	}
	return token
}
