package telnet_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

const floodLog = "closed a connection that kept sending"

func TestAStreamThatIsNotCommandsIsClosedAndLoggedOnce(t *testing.T) {
	for name, noise := range map[string]string{
		"negotiation":                          do + mccp,
		"logged in, no operation":              "\xff\xf1",
		"text":                                 "x",
		"logged in, negotiation between lines": strings.Repeat(sb+naws+"\x00\x50\x00\x18"+se, 2000) + "\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, map[string]string{"trusted": ""})
			c := connect(t, s)
			if strings.HasPrefix(name, "logged in") {
				c.signUp("alice")
			}
			go io.Copy(io.Discard, c.in) //nolint:errcheck // it ends with the connection
			var err error
			for burst := strings.Repeat(noise, 1+1<<16/len(noise)); err == nil; {
				_, err = io.WriteString(c.conn, burst)
			}
			if errors.Is(err, os.ErrDeadlineExceeded) {
				t.Fatal("the connection stayed open")
			}
			count(t, s.Log(), floodLog, 1)
			contains(t, join(t, s, "bob", "").do("xquote served"), `"served"`)
		})
	}
}

func TestTwentyFriendsAtOneAddressAllPlay(t *testing.T) {
	s := start(t, map[string]string{"trusted": ""})
	var friends []*client
	for range 20 {
		friends = append(friends, connect(t, s))
	}
	for i, c := range friends {
		c.send(fmt.Sprintf("friend%c\r\n%[2]s\r\n%[2]s\r\n", 'a'+i, mudtest.Password))
	}
	for _, c := range friends {
		c.until("\r\n> ")
	}
	for _, c := range friends {
		c.send("xquote here\r\n")
		c.until(`"here"`)
	}
	count(t, s.Log(), "level=WARN", 0)
}

func TestAMistakenPasteAndADraggedWindowAreNoFlood(t *testing.T) {
	s := start(t, map[string]string{"trusted": ""})
	c := join(t, s, "alice", "")
	contains(t, c.do(strings.Repeat("x", 2<<20)), "too long")
	contains(t, c.do(strings.Repeat(sb+naws+"\x00\x50\x00\x18"+se, 1000)+"xquote here"), `"here"`)
	count(t, s.Log(), floodLog, 0)
}
