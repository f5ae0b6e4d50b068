package telnet

import (
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
	"github.com/parlor-mud/parlor/mud/text"
)

// echo is the state of hiding passwords: the server offers to do the echoing,
// and then does none. One offer is held through a whole exchange of passwords,
// because some clients stop masking when it is switched often.
type echo struct {
	state      agreement
	wanted     bool // an exchange of passwords is under way
	asked      bool // its offer has been made
	warned     bool
	unanswered uint8 // offers withdrawn before their answer came
}

// prepareFor hides or reveals typing for a prompt, which is fresh unless it is
// showing already, and warns a player whose password is about to be seen.
func (p *peer) prepareFor(kind mud.PromptKind, fresh bool) {
	e := &p.echo
	switch {
	case kind == mud.PromptNone:
	case kind != mud.PromptSecret:
		p.reveal()
	case p.speaksTelnet && !e.asked:
		e.wanted, e.asked = true, true
		p.offer(&e.state, wire.WILL, optEcho)
	default:
		e.wanted = true
		// An offer that is still open at a later prompt has been ignored.
		if !e.warned && (e.state == off || e.state == offered && fresh) {
			e.warned = true
			p.tell(text.Linef(doorway.VisibleNotice))
		}
	}
}

// reveal ends the hiding at once, since TinTin++ never answers a WONT ECHO.
func (p *peer) reveal() {
	e := &p.echo
	if e.state == offered {
		e.unanswered++
	}
	if e.state != off {
		p.send(wire.WONT, optEcho)
	}
	e.state, e.wanted, e.asked = off, false, false
}

func (p *peer) hearEcho(yes bool) {
	e := &p.echo
	switch {
	case e.unanswered > 0 && !e.wanted:
		e.unanswered--
	case yes && !e.wanted:
		p.answer(wire.WONT, optEcho)
	default:
		e.asked = e.wanted
		p.settle(&e.state, yes, wire.WILL, wire.WONT, optEcho)
	}
}
