package telnet_test

import (
	"bufio"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"net"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway/doortest"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// Telnet as the specifications spell it, apart from the door's own constants.
const (
	will, wont, do, dont = "\xff\xfb", "\xff\xfc", "\xff\xfd", "\xff\xfe"
	sb, se, eor          = "\xff\xfa", "\xff\xf0", "\xff\xef"

	ga, ayt, formFeed = "\xff\xf9", "\xff\xf6", "\r"

	echo, sga, timingMark, ttype, endOfRecord = "\x01", "\x03", "\x06", "\x18", "\x19"
	naws, charset, mssp, mccp, gmcp           = "\x1f", "\x2a", "\x46", "\x56", "\xc9"

	offers  = do + ttype + do + naws + will + endOfRecord + will + mssp + do + formFeed
	extras  = will + charset + will + gmcp
	askType = sb + ttype + "\x01" + se
	askUTF8 = sb + charset + "\x01;UTF-8" + se
	warning = "Careful: your typing may be visible.\r\n"

	patience = doortest.Patience
)

var contains, count = doortest.Contains, doortest.Count

func typeIs(name string) string { return sb + ttype + "\x00" + name + se }

// probe has commands that show what the door has handed to the core.
func probe() mud.Module {
	return mud.Module{Name: "probe", Setup: func(h *mud.Host) error {
		add := func(name string, reply func(s *mud.Session, args string) text.Doc) {
			h.AddCommand(mud.Command{Name: name, Summary: "A probe", Run: func(s *mud.Session, args string) error {
				s.Send(reply(s, args)...)
				return nil
			}})
		}
		add("xquote", func(_ *mud.Session, args string) text.Doc { return text.Doc{text.Linef("%+q", args)} })
		add("xterminal", func(s *mud.Session, _ string) text.Doc { return text.Doc{text.Linef("%v", s.Terminal())} })
		add("xboard", func(*mud.Session, string) text.Doc {
			return text.Doc{text.Picture{Rows: []text.Line{{text.Good.Str("██ café")}, {text.Bad.Str("░░")}}}}
		})
		add("xdata", func(_ *mud.Session, args string) text.Doc {
			h.Session(args).Send(text.Data{Name: "Game.Result", JSON: []byte("{\"won\":\"\xff\"}")})
			return nil
		})
		h.AddCommand(mud.Command{Name: "xpaste", Summary: "A probe", Run: func(s *mud.Session, args string) error {
			body, err := s.Body(args)
			if err == nil {
				s.Send(text.Linef("Got %s", fingerprint(body)))
			}
			return err
		}})
		return nil
	}}
}

func start(t *testing.T, settings ...map[string]string) *mudtest.Server {
	t.Helper()
	config := mudtest.Config{Modules: []mud.Module{behaviors.Module(), probe()}, Settings: map[string]string{}}
	for _, s := range settings {
		maps.Copy(config.Settings, s)
	}
	return mudtest.StartWith(t, config)
}

// A client sends exactly what it is told to, and sees every byte.
type client struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

func dial(t *testing.T, s *mudtest.Server, setting string) net.Conn {
	t.Helper()
	return doortest.Dial(t, s.MUD().Addr(setting))
}

func portOf(s *mudtest.Server) string { return fmt.Sprint(s.MUD().Addr("listen").(*net.TCPAddr).Port) }

func newClient(t *testing.T, conn net.Conn) *client { return &client{t, conn, bufio.NewReader(conn)} }

// connect returns a client at the name prompt.
func connect(t *testing.T, s *mudtest.Server) *client {
	t.Helper()
	c := newClient(t, dial(t, s, "listen"))
	c.until("Name: ")
	return c
}

// join makes an account, having first sent hello, and stops at the prompt.
func join(t *testing.T, s *mudtest.Server, name, hello string) *client {
	t.Helper()
	c := connect(t, s)
	c.send(hello)
	c.signUp(name)
	return c
}

func (c *client) signUp(name string) string {
	c.t.Helper()
	return c.do(name + "\r\n" + mudtest.Password + "\r\n" + mudtest.Password)
}

func (c *client) send(reads ...string) {
	c.t.Helper()
	for _, read := range reads {
		if _, err := io.WriteString(c.conn, read); err != nil {
			c.t.Fatal(err)
		}
	}
}

// until reads through the next occurrence of want.
func (c *client) until(want string) string {
	c.t.Helper()
	return doortest.ReadThrough(c.t, c.in, want)
}

// do types a line and returns the reply, with its prompt.
func (c *client) do(line string) string {
	c.t.Helper()
	c.send(line + "\r\n")
	return c.until("\r\n> ")
}

// answer returns all that the server says to sent. A timing mark finds the end.
func (c *client) answer(sent string) string {
	c.t.Helper()
	c.send(sent)
	return c.drain() + c.drain() // what follows a mark in its write comes before the next
}

func (c *client) drain() string {
	c.t.Helper()
	c.send(do + timingMark)
	return strings.TrimSuffix(c.until(wont+timingMark), wont+timingMark)
}

// exchange checks the whole answer to sent.
func (c *client) exchange(sent, want string) {
	c.t.Helper()
	if got := c.answer(sent); got != want {
		c.t.Fatalf("sent %q\n got %q\nwant %q", sent, got, want)
	}
}

// expect checks the very next bytes.
func (c *client) expect(want string) {
	c.t.Helper()
	got := make([]byte, len(want))
	if n, err := io.ReadFull(c.in, got); err != nil || string(got) != want {
		c.t.Fatalf("\n got %q (%v)\nwant %q", got[:n], err, want)
	}
}

// rest reads to the end, which must be an orderly one.
func (c *client) rest() string {
	c.t.Helper()
	got, err := io.ReadAll(c.in)
	if err != nil {
		c.t.Fatalf("%v after %q", err, got)
	}
	return string(got)
}

func (c *client) closeWrite() {
	c.t.Helper()
	if err := c.conn.(*net.TCPConn).CloseWrite(); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) wantTerminal(want mud.Terminal) {
	c.t.Helper()
	contains(c.t, c.do("xterminal"), fmt.Sprint(want))
}

func fingerprint(body string) string {
	return fmt.Sprintf("%d lines, sum %08x", strings.Count(body, "\n")+1, crc32.ChecksumIEEE([]byte(body)))
}

// isPlain reports whether s is printable ASCII and CR LF alone.
func isPlain(s string) bool {
	return !strings.ContainsFunc(strings.ReplaceAll(s, "\r\n", ""), func(r rune) bool { return r < ' ' || r > '~' })
}
