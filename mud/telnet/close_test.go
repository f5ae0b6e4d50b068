package telnet_test

import (
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestAnUnfinishedLastLineIsNotACommand(t *testing.T) {
	c := join(t, start(t), "alice", "")
	c.send("xquote whole\nxquote cut")
	c.closeWrite()
	if got := c.rest(); got != "\"whole\"\r\n> " {
		t.Errorf("got %q", got)
	}
}

func TestPlinksEndOfInputEndsTheSession(t *testing.T) {
	c := join(t, start(t), "alice", "")
	c.send("xquote last\n\xff\xec")
	contains(t, c.rest(), `"last"`)
}

// The replies are still queued in the server's kernel when it closes, so a
// reset would lose them.
func TestAGoodbyeSurvivesUnreadInput(t *testing.T) {
	s := start(t)
	alice, bob := s.Join("alice"), join(t, s, "bob", "")
	const replies = 200
	bob.send(strings.Repeat("xquote "+strings.Repeat("x", 1000)+"\r\n", replies) + "quit\r\n" + strings.Repeat("unread\r\n", 4000))
	alice.Expect("Bob")
	alice.Expect("Bob")
	s.Stop()
	got := bob.rest()
	count(t, got, "\r\n> ", replies)
	if last := got[strings.LastIndex(got, "> "):]; !strings.HasPrefix(last, "> \r\n") || len(last) < 10 {
		t.Errorf("the goodbye is %q", last)
	}
}

func TestStoppingEndsEveryKindOfStuckConnection(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	_, settings := newCertificate(t, t.TempDir())
	s := start(t, settings)
	connect(t, s)                          // says nothing
	connect(t, s).send(sb + ttype + "abc") // never finishes
	dial(t, s, "tls-listen")               // never shakes hands

	// This one asks and never reads, until the server is stuck writing and stops reading too.
	deaf := connect(t, s)
	marks := []byte(strings.Repeat(do+timingMark, 1<<14))
	for blocked := false; !blocked; {
		if err := deaf.conn.SetWriteDeadline(time.Now().Add(100 * time.Millisecond)); err != nil {
			t.Fatal(err)
		}
		_, err := deaf.conn.Write(marks)
		blocked = err != nil
	}
	contains(t, join(t, s, "alice", "").do("xquote served"), `"served"`)
	s.Stop()
	if open := s.MUD().Stats().Connections; open != 0 {
		t.Errorf("%d connections are still open", open)
	}
}
