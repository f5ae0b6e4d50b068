package telnet

import (
	"bytes"

	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
	"github.com/parlor-mud/parlor/mud/text"
)

// appendGMCP appends a message for each [text.Data] in doc.
func appendGMCP(out []byte, doc text.Doc) []byte {
	for _, block := range doc {
		switch data, ok := block.(text.Data); {
		case !ok:
		case len(data.JSON) == 0:
			out = wire.AppendSub(out, optGMCP, []byte(data.Name))
		default:
			out = wire.AppendSub(out, optGMCP, []byte(data.Name), []byte(" "), data.JSON)
		}
	}
	return out
}

// hearGMCP answers a ping, with no more bytes than it took. Nothing else that a
// client may send needs an answer.
func (p *peer) hearGMCP(payload []byte) {
	ping := []byte("Core.Ping")
	if name, _, _ := bytes.Cut(payload, []byte(" ")); p.gmcp == on && bytes.EqualFold(name, ping) {
		p.commands = wire.AppendSub(p.commands, optGMCP, ping)
	}
}
