package remote

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/mud/text"
)

// confine takes from a reply every link that would run anything but the game's own
// command. The text of such a link stays.
func (r *reply) confine(id string) {
	own := func(command string) string {
		if command == id || strings.HasPrefix(command, id+" ") {
			return command
		}
		return ""
	}
	v := &r.View
	docs := []*text.Doc{&r.Refusal, &r.Info.Rules, &r.Doc, &r.Hint.Text, &r.Share, &r.Reveal, &v.Report, &v.Board, &v.Share, &v.Reveal}
	for i := range r.Frames {
		docs = append(docs, &r.Frames[i])
	}
	for _, doc := range docs {
		if len(*doc) > 0 {
			*doc = withoutStrays(links.Rewrite(*doc, own))
		}
	}
	for _, line := range []*text.Line{&v.Goal, &v.Status, &v.Next} {
		*line = links.Line(*line, own)
	}
}

// withoutStrays drops each control that has no command, since the first word that
// it added would then be one.
func withoutStrays(doc text.Doc) text.Doc {
	for i, block := range doc {
		if clip, ok := block.(text.Clip); ok {
			doc[i] = text.Clip(withoutStrays(text.Doc(clip)))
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
		}
		return false
	})
}
