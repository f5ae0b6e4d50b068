package remote

import (
	"reflect"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// confine takes from a reply every link that would run anything but the game's own
// command. The text of such a link stays.
func confine(r *rules.Reply, id string) {
	relink(reflect.ValueOf(r), func(command string) string {
		if command == id || strings.HasPrefix(command, id+" ") {
			return command
		}
		return ""
	})
}

// relink finds links by their type and not by where they are, so that it cannot miss
// a field that the contract gains.
func relink(v reflect.Value, change func(command string) string) {
	switch {
	case v.IsZero():
	case v.Type() == reflect.TypeFor[text.Doc]():
		v.Set(reflect.ValueOf(withoutStrays(links.Rewrite(v.Interface().(text.Doc), change))))
	case v.Type() == reflect.TypeFor[text.Line]():
		v.Set(reflect.ValueOf(links.Line(v.Interface().(text.Line), change)))
	case v.Kind() == reflect.Pointer:
		relink(v.Elem(), change)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			relink(v.Field(i), change)
		}
		if command := v.FieldByName("Command"); command.IsValid() { // a span or a shape by itself
			command.SetString(change(command.String()))
		}
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			relink(v.Index(i), change)
		}
	}
}

// withoutStrays drops each control that has no command, since the first word that
// it added would then be one.
func withoutStrays(doc text.Doc) text.Doc {
	for i, block := range doc {
		switch b := block.(type) {
		case text.Clip:
			doc[i] = text.Clip(withoutStrays(text.Doc(b)))
		case text.Edit:
			b.Shown = withoutStrays(b.Shown)
			doc[i] = b
		}
	}
	return slices.DeleteFunc(doc, func(block text.Block) bool {
		switch b := block.(type) {
		case text.Slider:
			return b.Command == ""
		case text.Keypad:
			return b.Command == ""
		case text.Form:
			return b.Command == ""
		case text.Editor:
			return !slices.ContainsFunc(b.Actions, func(action text.Span) bool { return action.Command != "" })
		}
		return false
	})
}
