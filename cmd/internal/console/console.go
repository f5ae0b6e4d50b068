// Package console is the front door on the operator's own terminal or pipe.
package console

import (
	"cmp"
	"io"
	"net/netip"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/tty"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Conn is a [mud.Conn] and a [mud.FileReader].
type Conn struct {
	in, out  *os.File
	readLine func() (string, error)
	editor   *tty.Editor // nil if lines come whole, as from a pipe
	restore  func()      // gives the terminal back
	terminal mud.Terminal
	echoes   bool // Enter moves the cursor on out to a new line
	closed   chan struct{}
	prompted chan mud.PromptKind // holds a value once a prompt is out

	mu       sync.Mutex
	midLine  bool
	anyAsked bool
	prompt   mud.Prompt
}

// New returns a Conn that takes lines of at most limit bytes. It may take over
// the terminal, until [Conn.Release].
func New(in, out *os.File, limit int) *Conn {
	c := &Conn{
		in: in, out: out, readLine: tty.Lines(in, limit), restore: func() {},
		terminal: detect(out), echoes: isTerminal(in) && isTerminal(out),
		closed: make(chan struct{}), prompted: make(chan mud.PromptKind, 1),
	}
	if kind := os.Getenv("TERM"); !c.echoes || kind == "" || kind == "dumb" {
		return c
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if restore, err := takeKeys(in, c.redraw); err == nil {
		c.editor = tty.NewEditor(in, out, limit, func() int { return cmp.Or(c.Terminal().Width, 80) })
		c.readLine, c.restore = c.editor.ReadLine, restore
	}
	return c
}

// redraw shows the prompt and the typing again, below whatever the shell printed.
func (c *Conn) redraw() {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.editor.Write([]byte{'\n'}, c.prompt) // the next reply will meet the same failure
}

// Release ends the last prompt's line, and leaves the terminal as it was found.
func (c *Conn) Release() {
	_ = c.Write(nil, mud.Prompt{}) // nobody is left to tell
	c.restore()
}

// ReadLine first waits until the prompt is out, so that a script cannot run
// ahead of a slow reader of its output.
func (c *Conn) ReadLine() (line string, err error) {
	select {
	case kind := <-c.prompted:
		if kind == mud.PromptSecret && c.editor == nil && isTerminal(c.in) {
			line, err = readHidden(c.in, c.closed)
		} else {
			line, err = await(c.readLine, c.closed)
			c.mu.Lock()
			c.midLine = c.midLine && (!c.echoes || err != nil)
			c.mu.Unlock()
		}
	case <-c.closed:
		return "", io.EOF
	}
	select {
	case <-c.prompted: // shown again after an interruption
	default:
	}
	return line, err
}

// Terminal implements [mud.Conn].
func (c *Conn) Terminal() mud.Terminal { return measure(c.out, c.terminal) }

// Draw implements [mud.Conn].
func (*Conn) Draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	return draw(out, doc, terminal)
}

// Write implements [mud.Conn].
func (c *Conn) Write(drawn []byte, prompt mud.Prompt) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.prompt = prompt
	err := c.show(drawn)
	if prompt.Kind != mud.PromptNone {
		c.anyAsked = true
		select {
		case c.prompted <- prompt.Kind:
		default:
		}
	}
	return err
}

// show needs the lock.
func (c *Conn) show(drawn []byte) error {
	if c.editor != nil {
		return c.editor.Write(drawn, c.prompt)
	}
	if c.midLine {
		drawn = append([]byte{'\n'}, drawn...)
	}
	c.midLine = c.prompt.Text != ""
	_, err := c.out.Write(append(drawn, c.prompt.Text...))
	return err
}

// Admitted reports whether the player got as far as a prompt.
func (c *Conn) Admitted() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.anyAsked
}

// Addr implements [mud.Conn].
func (*Conn) Addr() netip.Addr { return netip.AddrFrom4([4]byte{127, 0, 0, 1}) }

// Close implements [mud.Conn]. It leaves the files open.
func (c *Conn) Close() error {
	close(c.closed)
	return nil
}

// AskSecret reads a line unseen from a terminal, after a prompt on stderr. From
// anything else it reads the first line, and asked is false.
func AskSecret(in *os.File, prompt string, cancel <-chan struct{}) (secret string, asked bool, err error) {
	if !isTerminal(in) {
		secret, err = await(tty.Lines(in, 4096), cancel)
		return secret, false, err
	}
	_, _ = os.Stderr.WriteString(prompt)
	secret, err = readHidden(in, cancel)
	_, _ = os.Stderr.WriteString("\n")
	return secret, true, err
}

// readHidden puts the echo back even if it is cancelled.
func readHidden(in *os.File, cancel <-chan struct{}) (string, error) {
	fd := int(in.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, state) }()
	return await(func() (string, error) {
		secret, err := term.ReadPassword(fd)
		return string(secret), err
	}, cancel)
}

// await abandons read on cancel, since a read of stdin cannot be interrupted.
func await(read func() (string, error), cancel <-chan struct{}) (string, error) {
	type result struct {
		line string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		line, err := read()
		done <- result{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-cancel:
		return "", io.EOF
	}
}
