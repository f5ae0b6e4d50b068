package remote

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// confine empties a link that would run anything but the game's own command. Its text stays.
func confine(command *string, id string) {
	if rest, own := strings.CutPrefix(*command, id); !own || rest != "" && rest[0] != ' ' {
		*command = ""
	}
}

// withoutStrays drops each control that has no command, since the first word that
// it added would then be one.
func withoutStrays(doc text.Doc) text.Doc {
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
