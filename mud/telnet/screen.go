package telnet

import (
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
)

// A screen knows where the client's cursor may be, so that every message starts
// on a line of its own and a plain reply has no blank line before it.
type screen struct {
	waiting mud.Prompt // the prompt that is showing, until its line comes
	midLine bool       // the cursor may be after a prompt or some typing
	marked  bool       // the prompt has had its mark
}

// entered notes that a line has come. The client's echo of Enter has returned
// the cursor, unless it was hidden or came before the prompt did.
func (s *screen) entered(typedAhead bool) {
	if s.waiting.Kind == mud.PromptNone {
		return
	}
	s.midLine = s.waiting.Kind == mud.PromptSecret || typedAhead && s.waiting.Text != ""
	s.waiting = mud.Prompt{}
}

// show appends all of one write: negotiation, the text, and the prompt if it is
// new or the text has pushed it away.
func (s *screen) show(out, drawn []byte, prompt mud.Prompt, p *peer) []byte {
	fresh := prompt != s.waiting
	p.prepareFor(prompt.Kind, fresh)
	out, p.commands = append(out, p.commands...), nil

	hasText := wire.HasText(drawn) || len(p.notices) > 0
	if s.midLine && (hasText || fresh && prompt.Text != "") {
		out, s.midLine = append(out, "\r\n"...), false
	}
	out, p.notices = append(append(out, drawn...), p.notices...), nil
	if hasText || fresh {
		out, s.marked = append(out, prompt.Text...), false
	}
	// The first prompt goes out before the client can ask for marks, and gets one late.
	if mark := p.promptMark(!hasText && !fresh); mark != 0 && prompt.Text != "" && !s.marked {
		out, s.marked = append(out, wire.IAC, mark), true
	}
	s.waiting, s.midLine = prompt, s.midLine || prompt.Kind != mud.PromptNone
	return out
}
