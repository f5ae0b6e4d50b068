package mud_test

import (
	"io"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// crier broadcasts: "cry N" sends N numbered lines of about 1 KB.
func crier() mud.Module {
	return module("crier", func(h *mud.Host) map[string]run {
		return map[string]run{"cry": func(_ *mud.Session, args string) error {
			n, err := strconv.Atoi(args)
			for i := range n {
				mud.Broadcast(h.Sessions(), text.Linef("cry %d %s", i, strings.Repeat("x", 1000)))
			}
			return err
		}}
	})
}

func TestClientThatDoesNotReadIsDroppedAlone(t *testing.T) {
	server := mudtest.Start(t, crier())
	deaf, reader := server.Join("Deaf"), server.Join("Reader")
	for round := 0; server.MUD().Stats().Dropped == 0; round++ {
		if round == 1000 {
			t.Fatal("100 MB went to a client that does not read")
		}
		if got := strings.Count(reader.Do("cry 100"), "cry "); got != 100 {
			t.Fatalf("the reader got %d of 100 lines", got)
		}
	}
	deaf.Closed()
	reader.Want("cry 1", "cry 0")
}

func TestStoppingTellsPlayers(t *testing.T) {
	server := mudtest.Start(t)
	c := server.Join("Alice")
	server.Stop()
	has(t, c.Closed(), "closing")
}

// A stubConn is a front door that is not telnet. It signs up, and then waits.
type stubConn struct {
	lines    chan string
	terminal mud.Terminal
	draws    *atomic.Int64
	stalls   bool
	ready    func()
	closed   chan struct{}
}

func (c *stubConn) ReadLine() (string, error) {
	select {
	case line := <-c.lines:
		return line, nil
	case <-c.closed:
		return "", io.EOF
	}
}
func (c *stubConn) Terminal() mud.Terminal { return c.terminal }
func (c *stubConn) Addr() netip.Addr       { return netip.MustParseAddr("127.0.0.1") }
func (c *stubConn) Close() error           { close(c.closed); return nil }
func (c *stubConn) Draw(out []byte, doc text.Doc, t mud.Terminal) []byte {
	c.draws.Add(1)
	return t.Draw(out, doc)
}

func (c *stubConn) Write(_ []byte, prompt mud.Prompt) error {
	if prompt.Kind == mud.PromptCommand {
		c.ready()
		if c.stalls {
			<-c.closed
		}
	}
	return nil
}

func stubDoor(host **mud.Host) mud.Module {
	return mud.Module{Name: "stub", Setup: func(h *mud.Host) error { *host = h; return nil }}
}

func (c *stubConn) join(host *mud.Host, name string) {
	ready := make(chan struct{})
	c.lines, c.closed, c.ready = make(chan string, 3), make(chan struct{}), sync.OnceFunc(func() { close(ready) })
	for _, line := range []string{name, mudtest.Password, mudtest.Password} {
		c.lines <- line
	}
	go host.Serve(c)
	select {
	case <-ready:
	case <-c.closed:
	}
}

func TestBroadcastIsDrawnOnceForEachKindOfTerminal(t *testing.T) {
	var host *mud.Host
	var draws atomic.Int64
	mudtest.Start(t, stubDoor(&host))
	for i := range 6 {
		(&stubConn{draws: &draws, terminal: mud.Terminal{Colors: 16 * (i % 2)}}).join(host, "Stub"+string(rune('a'+i)))
	}
	draws.Store(0)
	mud.Broadcast(host.Sessions(), text.Linef("hello"))
	if draws.Load() != 2 {
		t.Errorf("drawn %d times for 2 kinds of terminal", draws.Load())
	}
}

func TestStalledClientIsDropped(t *testing.T) {
	var host *mud.Host
	server := startWith(t, "limits.stall=50ms", stubDoor(&host))
	c := &stubConn{draws: new(atomic.Int64), stalls: true}
	c.join(host, "Stub")
	<-c.closed
	if got := server.MUD().Stats().Dropped; got != 1 {
		t.Errorf("%d dropped, want 1", got)
	}
}

func TestPacingDelaysAndNeverDrops(t *testing.T) {
	c := startWith(t, "trusted= limits.command_burst=1 limits.commands_per_second=500").Join("Alice")
	if got := strings.Count(c.Do(strings.Fields(strings.Repeat("set ", 30))...), "Your settings"); got != 30 {
		t.Errorf("%d of 30 commands ran", got)
	}
}
