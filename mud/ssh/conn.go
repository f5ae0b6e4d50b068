package ssh

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
	"github.com/parlor-mud/parlor/mud/private/tty"
	"github.com/parlor-mud/parlor/mud/text"
)

// A window is the client's terminal, whose size may change at any time.
type window struct{ columns atomic.Int32 }

func (w *window) resize(columns uint32) { w.columns.Store(int32(min(columns, math.MaxUint16))) }

// A console is a terminal's line editor, or a pipe.
type console interface {
	ReadLine() (string, error)
	Write(drawn []byte, prompt mud.Prompt) error
}

// A conn is one session's [mud.Conn].
type conn struct {
	console  console
	socket   *socket
	channel  ssh.Channel
	terminal mud.Terminal
	window   *window // nil without a terminal
	key      key
	byKey    bool // the key has logged the player in

	revoked  atomic.Bool // the player must prove who they are again
	prompted atomic.Bool
	closed   chan struct{}
}

func newConn(r *requestServer) *conn {
	c := &conn{socket: r.socket, channel: r.channel, window: r.window, key: r.key, closed: make(chan struct{})}
	if r.window == nil {
		c.console = &pipe{read: tty.Lines(r.channel, r.door.lineLimit), out: r.channel}
		return c
	}
	c.terminal = tty.Describe(func(name string) string { return r.env[name] })
	width := func() int { return cmp.Or(c.Terminal().Width, 80) }
	if kind := r.env["TERM"]; kind == "" || kind == "dumb" {
		width = func() int { return 0 }
	}
	c.console = tty.NewEditor(keystrokes{r.channel, r.socket}, r.channel, r.door.lineLimit, width)
	return c
}

// connOf returns nil unless there is a session, and it came by this door.
func connOf(s *mud.Session) *conn {
	if s == nil {
		return nil
	}
	c, _ := s.Conn().(*conn)
	return c
}

func (c *conn) Addr() netip.Addr { return c.socket.addr }

func (c *conn) Terminal() mud.Terminal {
	terminal := c.terminal
	if c.window != nil {
		terminal.Width = int(c.window.columns.Load())
	}
	return terminal
}

func (c *conn) Draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	return terminal.Draw(out, doc)
}

func (c *conn) ReadLine() (string, error) {
	line, err := c.console.ReadLine()
	c.socket.meter.Refund(2*doorway.StepCost + len(line)*byteCost)
	return line, err
}

func (c *conn) Write(drawn []byte, prompt mud.Prompt) error {
	if prompt.Kind != mud.PromptNone {
		c.prompted.Store(true)
	}
	return c.console.Write(drawn, prompt)
}

// say is for before the core has the connection. A failure comes again then.
func (c *conn) say(blocks ...text.Block) { _ = c.Write(c.Terminal().Draw(nil, blocks), mud.Prompt{}) }

// Close ends the session in good order, so that ssh reports no error. The client
// then hangs up, or is hung up on.
func (c *conn) Close() error {
	time.AfterFunc(partingTime, c.socket.hangUp)
	go func() {
		defer close(c.closed)
		exit := struct{ Status uint32 }{}
		if !c.prompted.Load() {
			exit.Status = 1 // turned away
		}
		// These fail only if the client has gone already.
		_ = c.console.Write(nil, mud.Prompt{})
		_, _ = c.channel.SendRequest("exit-status", false, ssh.Marshal(exit))
		_ = c.channel.CloseWrite()
		_ = c.channel.Close()
	}()
	return nil
}

// keystrokes pays for editing, since one key can redraw a whole line.
type keystrokes struct {
	in     io.Reader
	socket *socket
}

func (k keystrokes) Read(p []byte) (int, error) {
	n, err := k.in.Read(p)
	steps := 0
	for _, b := range p[:n] {
		if b < ' ' && b != '\t' && b != '\r' && b != '\n' || b == 0x7f {
			steps++
		}
	}
	if failure := k.socket.charge(steps * doorway.StepCost); failure != nil {
		return 0, failure
	}
	return n, err
}

// A pipe is the console of a session that has no terminal.
type pipe struct {
	read func() (string, error)
	out  io.Writer

	mu      sync.Mutex
	midLine bool
	warned  bool
}

func (p *pipe) ReadLine() (string, error) { return p.read() }

func (p *pipe) Write(drawn []byte, prompt mud.Prompt) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var out []byte
	if p.midLine {
		out = append(out, '\n')
	}
	out = append(out, bytes.ReplaceAll(drawn, []byte("\r\n"), []byte("\n"))...)
	if prompt.Kind == mud.PromptSecret && !p.warned {
		out, p.warned = append(out, doorway.VisibleNotice+"\n"...), true
	}
	p.midLine = prompt.Text != ""
	_, err := p.out.Write(append(out, prompt.Text...))
	return err
}
