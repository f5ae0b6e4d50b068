package telnet

import (
	"encoding/binary"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
	"github.com/parlor-mud/parlor/mud/text"
)

// The options that the door knows.
const (
	optEcho         = 1   // RFC 857
	optNoGoAhead    = 3   // RFC 858, "SGA"
	optTimingMark   = 6   // RFC 860
	optFormFeed     = 13  // RFC 655
	optTerminalType = 24  // RFC 1091, and MTTS
	optEndOfRecord  = 25  // RFC 885
	optWindowSize   = 31  // RFC 1073
	optCharset      = 42  // RFC 2066
	optMSSP         = 70  // Mud Server Status Protocol
	optGMCP         = 201 // Generic Mud Communication Protocol
)

// mostAnswers is enough to refuse every option both ways. A client that needs
// more is in a loop, which silence ends.
const mostAnswers = 600

// An agreement is the state of one option.
type agreement uint8

const (
	off agreement = iota
	offered
	on
)

// A peer is the negotiation with one client. It does no I/O: what it has to say
// waits in commands and notices for the next write.
type peer struct {
	door     *door
	commands []byte
	notices  []byte // lines for the player to read

	terminalType, windowSize, theirCharset, theirNoGoAhead agreement // the client performs these
	endOfRecord, noGoAhead, charset, mssp, gmcp            agreement // the server performs these

	echo     echo
	identity identity
	width    uint16
	answers  uint16

	speaksTelnet, utf8                     bool
	charsetAsked, charsetAwaited           bool
	extrasOffered, statusSent, longSubTold bool
}

// newPeer makes the opening offers. A raw terminal shows the number of MSSP as
// "F". That of the last option is a carriage return, so the greeting covers it.
func newPeer(d *door) peer {
	p := peer{door: d}
	p.offer(&p.terminalType, wire.DO, optTerminalType)
	p.offer(&p.windowSize, wire.DO, optWindowSize)
	p.offer(&p.endOfRecord, wire.WILL, optEndOfRecord)
	p.offer(&p.mssp, wire.WILL, optMSSP)
	p.send(wire.DO, optFormFeed)
	return p
}

func (p *peer) terminal() mud.Terminal {
	return mud.Terminal{
		Colors: p.identity.colors, Width: int(p.width), Unicode: p.utf8 || p.identity.utf8,
		ScreenReader: p.identity.screenReader, Data: p.gmcp == on,
	}
}

func (p *peer) hear(event wire.Event) {
	p.speaksTelnet = true
	switch {
	case event.Kind == wire.Sub:
		p.hearSub(event.Option, event.Data)
	case event.Kind == wire.AreYouThere:
		if len(p.notices) == 0 { // one sign of life will do for a burst
			p.tell(text.Linef("[Yes]"))
		}
	case event.Kind == wire.LongSub:
		if !p.longSubTold {
			p.longSubTold = true
			p.tell(text.Linef("Your client's telnet message is too long: the limit is %d bytes. It was ignored.", p.door.subLimit))
		}
	case event.Verb == wire.WILL || event.Verb == wire.WONT:
		p.hearWill(event.Option, event.Verb == wire.WILL)
	default:
		p.hearDo(event.Option, event.Verb == wire.DO)
	}
}

// hearWill takes a WILL or a WONT.
func (p *peer) hearWill(option byte, yes bool) {
	settle := func(state *agreement) bool { return p.settle(state, yes, wire.DO, wire.DONT, option) }
	switch {
	case option == optTerminalType:
		if settle(&p.terminalType) {
			p.askTerminalType()
		}
	case option == optWindowSize:
		settle(&p.windowSize)
	case option == optCharset:
		settle(&p.theirCharset)
	case option == optNoGoAhead:
		settle(&p.theirNoGoAhead)
	case yes:
		p.answer(wire.DONT, option)
	}
}

// hearDo takes a DO or a DONT.
func (p *peer) hearDo(option byte, yes bool) {
	settle := func(state *agreement) bool { return p.settle(state, yes, wire.WILL, wire.WONT, option) }
	switch {
	case option == optEcho:
		p.hearEcho(yes)
	case option == optEndOfRecord:
		settle(&p.endOfRecord)
	case option == optNoGoAhead && p.identity.mudClient:
		// Others are refused: telnet and PuTTY would stop editing lines, and send each key.
		settle(&p.noGoAhead)
	case option == optGMCP:
		settle(&p.gmcp)
	case option == optCharset:
		if settle(&p.charset) {
			p.askCharset()
		}
		p.charsetAwaited = p.charsetAwaited && yes
	case option == optMSSP:
		if settle(&p.mssp) && !p.statusSent {
			p.statusSent = true
			p.commands = wire.AppendSub(p.commands, optMSSP, p.door.status())
		}
	case option == optTimingMark && yes:
		// After Ctrl-C, telnet shows nothing until it is answered, so this is never rationed.
		p.send(wire.WONT, option)
	case yes:
		p.answer(wire.WONT, option)
	}
}

func (p *peer) hearSub(option byte, payload []byte) {
	switch option {
	case optWindowSize:
		if len(payload) == 4 {
			p.width = binary.BigEndian.Uint16(payload)
		}
	case optTerminalType:
		p.hearTerminalType(payload)
	case optCharset:
		p.hearCharset(payload)
	case optGMCP:
		p.hearGMCP(payload)
	}
}

// settle takes the client's word on an option that the door supports, and
// reports whether that switched it on. Only a change that the client began is
// answered, which is what keeps negotiation from looping.
func (p *peer) settle(state *agreement, yes bool, agree, refuse, option byte) bool {
	was := *state
	if !yes {
		*state = off
		if was == on {
			p.answer(refuse, option)
		}
		return false
	}
	*state = on
	if was == off {
		p.answer(agree, option)
	}
	return was != on
}

// promptMark returns the command that follows a prompt, or 0 for none. A prompt
// is late if it was sent before now.
func (p *peer) promptMark(late bool) byte {
	switch {
	case p.endOfRecord == on:
		return wire.EOR
	case p.noGoAhead == on:
		return 0
	case p.endOfRecord == off:
		return wire.GA
	case !late && (p.terminalType != offered || p.windowSize != offered): // it answers offers, but not that one
		return wire.GA
	}
	return 0 // a raw terminal would show it
}

// offerExtras is for MUD clients alone, since no other has a use for them.
func (p *peer) offerExtras() {
	if !p.extrasOffered {
		p.extrasOffered = true
		p.offer(&p.charset, wire.WILL, optCharset)
		p.offer(&p.gmcp, wire.WILL, optGMCP)
	}
}

func (p *peer) offer(state *agreement, verb, option byte) {
	if *state == off {
		*state = offered
		p.send(verb, option)
	}
}

func (p *peer) answer(verb, option byte) {
	if p.mayAnswer() {
		p.send(verb, option)
	}
}

func (p *peer) mayAnswer() bool {
	if p.answers == mostAnswers {
		return false
	}
	p.answers++
	return true
}

func (p *peer) send(verb, option byte) { p.commands = append(p.commands, wire.IAC, verb, option) }

func (p *peer) tell(line text.Line) { p.notices = p.terminal().Draw(p.notices, text.Doc{line}) }
