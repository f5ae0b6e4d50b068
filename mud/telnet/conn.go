package telnet

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/mud/telnet/internal/wire"
	"github.com/parlor-mud/parlor/mud/text"
)

// A conn is one client's [mud.Conn]. It has no goroutine of its own: the
// client's negotiation is answered from inside ReadLine.
type conn struct {
	stream   net.Conn
	addr     netip.Addr
	meter    *doorway.Meter
	terminal atomic.Pointer[mud.Terminal]

	// These belong to the goroutine that reads.
	input   input
	decoder wire.Decoder
	owing   bool // there may be answers to send
	unpaid  int  // the cost of the last read and its negotiation

	mu       sync.Mutex // held while writing, and guards the rest
	peer     peer
	screen   screen
	writeErr error
	closed   bool
}

func newConn(d *door, stream net.Conn) *conn {
	c := &conn{stream: stream, addr: doorway.AddrOf(stream), decoder: wire.NewDecoder(d.lineLimit, d.subLimit), peer: newPeer(d)}
	c.meter = d.pacer.NewMeter(c.addr)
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
			c.unpaid -= len(event.Data) + doorway.StepCost
			return string(event.Data), c.endLine(typedAhead, nil)
		case wire.LongLine:
			return "", c.endLine(typedAhead, mud.ErrLineTooLong)
		case wire.End:
			return "", io.EOF
		case wire.None:
			typedAhead = typedAhead && (c.input.more || c.decoder.MidLine())
			if err := c.catchUp(); err != nil {
				return "", err
			}
			// An idle player waits here. The collector halves their stack, to 4 KiB, only
			// if all the frames down to the read take under 1,248 bytes, so none is added.
			n, err := c.stream.Read(c.input.space())
			if n == 0 && err != nil { // an error that came with data comes again
				return "", err
			}
			c.input.filled(n)
			c.unpaid = n + doorway.StepCost
		default:
			c.negotiate(event)
		}
	}
}

// catchUp answers the last read, and pays for whatever in it was not a line.
func (c *conn) catchUp() error {
	if err := c.answer(); err != nil {
		return err
	}
	if c.unpaid <= 0 {
		c.meter.Refund(-c.unpaid)
		return nil
	}
	err := c.meter.Charge(c.unpaid)
	if errors.Is(err, doorway.ErrFlood) {
		_ = c.Write(c.Terminal().Draw(nil, text.Doc{text.Linef(doorway.FloodNotice)}), mud.Prompt{}) // it is closing either way
	}
	return err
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
	c.owing, c.unpaid = true, c.unpaid+doorway.StepCost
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
