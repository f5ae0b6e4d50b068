package guest

import (
	"encoding"
	"encoding/json"
	"reflect"
)

// unexported returns the path of a field that holds something but that JSON
// leaves out for its name, or "". The host cannot tell, as it sees only the JSON.
func unexported(path string, v reflect.Value) (found string) {
	if !v.IsValid() || encodesItself(v.Type()) {
		return ""
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return unexported(path, v.Elem())
	case reflect.Struct:
		for i := 0; i < v.NumField() && found == ""; i++ {
			switch field := v.Type().Field(i); {
			case field.Tag.Get("json") == "-" || v.Field(i).IsZero():
			case field.IsExported() || field.Anonymous && reflect.Indirect(v.Field(i)).Kind() == reflect.Struct:
				found = unexported(path+"."+field.Name, v.Field(i))
			default:
				found = path + "." + field.Name
			}
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range v.Seq2() {
			found = unexported(path, item)
			if found != "" {
				break
			}
		}
	}
	return found
}

func encodesItself(t reflect.Type) bool {
	t = reflect.PointerTo(t)
	return t.Implements(reflect.TypeFor[json.Marshaler]()) || t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}
