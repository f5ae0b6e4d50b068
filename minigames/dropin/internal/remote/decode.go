package remote

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A block is one of a Doc's, as JSON has it. It has no place for those that no game may send.
type block struct {
	Line    *text.Line
	Table   *text.Table
	Picture *text.Picture
	Drawing *text.Drawing
	Slider  *text.Slider
	Keypad  *text.Keypad
	Form    *text.Form
	Editor  *text.Editor
	Edit    *text.Edit
	Clip    text.Doc
}

// decodeDoc serves wherever a reply has a Doc, since JSON cannot fill an interface.
func decodeDoc(from *jsontext.Decoder, doc *text.Doc) error {
	var blocks []block
	if err := json.UnmarshalDecode(from, &blocks); err != nil || blocks == nil {
		return err
	}
	*doc = make(text.Doc, 0, len(blocks))
	for _, b := range blocks {
		switch {
		case b.Line != nil:
			*doc = append(*doc, *b.Line)
		case b.Table != nil:
			*doc = append(*doc, *b.Table)
		case b.Picture != nil:
			*doc = append(*doc, *b.Picture)
		case b.Drawing != nil:
			*doc = append(*doc, *b.Drawing)
		case b.Slider != nil:
			*doc = append(*doc, *b.Slider)
		case b.Keypad != nil:
			*doc = append(*doc, *b.Keypad)
		case b.Form != nil:
			*doc = append(*doc, *b.Form)
		case b.Editor != nil:
			*doc = append(*doc, *b.Editor)
		case b.Edit != nil:
			*doc = append(*doc, *b.Edit)
		case b.Clip != nil:
			*doc = append(*doc, text.Clip(b.Clip))
		}
	}
	return nil
}

// lenient is as encoding/json is, which is what guests were written against.
var lenient = json.JoinOptions(
	json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true), jsonv1.FormatDurationAsNano(true),
	jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
)

// decode returns a reply that is safe to use, a [text.Refusal] or a [*sandbox.Fault].
func (g *Guest) decode(said []byte, op rules.Op) (rules.Reply, error) {
	var r rules.Reply
	if string(said) == sandbox.Done && changes(op) {
		return r, nil // as for each step of a replay
	}
	err := json.Unmarshal(said, &r, g.lines.options())
	switch {
	case err != nil:
	case r.Error != "":
		return rules.Reply{}, &sandbox.Fault{What: "went wrong", Detail: fmt.Sprintf("%.2000s", r.Error)}
	case r.Refusal != nil:
	case bytes.TrimSpace(said)[0] != '{':
		err = errors.New("it is no object")
	case op == rules.OpInfo && r.Info == nil, op == rules.OpView && r.View == nil, op == rules.OpDeal && r.Puzzle == nil:
		err = errors.New("what was asked for is missing")
	}
	info := &g.info
	if op == rules.OpInfo && r.Info != nil {
		info = r.Info
	}
	if err == nil {
		err = vet(&r, info, !g.examined)
	}
	if err != nil {
		detail := fmt.Sprintf("to %s, %.60q: %.300v", op, said, err)
		return rules.Reply{}, &sandbox.Fault{What: "gave a reply that makes no sense", Detail: detail}
	}
	if r.Refusal != nil {
		return rules.Reply{}, text.Refusal(r.Refusal)
	}
	return r, nil
}
