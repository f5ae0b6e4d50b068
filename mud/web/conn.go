package web

import (
	"context"
	"io"
	"net/netip"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// longestHeading allows for what comes before a clicked command.
const longestHeading = 512

// A conn is a [mud.Conn] over a WebSocket. From the browser, a binary message is
// a whole body, and a text message is one of these:
//
//	LINE                     a line that was typed
//	click POSITION\nCOMMAND  a command that was drawn at that position
//	open WORD\n              the player has asked for a card, or followed a link
//	return WORD\n            the page is back at that address, as after a reload
type conn struct {
	door   *door
	tcp    *httpConn
	socket *websocket.Conn
	addr   netip.Addr
	player mud.Player
	token  token
	tab    string // names a browser's tab, across reloads
	site   string // the URL of the home page, ending in a slash

	session    atomic.Pointer[mud.Session] // nil until the core has let the player in
	revoked    atomic.Bool
	staleCards chan struct{}
	knowsStale atomic.Bool // the page has been told, and has not fetched them since

	asked   atomic.Int32 // the last mud.PromptKind
	owesDot atomic.Bool  // a body has been read, but not yet ended
	// reads goes up as a read begins and as it ends, so it is odd during one.
	reads atomic.Uint64

	// These are the running command's, and belong to the goroutine that reads.
	position string
	clicked  bool
}

// ReadLine gives a body as a single line, line ends and all, and then the lone
// "." that ends it. So no line within it can end it early and let the rest run.
func (c *conn) ReadLine() (line string, err error) {
	c.tcp.uncount() // the core reads only from connections that it has counted
	if c.owesDot.Swap(false) {
		return ".", nil
	}
	if !c.revoked.Load() {
		line, err = c.next()
	}
	if c.revoked.Load() {
		c.dismiss()
		return "", errLoggedOut
	}
	return line, err
}

func (c *conn) next() (string, error) {
	c.session.Load().Send(heard(c.reads.Add(1) / 2))
	defer c.reads.Add(1)
	kind, reader, err := c.socket.Reader(context.Background())
	if err != nil {
		return "", err
	}
	asked := mud.PromptKind(c.asked.Load())
	if kind == websocket.MessageBinary && asked == mud.PromptBody {
		body, err := read(reader, c.door.longestBody)
		word, rest := text.Cut(body)
		endsItself := rest == "" && (word == "." || strings.EqualFold(word, "cancel"))
		c.owesDot.Store(!endsItself)
		return body, err
	}
	line, err := read(reader, c.door.longestLine+longestHeading)
	if err != nil {
		return "", err
	}
	if asked != mud.PromptBody && asked != mud.PromptSecret {
		line = c.command(line)
	}
	if len(line) > c.door.longestLine {
		return "", mud.ErrLineTooLong
	}
	return strings.NewReplacer("\r", " ", "\n", " ").Replace(line), nil
}

// command returns the line that a message stands for, and notes whether it was clicked.
func (c *conn) command(sent string) string {
	heading, line, headed := strings.Cut(sent, "\n")
	kind, argument, _ := strings.Cut(heading, " ")
	c.position, c.clicked = "", headed && (kind == "click" || kind == "open" || kind == "return")
	switch {
	case !c.clicked:
		return sent
	case kind != "click":
		return c.door.opening(argument, kind == "return", c.player.Thing)
	}
	c.position = argument
	return line
}

// read takes a whole message, but keeps no more than limit bytes of it.
func read(message io.Reader, limit int) (string, error) {
	kept, err := io.ReadAll(io.LimitReader(message, int64(limit)+1))
	if err != nil || len(kept) <= limit {
		return string(kept), err
	}
	if _, err := io.Copy(io.Discard, message); err != nil {
		return "", err
	}
	return "", mud.ErrLineTooLong
}

func (c *conn) Clicked() (position string, clicked bool) { return c.position, c.clicked }

func (c *conn) Terminal() mud.Terminal { return browser() }

func (c *conn) Addr() netip.Addr { return c.addr }

func (c *conn) Draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	m := docMessage(doc, terminal)
	m.Invitation = invitationIn(m.Data[inviteData], c.site)
	return m.appendTo(out)
}

func (c *conn) Write(drawn []byte, prompt mud.Prompt) error {
	if prompt.Kind != mud.PromptNone && !c.owesDot.Load() {
		c.asked.Store(int32(prompt.Kind))
		drawn = promptMessage(prompt).appendTo(drawn)
	}
	if len(drawn) == 0 {
		return nil
	}
	return c.socket.Write(context.Background(), websocket.MessageText, drawn)
}
