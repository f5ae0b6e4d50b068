package ssh_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

const floodLog = "closed a connection that kept sending"

func firstLine(t *testing.T, s *mudtest.Server) string {
	t.Helper()
	line, err := bufio.NewReader(dial(t, s)).ReadString('\n')
	must(t, err)
	return line
}

func TestConnectionsAreCountedBeforeAndAfterTheHandshake(t *testing.T) {
	s := start(t, map[string]string{"trusted": "", "limits.connections_per_address": "2"})
	s.Join("alice")
	connect(t, s).until("Name: ")
	contains(t, connect(t, s).rest(), "too many connections from your address")
	for _, want := range []string{"SSH-2.0-", "SSH-2.0-", "too many connections", "too many connections"} {
		contains(t, firstLine(t, s), want)
	}
	count(t, s.Log(), "turned a connection away", 1)
}

func TestTwentyFriendsAtOneAddressAllPlay(t *testing.T) {
	s := start(t, map[string]string{"trusted": ""})
	var friends []*client
	for range 20 { // all shake hands before any starts
		friends = append(friends, open(t, s, clientConfig(t, "anyone", newKey(t))))
	}
	for i, c := range friends {
		c.start().send(fmt.Sprintf("friend%c\r%[2]s\r%[2]s\r", 'a'+i, mudtest.Password))
	}
	for _, c := range friends {
		c.until("\n> ")
	}
	for _, c := range friends {
		c.send("key add\r")
		c.until("Your key is attached")
	}
	count(t, s.Log(), "level=WARN", 0)
}

func TestHandshakesAreCounted(t *testing.T) {
	s := start(t, map[string]string{"trusted": "", "limits.ssh_handshakes_per_minute": "3"})
	for _, want := range []string{"SSH-2.0-", "SSH-2.0-", "SSH-2.0-", "too many handshakes"} {
		contains(t, firstLine(t, s), want)
	}
	s.SetTime(s.Now().Add(time.Minute))

	config := clientConfig(t, "anyone")
	config.RekeyThreshold = 1000
	c := open(t, s, config).start()
	for range 100 {
		if _, _, err := c.conn.SendRequest("keepalive@openssh.com", true, make([]byte, 500)); err != nil {
			count(t, s.Log(), "too many handshakes", 2)
			return
		}
	}
	t.Error("keys were exchanged without end")
}

func TestAConnectionMustStartInTime(t *testing.T) {
	s := start(t, map[string]string{"limits.login": "10ms"})
	_, err := io.ReadAll(dial(t, s))
	must(t, err)
	// On a slow machine the time is up during the handshake, which does as well.
	if conn, err := shakeHands(t, s, clientConfig(t, "anyone")); err == nil && errors.Is(conn.Wait(), os.ErrDeadlineExceeded) {
		t.Error("a connection with no session stayed open")
	}
}

func TestRequestsBeforeTheStartAreCounted(t *testing.T) {
	s := start(t)
	c := open(t, s, clientConfig(t, "anyone"))
	for range 60 {
		_, _ = c.conn.NewSession()
		_, _, _ = c.conn.SendRequest("keepalive@openssh.com", true, nil)
	}
	if c.session.Shell() == nil {
		t.Error("the connection stayed open")
	}
	count(t, s.Log(), "kept making requests", 1)
}

func TestAStreamThatIsNotCommandsIsClosedAndLoggedOnce(t *testing.T) {
	for name, send := range map[string]func(*client) error{
		"editing keys": func(c *client) error {
			_, err := io.WriteString(c.out, strings.Repeat("\x1b[A\x01", 500))
			return err
		},
		"requests": func(c *client) error {
			_, _, err := c.conn.SendRequest("keepalive@openssh.com", false, make([]byte, 1000))
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, map[string]string{"trusted": ""})
			c := open(t, s, clientConfig(t, "anyone"))
			must(t, c.session.RequestPty("xterm", 24, 80, nil))
			c.start().logIn("alice")
			for send(c) == nil {
			}
			count(t, s.Log(), floodLog, 1)
			connect(t, s).arrivesAs("")
		})
	}
}
