package conform

import (
	"fmt"
	"reflect"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// snapshot copies a view deeply, because a match may go on to reuse its slices.
func snapshot(v rules.View) rules.View {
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

// difference describes the first field in which two sets of views differ.
func difference(want, got []rules.View) string {
	for seat := range want {
		w, g := reflect.ValueOf(want[seat].View), reflect.ValueOf(got[seat].View)
		for i := range w.NumField() {
			was, is := w.Field(i).Interface(), g.Field(i).Interface()
			if reflect.DeepEqual(was, is) {
				continue
			}
			if party, ok := was.(game.Party); ok {
				was, is = describe(party), describe(got[seat].Party)
			}
			if fmt.Sprint(was) == fmt.Sprint(is) {
				was, is = fmt.Sprintf("%#v", was), fmt.Sprintf("%#v", is)
			}
			return fmt.Sprintf("View.%s was\n%v\n  and is now\n%v", w.Type().Field(i).Name, was, is)
		}
	}
	return ""
}

func describe(p game.Party) string {
	return fmt.Sprintf("{Due:%v Out:%v Phase:%d Limit:%v Facts:%s}", p.Due, p.Out, p.Phase, p.Limit, p.Facts)
}
