package gametest

import (
	"fmt"
	"reflect"

	"github.com/parlor-mud/parlor/minigames/game"
)

// snapshot copies a view deeply, because a match may go on to reuse its slices.
func snapshot(v game.View) game.View {
	detach(reflect.ValueOf(&v).Elem())
	return v
}

func detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case reflect.Interface:
		if !v.IsNil() {
			inner := reflect.New(v.Elem().Type()).Elem()
			inner.Set(v.Elem())
			detach(inner)
			v.Set(inner)
		}
	}
}

// lost returns the path of the first part of a value that differs in its copy,
// or "". Unlike reflect.DeepEqual, it takes nil and empty to be the same.
func lost(path string, v, copied reflect.Value) string {
	if !v.IsValid() || !copied.IsValid() || v.Type() != copied.Type() {
		if v.IsValid() || copied.IsValid() {
			return path
		}
		return ""
	}
	var found string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return lost(path, v.Elem(), copied.Elem())
	case reflect.Struct:
		for i := 0; i < v.NumField() && found == ""; i++ {
			found = lost(path+"."+v.Type().Field(i).Name, v.Field(i), copied.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if v.Len() != copied.Len() {
			return path
		}
		for i := 0; i < v.Len() && found == ""; i++ {
			found = lost(fmt.Sprintf("%s[%d]", path, i), v.Index(i), copied.Index(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); found == "" && entry.Next(); {
			found = lost(fmt.Sprintf("%s[%v]", path, entry.Key()), entry.Value(), copied.MapIndex(entry.Key()))
		}
	case reflect.Func:
		if !v.IsNil() {
			return path
		}
	default:
		if !v.Equal(copied) {
			return path
		}
	}
	return found
}
