package script

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
)

// These read a script's values, and throw if they are not what is needed.

// deepest bounds how a value that is read may nest, and so ends one that holds itself.
const deepest = 200

func (m *machine) describe(v goja.Value) string { return m.helper("describe", v).String() }

// asList returns nil for anything but a list.
func asList(v goja.Value) *goja.Object {
	if list, ok := v.(*goja.Object); ok && list.ClassName() == "Array" {
		return list
	}
	return nil
}

// asRecord returns nil for anything but a { } object.
func (m *machine) asRecord(v goja.Value) *goja.Object {
	if record, ok := v.(*goja.Object); ok && record.ClassName() == "Object" {
		if prototype := record.Prototype(); prototype == nil || prototype == m.objectPrototype {
			return record
		}
	}
	return nil
}

func itemsOf(list *goja.Object) []goja.Value {
	const most = 100_000
	items := make([]goja.Value, min(list.Get("length").ToInteger(), most))
	for i := range items {
		items[i] = property(list, strconv.Itoa(i))
	}
	return items
}

func property(object *goja.Object, key string) goja.Value {
	return cmp.Or(object.Get(key), goja.Undefined())
}

// items returns those of what must be a list.
func (m *machine) items(what string, v goja.Value) []goja.Value {
	list := asList(v)
	if list == nil {
		m.throw("%s needs a list, and was given %s", what, m.describe(v))
	}
	return itemsOf(list)
}

// flat returns some values, with the items of each list in its place.
func flat(values ...goja.Value) []goja.Value {
	all := make([]goja.Value, 0, len(values))
	for _, v := range values {
		if list := asList(v); list != nil {
			all = append(all, itemsOf(list)...)
		} else {
			all = append(all, v)
		}
	}
	return all
}

// optional returns an object that may have been left out.
func (m *machine) optional(v goja.Value) *goja.Object {
	if goja.IsUndefined(v) {
		return m.vm.NewObject()
	}
	return v.ToObject(m.vm)
}

// only returns an object that has no keys but some.
func (m *machine) only(what string, v goja.Value, known ...string) *goja.Object {
	if asBlock(v) != nil {
		m.throw("%s cannot take what color, line or the like returns; it takes { %s }", what, strings.Join(known, ", "))
	}
	object := m.optional(v)
	for _, key := range object.Keys() {
		if !slices.Contains(known, key) {
			m.throw("%s has no %q; it takes %s", what, key, strings.Join(known, ", "))
		}
	}
	return object
}

// label returns text or a number. Anything else is empty, so that a script can write won && "green".
func label(v goja.Value) string {
	if goja.IsString(v) || goja.IsNumber(v) && !goja.IsNaN(v) {
		return v.String()
	}
	return ""
}

func labels(values []goja.Value) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = label(v)
	}
	return all
}

func isObject(v goja.Value) bool {
	_, is := v.(*goja.Object)
	return is
}

// whole returns a number, and whether it is a whole one.
func whole(v goja.Value) (n int, ok bool) {
	n = int(v.ToInteger())
	return n, goja.IsNumber(v) && float64(n) == v.ToFloat()
}
