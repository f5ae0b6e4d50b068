package script

import (
	"fmt"
	"reflect"
	"strconv"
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

// save returns a state as JSON, and throws unless it can be kept.
func (m *machine) save(state goja.Value) string {
	if m.asRecord(state) == nil {
		m.throw("the state must be an object, and is %s; write setup: () => ({ ... }), or return it", m.describe(state))
	}
	m.saving = m.saving[:0]
	m.saveNext(state, 0)
	return string(m.saving)
}

// saveNext reports whether a value is of a kind that a state may hold.
func (m *machine) saveNext(v goja.Value, depth int) bool {
	switch {
	case depth > deepest:
		m.throw("the state holds itself, or is nested more than %d deep", deepest)
	case goja.IsString(v):
		m.saving, _ = jsontext.AppendQuote(m.saving, v.String()) // which mends what it complains of
	case goja.IsNaN(v) || goja.IsInfinity(v):
		return false
	case goja.IsNumber(v) || goja.IsNull(v) || v.ExportType() == reflect.TypeFor[bool]() && !isObject(v):
		m.saving = append(m.saving, v.String()...)
	case goja.IsUndefined(v):
		m.saving = append(m.saving, "null"...)
	case asList(v) != nil:
		m.saveList(asList(v), depth)
	case m.asRecord(v) != nil:
		m.saveRecord(m.asRecord(v), depth)
	default:
		return false
	}
	if len(m.saving) > mostState {
		panic(m.fault("the state has grown to more than %d bytes as JSON, which is the limit", mostState))
	}
	return true
}

func (m *machine) saveList(list *goja.Object, depth int) {
	m.saving = append(m.saving, '[')
	for i, item := range itemsOf(list) {
		if i > 0 {
			m.saving = append(m.saving, ',')
		}
		if !m.saveNext(item, depth+1) {
			m.refuseState(fmt.Sprintf("item %d of a list", i), item)
		}
	}
	m.saving = append(m.saving, ']')
}

func (m *machine) saveRecord(record *goja.Object, depth int) {
	m.saving = append(m.saving, '{')
	start := len(m.saving)
	for _, key := range record.Keys() {
		v := property(record, key)
		if goja.IsUndefined(v) {
			continue
		}
		if len(m.saving) > start {
			m.saving = append(m.saving, ',')
		}
		m.saving, _ = jsontext.AppendQuote(m.saving, key)
		m.saving = append(m.saving, ':')
		if !m.saveNext(v, depth+1) {
			m.refuseState(strconv.Quote(key), v)
		}
	}
	m.saving = append(m.saving, '}')
}

func (m *machine) refuseState(place string, v goja.Value) {
	m.throw("%s in the state is %s; a state holds only numbers, text, true, false, null, lists and { } objects", place, m.describe(v))
}
