package mud

import (
	"errors"
	"net/netip"

	"github.com/parlor-mud/parlor/mud/text"
)

// A Conn is a front door's connection to one person: lines in, Docs out. The
// core adds login, pacing, timeouts and the bounded output queue.
//
// One goroutine reads. One at a time writes, also during a read. The other
// methods may be called from any goroutine at any time.
type Conn interface {
	// ReadLine waits for a line and returns it without its ending. A line over
	// the setting "limits.line" is read to its end and dropped, and gives
	// [ErrLineTooLong]. Any other error ends the session. At a [PromptBody], a
	// door may return the whole body at once, with "\n" inside it, and then ".".
	ReadLine() (string, error)
	// Terminal says what the client has reported so far. It must be quick.
	Terminal() Terminal
	// Draw appends doc to out in the form that Write takes, for a terminal that
	// has the player's own settings applied. The result may be sent to any Conn
	// of the same type with an equal Terminal, so it must depend on nothing else.
	// (A page's door may also go by the request that it is answering, unless the doc has an envelope.)
	Draw(out []byte, doc text.Doc, terminal Terminal) []byte
	// Write sends the results of any number of Draws, joined, and then shows the
	// prompt. It may block. It may append to drawn, but must not keep it.
	Write(drawn []byte, prompt Prompt) error
	// Addr is where the person connects from, for limits and bans.
	Addr() netip.Addr
	// Close makes a blocked ReadLine or Write return. It is called once.
	Close() error
}

// A FileReader is a Conn on the server's own machine, whose user may give a
// file as a body; see [Session.Body]. No network door should implement it.
type FileReader interface {
	// ReadFile returns a file's text, of at most limit bytes, or a [text.Refusal].
	ReadFile(name string, limit int) (string, error)
}

// A Clicker is a Conn whose user can click on a command as well as type it.
type Clicker interface {
	// Clicked reports whether the running command was clicked and, if so, the
	// [text.Stage.Position] that was current when what they clicked was drawn.
	// Only the goroutine that reads calls it.
	Clicked() (position string, clicked bool)
}

// A Requester is a Conn whose commands come whole, as a page's do, so that the server never
// waits for the rest of one. Only the goroutine that reads calls its methods.
type Requester interface {
	// Body returns the long last argument that came with the running command. If none
	// did, its error ends the command, and has the client ask for one.
	Body() (string, error)
	// Meant reports whether the running command was typed, or has been confirmed.
	Meant() bool
	// InRoom reports whether it was typed with no table in view, so that talk is for the room.
	InRoom() bool
}

// ErrLineTooLong is returned by [Conn.ReadLine] in place of an oversized line.
var ErrLineTooLong = errors.New("line too long")

// A Prompt says what the server is waiting for. After a message that
// interrupts it, the same Prompt is written again.
type Prompt struct {
	Kind PromptKind
	Text string // printable ASCII, or empty to show nothing
}

// A PromptKind is the sort of input that is wanted.
type PromptKind int

// The kinds of prompt.
const (
	PromptNone    PromptKind = iota // busy or closing; input stays hidden if it was
	PromptCommand                   // a command
	PromptName                      // a name, at login
	PromptSecret                    // a password, which must not be echoed
	PromptBody                      // one of several lines, up to a lone "."
)
