package ssh_test

import (
	"bufio"
	"crypto/ed25519"
	"io"
	"maps"
	"net"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway/doortest"
	"github.com/parlor-mud/parlor/mud/mudtest"
	door "github.com/parlor-mud/parlor/mud/ssh"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const patience = doortest.Patience

var contains, count = doortest.Contains, doortest.Count

// probe has a command that shows what the door has told the core.
func probe() mud.Module {
	return mud.Module{Name: "probe", Setup: func(h *mud.Host) error {
		h.AddCommand(mud.Command{Name: "xterminal", Run: func(s *mud.Session, _ string) error {
			s.Send(text.Linef("%v", s.Terminal()))
			return nil
		}})
		return nil
	}}
}

func start(t *testing.T, settings ...map[string]string) *mudtest.Server {
	t.Helper()
	t.Parallel()
	config := mudtest.Config{
		Modules: []mud.Module{door.Module(), behaviors.Module(), probe()}, Settings: map[string]string{"ssh": "127.0.0.1:0"},
	}
	for _, s := range settings {
		maps.Copy(config.Settings, s)
	}
	return mudtest.StartWith(t, config)
}

func newKey(t *testing.T) ssh.Signer {
	t.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	must(t, err)
	return signer
}

func dial(t *testing.T, s *mudtest.Server) net.Conn {
	t.Helper()
	return doortest.Dial(t, s.MUD().Addr("ssh"))
}

// clientConfig offers the keys, and then fails the test if it is asked anything.
func clientConfig(t *testing.T, user string, keys ...ssh.Signer) *ssh.ClientConfig {
	noQuestions := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		t.Errorf("asked %q", questions)
		return nil, nil
	})
	return &ssh.ClientConfig{
		User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...), noQuestions}, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
	}
}

func shakeHands(t *testing.T, s *mudtest.Server, config *ssh.ClientConfig) (*ssh.Client, error) {
	t.Helper()
	conn, channels, requests, err := ssh.NewClientConn(dial(t, s), "parlor", config)
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// A client is one session, of Go's client or of OpenSSH's.
type client struct {
	t       *testing.T
	in      *bufio.Reader
	out     io.WriteCloser
	conn    *ssh.Client
	session *ssh.Session
}

// open returns a session that has not yet started.
func open(t *testing.T, s *mudtest.Server, config *ssh.ClientConfig) *client {
	t.Helper()
	conn, err := shakeHands(t, s, config)
	must(t, err)
	c := &client{t: t, conn: conn}
	c.session, err = conn.NewSession()
	must(t, err)
	c.out, err = c.session.StdinPipe()
	must(t, err)
	in, err := c.session.StdoutPipe()
	must(t, err)
	c.in = bufio.NewReader(in)
	t.Cleanup(func() { _ = conn.Close() })
	return c
}

// connect starts a session with no terminal.
func connect(t *testing.T, s *mudtest.Server, keys ...ssh.Signer) *client {
	t.Helper()
	return open(t, s, clientConfig(t, "anyone", keys...)).start()
}

func (c *client) start() *client {
	c.t.Helper()
	must(c.t, c.session.Shell())
	return c
}

// attach makes an account with a key, and leaves.
func attach(t *testing.T, s *mudtest.Server, name string, key ssh.Signer) {
	t.Helper()
	c := connect(t, s, key)
	c.logIn(name)
	c.want("key add", "is attached")
	c.quit()
}

func (c *client) logIn(name string) string {
	c.t.Helper()
	got := c.until("Name: ")
	c.send(name + "\r")
	got += c.until("assword: ")
	if strings.HasSuffix(got, "New password: ") {
		c.send(mudtest.Password + "\r")
	}
	c.send(mudtest.Password + "\r")
	return got + c.until("\n> ")
}

// arrivesAs checks whom the door takes the client for: a player, or "" for nobody.
func (c *client) arrivesAs(name string) {
	c.t.Helper()
	c.send("quit\r")
	want := "Goodbye, " + name + "."
	if name == "" {
		want = "Name: \nGoodbye."
	}
	contains(c.t, c.rest(), want)
}

func (c *client) quit() {
	c.t.Helper()
	c.send("quit\r")
	contains(c.t, c.rest(), "Goodbye")
}

func (c *client) send(keys string) {
	c.t.Helper()
	_, err := io.WriteString(c.out, keys)
	must(c.t, err)
}

func (c *client) until(want string) string {
	c.t.Helper()
	return doortest.ReadThrough(c.t, c.in, want)
}

// want types a line, and checks its reply however that was wrapped.
func (c *client) want(line string, wants ...string) string {
	c.t.Helper()
	c.send(line + "\r")
	got := c.until("\n> ")
	contains(c.t, strings.Join(strings.Fields(got), " "), wants...)
	return got
}

// rest reads to the end, and hangs up as ssh would.
func (c *client) rest() string {
	c.t.Helper()
	got, err := io.ReadAll(c.in)
	must(c.t, err)
	if c.conn != nil {
		_ = c.conn.Close()
	}
	return string(got)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
