package telnet

import (
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
	"github.com/parlor-mud/parlor/mud/text"
)

// A conn is one client's [mud.Conn]. It has no goroutine of its own: the
// client's negotiation is answered from inside ReadLine.
type conn struct {
	stream   net.Conn
	addr     netip.Addr
	terminal atomic.Pointer[mud.Terminal]

	// These belong to the goroutine that reads.
	input   input
	decoder wire.Decoder
	owing   bool // there may be answers to send

	mu       sync.Mutex // held while writing, and guards the rest
	peer     peer
	screen   screen
	writeErr error
	closed   bool
}

func newConn(d *door, stream net.Conn) *conn {
	c := &conn{stream: stream, decoder: wire.NewDecoder(d.lineLimit, d.subLimit), peer: newPeer(d)}
	if tcp, ok := stream.RemoteAddr().(*net.TCPAddr); ok {
		c.addr = tcp.AddrPort().Addr()
	}
	c.terminal.Store(&mud.Terminal{})
	return c
}

func (c *conn) Addr() netip.Addr { return c.addr }

func (c *conn) Terminal() mud.Terminal { return *c.terminal.Load() }

func (c *conn) Draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	if terminal.Data {
		out = appendGMCP(out, doc)
	}
	return terminal.Draw(out, doc)
}

func (c *conn) ReadLine() (string, error) {
	typedAhead := true // the prompt has been written, so whatever is here came before it
	for {
		var event wire.Event
		event, c.input.unread = c.decoder.Next(c.input.unread)
		switch event.Kind {
		case wire.Line:
			return string(event.Data), c.endLine(typedAhead, nil)
		case wire.LongLine:
			return "", c.endLine(typedAhead, mud.ErrLineTooLong)
		case wire.End:
			return "", io.EOF
		case wire.None:
			typedAhead = typedAhead && (c.input.more || c.decoder.MidLine())
			if err := c.answer(); err != nil {
				return "", err
			}
			if err := c.input.fill(c.stream); err != nil {
				return "", err
			}
		default:
			c.negotiate(event)
		}
	}
}

// endLine notes that a line has come, and returns result unless the connection has failed.
func (c *conn) endLine(typedAhead bool, result error) error {
	if err := c.answer(); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.screen.entered(typedAhead)
	return result
}

func (c *conn) negotiate(event wire.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.peer.hear(event)
	if now := c.peer.terminal(); now != c.Terminal() {
		c.terminal.Store(new(now))
	}
	c.owing = true
}

// answer sends, in one write, what the negotiation read so far calls for.
func (c *conn) answer() error {
	if !c.owing {
		return nil
	}
	c.owing = false
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.write(nil, c.screen.waiting)
}

func (c *conn) Write(drawn []byte, prompt mud.Prompt) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.write(drawn, prompt)
}

// largestPooled keeps one long reply from pinning its buffer.
const largestPooled = 64 << 10

var writeBuffers = sync.Pool{New: func() any { return new(make([]byte, 0, 1024)) }}

// write needs the lock.
func (c *conn) write(drawn []byte, prompt mud.Prompt) error {
	if c.closed {
		return net.ErrClosed
	}
	buffer := writeBuffers.Get().(*[]byte)
	*buffer = c.screen.show((*buffer)[:0], drawn, prompt, &c.peer)
	if len(*buffer) > 0 && c.writeErr == nil {
		_, c.writeErr = c.stream.Write(*buffer)
	}
	if cap(*buffer) <= largestPooled {
		writeBuffers.Put(buffer)
	}
	return c.writeErr
}
