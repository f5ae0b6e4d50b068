package remote

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// A reply is what a guest said, in the contract's own types.
type reply struct {
	Refusal       text.Doc
	Info          game.Info
	Slots         int
	Puzzle        json.RawMessage
	Lost          string
	View          game.View
	Doc           text.Doc
	Hint          game.Hint
	Frames        []text.Doc
	Solutions     [][]game.Move
	Par           int
	Share, Reveal text.Doc
	Move          game.Move

	said  []byte
	ahead []byte // the reply to a view that was asked for along with a move
}

// A wireReply is a reply as JSON has it. Each Doc is shadowed, since JSON cannot
// fill an interface; every other field of the contract comes through by itself.
type wireReply struct {
	reply
	Error                       *string
	Refusal, Doc, Share, Reveal wireDoc
	Frames                      []wireDoc
	Info                        *struct {
		game.Info
		Rules wireDoc
	}
	View *struct {
		game.View
		Report, Board, Share, Reveal wireDoc
	}
	Hint struct {
		game.Hint
		Text wireDoc
	}
}

// A wireDoc has no place for the blocks that no game may send.
type wireDoc []struct {
	Line    *text.Line
	Table   *text.Table
	Picture *text.Picture
	Drawing *text.Drawing
	Slider  *text.Slider
	Keypad  *text.Keypad
	Form    *text.Form
	Clip    wireDoc
}

func (w wireDoc) doc() text.Doc {
	if w == nil {
		return nil
	}
	doc := make(text.Doc, 0, len(w))
	for _, b := range w {
		switch {
		case b.Line != nil:
			doc = append(doc, *b.Line)
		case b.Table != nil:
			doc = append(doc, *b.Table)
		case b.Picture != nil:
			doc = append(doc, *b.Picture)
		case b.Drawing != nil:
			doc = append(doc, *b.Drawing)
		case b.Slider != nil:
			doc = append(doc, *b.Slider)
		case b.Keypad != nil:
			doc = append(doc, *b.Keypad)
		case b.Form != nil:
			doc = append(doc, *b.Form)
		case b.Clip != nil:
			doc = append(doc, text.Clip(b.Clip.doc()))
		}
	}
	return doc
}

func (w *wireReply) unwrap() reply {
	r := w.reply
	r.Refusal, r.Doc, r.Share, r.Reveal = w.Refusal.doc(), w.Doc.doc(), w.Share.doc(), w.Reveal.doc()
	r.Hint = w.Hint.Hint
	r.Hint.Text = w.Hint.Text.doc()
	for _, frame := range w.Frames {
		r.Frames = append(r.Frames, frame.doc())
	}
	if w.Info != nil {
		r.Info = w.Info.Info
		r.Info.Rules = w.Info.Rules.doc()
	}
	if v := w.View; v != nil {
		r.View = v.View
		r.View.Report, r.View.Board, r.View.Share, r.View.Reveal = v.Report.doc(), v.Board.doc(), v.Share.doc(), v.Reveal.doc()
	}
	return r
}

// A reported is a fault that the guest told of in a proper reply.
type reported struct{ *sandbox.Fault }

func (r reported) Unwrap() error { return r.Fault }

// decode returns a reply that is safe to use, a [text.Refusal] or a [*sandbox.Fault].
func (g *Guest) decode(said []byte, op guest.Op) (reply, error) {
	if string(said) == "{}" && (op == guest.Play || op == guest.Start) {
		return reply{}, nil // as for each step of a replay
	}
	var w wireReply
	err := json.Unmarshal(said, &w)
	switch {
	case err != nil:
	case w.Error != nil:
		return reply{}, reported{&sandbox.Fault{What: "went wrong", Detail: fmt.Sprintf("%.2000s", *w.Error)}}
	case w.Refusal != nil:
	case bytes.TrimSpace(said)[0] != '{':
		err = errors.New("it is no object")
	case op == guest.Info && w.Info == nil, op == guest.View && w.View == nil, op == guest.Deal && w.Puzzle == nil:
		err = errors.New("what was asked for is missing")
	}
	r, info := w.unwrap(), &g.info
	if op == guest.Info {
		info = &r.Info
	}
	if err == nil {
		err = r.vet(info, !g.examined)
	}
	if err != nil {
		return reply{}, &sandbox.Fault{What: "gave a reply that makes no sense", Detail: fmt.Sprintf("to %s, %.60q: %.300v", op, said, err)}
	}
	if !g.examined {
		r.confine(info.ID)
	}
	if r.Refusal != nil {
		return reply{}, text.Refusal(r.Refusal)
	}
	r.said = said
	return r, nil
}
