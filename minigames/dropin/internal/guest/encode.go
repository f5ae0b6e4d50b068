package guest

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/parlor-mud/parlor/mud/text"
)

// An Encoder writes the contract's values as JSON. Unlike encoding/json it leaves
// out zero fields, which are most of a view, and names the kind of each block.
// The zero value is ready, and is for one goroutine at a time.
type Encoder struct {
	out  []byte
	keys map[reflect.Type][]string
}

// Encode returns the JSON of a value, which is good until the next call.
func (e *Encoder) Encode(value any) []byte {
	e.out = e.out[:0]
	e.value(reflect.ValueOf(value))
	return e.out
}

func (e *Encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		e.out = quote(e.out, v.String())
	case reflect.Bool:
		e.out = strconv.AppendBool(e.out, v.Bool())
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		e.out = strconv.AppendInt(e.out, v.Int(), 10)
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		e.out = strconv.AppendUint(e.out, v.Uint(), 10)
	case reflect.Float32, reflect.Float64:
		number := v.Float()
		if math.IsNaN(number) || math.IsInf(number, 0) {
			number = math.MaxFloat32 // JSON has neither, and this is as far off any canvas
		}
		e.out = strconv.AppendFloat(e.out, number, 'g', -1, 64)
	case reflect.Struct:
		e.object(v)
	case reflect.Slice, reflect.Array:
		e.list(v)
	case reflect.Pointer:
		e.value(v.Elem())
	case reflect.Interface:
		e.block(v.Elem())
	default:
		panic("no JSON for " + v.String())
	}
}

func (e *Encoder) block(v reflect.Value) {
	e.out = append(e.out, '{')
	v = reflect.Indirect(v)
	if v.IsValid() {
		e.out = append(quote(e.out, v.Type().Name()), ':')
		e.value(v)
	}
	e.out = append(e.out, '}')
}

func (e *Encoder) object(v reflect.Value) {
	e.out = append(e.out, '{')
	for i, key := range e.keysOf(v.Type()) {
		if field := v.Field(i); !field.IsZero() {
			e.out = append(e.out, key...)
			e.value(field)
			e.out = append(e.out, ',')
		}
	}
	e.out = shut(e.out, '}')
}

func (e *Encoder) keysOf(t reflect.Type) []string {
	keys, known := e.keys[t]
	if !known {
		for i := range t.NumField() {
			keys = append(keys, `"`+t.Field(i).Name+`":`)
		}
		if e.keys == nil {
			e.keys = map[reflect.Type][]string{}
		}
		e.keys[t] = keys
	}
	return keys
}

func (e *Encoder) list(v reflect.Value) {
	switch v.Type() {
	case reflect.TypeFor[json.RawMessage]():
		e.out = append(e.out, v.Bytes()...)
		if v.Len() == 0 {
			e.out = append(e.out, "null"...)
		}
		return
	case reflect.TypeFor[text.Line]():
		e.line(v.Interface().(text.Line))
		return
	}
	e.out = append(e.out, '[')
	for i := range v.Len() {
		e.value(v.Index(i))
		e.out = append(e.out, ',')
	}
	e.out = shut(e.out, ']')
}

// line spares reflection for spans, of which a board has hundreds.
func (e *Encoder) line(line text.Line) {
	out := append(e.out, '[')
	for i := range line {
		span := &line[i]
		out = quote(append(out, `{"Text":`...), span.Text)
		if span.Role != text.Normal {
			out = strconv.AppendUint(append(out, `,"Role":`...), uint64(span.Role), 10)
		}
		if len(span.Plain)+len(span.Spoken)+len(span.Command) > 0 {
			out = extra(extra(extra(out, `,"Plain":`, span.Plain), `,"Spoken":`, span.Spoken), `,"Command":`, span.Command)
		}
		out = append(out, "},"...)
	}
	e.out = shut(out, ']')
}

func extra(out []byte, key, s string) []byte {
	if s == "" {
		return out
	}
	return quote(append(out, key...), s)
}

// shut ends a list or an object, in place of its last comma.
func shut(out []byte, bracket byte) []byte {
	if last := len(out) - 1; out[last] == ',' {
		out = out[:last]
	}
	return append(out, bracket)
}

func quote(out []byte, s string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
