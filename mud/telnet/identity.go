package telnet

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
)

const (
	typeIs   = 0
	typeSend = 1

	// mostTypes is the length of an MTTS cycle: client, terminal, abilities.
	mostTypes = 3
	// longestType is RFC 1091's limit on a name.
	longestType = 40
)

// The bits of "MTTS n" that matter here.
const (
	mttsANSI         = 1
	mttsUTF8         = 4
	mtts256Colors    = 8
	mttsScreenReader = 64
	mttsTrueColor    = 256
)

// An identity is what a client's terminal types have said of it.
type identity struct {
	last               string
	colors             int
	asked, heard       uint8
	complete           bool
	mudClient          bool
	utf8, screenReader bool
}

func (p *peer) askTerminalType() {
	if id := &p.identity; p.terminalType == on && !id.complete && id.asked < mostTypes {
		id.asked++
		p.commands = wire.AppendSub(p.commands, optTerminalType, []byte{typeSend})
	}
}

func (p *peer) hearTerminalType(payload []byte) {
	name, ok := bytes.CutPrefix(payload, []byte{typeIs})
	if !ok {
		return
	}
	p.identity.learn(strings.ToUpper(string(name[:min(len(name), longestType)])))
	p.askTerminalType()
	if p.identity.mudClient {
		p.offerExtras()
	}
}

func (id *identity) learn(name string) {
	if number, ok := strings.CutPrefix(name, "MTTS "); ok {
		if bits, err := strconv.ParseUint(number, 10, 32); err == nil {
			id.learnMTTS(bits)
		}
		id.complete = true
		return
	}
	if id.complete {
		return
	}
	id.heard++
	if id.heard == 2 && id.mudClient && name == "DUMB" {
		id.colors = 0
	}
	id.colors = max(id.colors, doorway.ColorsOf(name))
	id.mudClient = id.mudClient || isMUDClient(name)
	// Windows telnet says ANSI first, and is reported to hang if it is asked again.
	id.complete = name == id.last || id.heard == mostTypes || id.heard == 1 && name == "ANSI"
	id.last = name
}

func (id *identity) learnMTTS(bits uint64) {
	id.mudClient, id.utf8, id.screenReader = true, bits&mttsUTF8 != 0, bits&mttsScreenReader != 0
	switch {
	case bits&mttsTrueColor != 0:
		id.colors = doorway.TrueColor
	case bits&mtts256Colors != 0:
		id.colors = 256
	case bits&mttsANSI != 0:
		id.colors = 16
	default:
		id.colors = 0
	}
}

// isMUDClient knows the clients that may not finish with "MTTS n".
func isMUDClient(name string) bool {
	return strings.Contains(name, "MUD") ||
		hasPrefix(name, "TINTIN", "WINTIN", "TINYFUGUE", "MUSHCLIENT", "BEIP", "POTATO", "ATLANTIS", "KILDCLIENT", "BLOWTORCH")
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
