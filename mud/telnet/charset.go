package telnet

import (
	"bytes"

	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
)

// The messages of RFC 2066.
const (
	charsetRequest       = 1
	charsetAccepted      = 2
	charsetRejected      = 3
	charsetTable         = 4
	charsetTableRejected = 5
)

const utf8Name = "UTF-8"

func (p *peer) askCharset() {
	if !p.charsetAsked {
		p.charsetAsked, p.charsetAwaited = true, true
		p.sendCharset(charsetRequest, []byte(";"+utf8Name))
	}
}

func (p *peer) hearCharset(payload []byte) {
	if p.charset != on && p.theirCharset != on || len(payload) == 0 {
		return
	}
	switch message, rest := payload[0], payload[1:]; message {
	case charsetAccepted:
		if p.charsetAwaited {
			p.charsetAwaited, p.utf8 = false, bytes.EqualFold(rest, []byte(utf8Name))
		}
	case charsetRejected:
		p.charsetAwaited = false
	case charsetTable:
		p.charsetAwaited = false
		if p.mayAnswer() {
			p.sendCharset(charsetTableRejected, nil)
		}
	case charsetRequest:
		if p.mayAnswer() {
			p.answerCharset(rest)
		}
	}
}

// answerCharset accepts UTF-8 from the client's own list, whose first byte is
// its separator. When two requests cross, the server's is the one that stands.
func (p *peer) answerCharset(list []byte) {
	for _, marker := range []string{"[TTABLE]", "[TTABLE ]"} { // the RFC spells it both ways
		if versioned, ok := bytes.CutPrefix(list, []byte(marker)); ok && len(versioned) > 0 {
			list = versioned[1:]
		}
	}
	if len(list) > 0 && !p.charsetAwaited {
		for name := range bytes.SplitSeq(list[1:], list[:1]) {
			if bytes.EqualFold(name, []byte(utf8Name)) {
				p.utf8 = true
				p.sendCharset(charsetAccepted, name)
				return
			}
		}
	}
	p.sendCharset(charsetRejected, nil)
}

func (p *peer) sendCharset(message byte, rest []byte) {
	p.commands = wire.AppendSub(p.commands, optCharset, []byte{message}, rest)
}
