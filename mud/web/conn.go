package web

import (
	"context"
	"net/netip"
	"strings"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A conn is a [mud.Conn] over a WebSocket. Each [request] gets any number of messages
// that name it, of which the last has the kind "done".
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
	staleCards chan struct{}
	staleWaits chan struct{}
	knowsStale atomic.Bool // the page has been told, and has not fetched them since

	// answering is the ID of the request that is being served, or 0 between two.
	answering atomic.Uint64
	// reads goes up as a read begins and as it ends, so it is odd during one.
	reads atomic.Uint64
	// request belongs to the goroutine that reads.
	request request
}

// ReadLine ends the answer to one request, and waits for the next.
func (c *conn) ReadLine() (line string, err error) {
	c.tcp.uncount() // the core reads only from connections that it has counted
	c.session.Load().Send(text.Envelope{Kind: done})
	c.answering.Store(0)
	c.request, err = c.next()
	c.answering.Store(c.request.ID)
	if err != nil {
		return "", err
	}
	return c.command(c.request), nil
}

func (c *conn) next() (request, error) {
	c.reads.Add(1)
	defer c.reads.Add(1)
	_, message, err := c.socket.Reader(context.Background())
	if err != nil {
		return request{}, err
	}
	return readRequest(message, c.door.longestLine, c.door.longestBody)
}

// command returns the line that a request stands for. One that the door has served itself
// gives an empty line, which the core paces like any other.
func (c *conn) command(q request) string {
	s := c.session.Load()
	switch q.Kind {
	case typed, clicked:
		return q.text
	case opened, returned:
		return c.door.opening(q.text, q.Kind == returned, c.player.Thing)
	case seen:
		s.Report(mud.Raise(c.door.host, mud.Seen{Session: s, Notices: strings.Fields(q.text)}, nil))
	case switching:
		var all []mud.Switch
		s.Report(mud.Raise(c.door.host, mud.Switching{Session: s, Add: func(one mud.Switch) { all = append(all, one) }}, nil))
		s.Send(dataOf(switchesData, all))
	}
	return ""
}

func (c *conn) Clicked() (position string, clicked bool) {
	return c.request.Position, c.request.Kind != typed
}

func (c *conn) Meant() bool { return c.request.Kind == typed || c.request.Sure }

func (c *conn) InRoom() bool { return c.request.InRoom }

func (c *conn) Body() (string, error) {
	if !c.request.hasBody {
		return "", text.Refusal{dataOf(formData, "program")}
	}
	return c.request.body, nil
}

func (c *conn) Terminal() mud.Terminal { return browser() }

func (c *conn) Addr() netip.Addr { return c.addr }

// Draw names a request only in what is for this player alone. All else has been given a
// kind, as by [mud.Broadcast], and may go to others as it is.
func (c *conn) Draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	m := docMessage(doc, terminal)
	if m.Kind == reply || m.Kind == text.Refused || m.Kind == done {
		m.Re = c.answering.Load()
		m.Invitation = invitationIn(m.Data[inviteData], c.site)
	}
	return m.appendTo(out)
}

// Write shows no prompt: a page asks for a password or a body in a form of its own.
func (c *conn) Write(drawn []byte, _ mud.Prompt) error {
	if len(drawn) == 0 {
		return nil
	}
	return c.socket.Write(context.Background(), websocket.MessageText, drawn)
}
