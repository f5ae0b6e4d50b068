package telnet_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestARawClientGetsPlainTextAndOneWarning(t *testing.T) {
	c := newClient(t, dial(t, start(t), "listen"))
	c.expect(offers)
	c.send("alice\nshort\n" + mudtest.Password + "\n" + mudtest.Password + "\nxboard\nsay café\nhelp\nquit\n")
	got := c.rest()
	if !isPlain(got) {
		t.Errorf("got %q", got)
	}
	contains(t, got, "\r\n"+warning+"New password: \r\n", "\r\nYou say")
	count(t, got, warning, 1)
}

func TestRepliesStartOnTheirOwnLine(t *testing.T) {
	c := join(t, start(t), "alice", "")
	c.exchange("xquote a\r\n", "\"a\"\r\n> ")
	c.exchange("\r\n", "> ")
	c.exchange("xquote a\r\n\r\nxquote b\r\n", "\"a\"\r\n> \r\n> \r\n\"b\"\r\n> ")

	// A burst that is longer than any read buffer, so that lines straddle reads.
	got := c.answer(strings.Repeat("xquote abcdefg\r\n", 2000))
	count(t, got, "> \r\n\"abcdefg\"\r\n", 1999)

	c.answer("set prompt off\r\n")
	c.exchange("xquote a\r\nxquote b\r\n", "\"a\"\r\n\"b\"\r\n")
}

func TestAMessageAtAPrompt(t *testing.T) {
	s := start(t)
	alice, bob := s.Join("alice"), join(t, s, "bob", "")
	bob.exchange("xquote ha", "")
	for range 2 {
		alice.Do("say hello")
		bob.expect("\r\nAlice says, \"hello\"\r\n> ")
	}
	contains(t, bob.do("lf"), `"half"`)
}

func TestAMessageInMidPaste(t *testing.T) {
	s := start(t)
	alice, bob := s.Join("alice"), join(t, s, "bob", "")
	bob.answer("xpaste\r\n")
	bob.exchange("one\r\ntw", "")
	alice.Do("say hello")
	bob.expect("\r\nAlice says, \"hello\"\r\n")
	bob.exchange("o\r\nthree\r\n.\r\n", "Got "+fingerprint("one\ntwo\nthree")+"\r\n> ")
}

func TestEndOfRecordMarksPromptsOnRequest(t *testing.T) {
	s := start(t)
	alice, bob := s.Join("alice"), connect(t, s)
	bob.exchange(do+endOfRecord, eor) // for the prompt that is showing
	bob.signUp("bob")
	bob.expect(eor)
	alice.Do("say hello")
	bob.expect("\r\nAlice says, \"hello\"\r\n> " + eor)
	bob.exchange(dont+endOfRecord, wont+endOfRecord)
	bob.exchange("\r\n", "> "+ga)
}

func TestGoAheadMarksPromptsUnlessSuppressed(t *testing.T) {
	s := start(t)
	c := connect(t, s)
	c.exchange("\r\n", "Name: ") // it has answered no offer, so it may be a raw terminal
	c.exchange(wont+ttype, "")
	c.exchange("\r\n", "Name: "+ga)

	c = connect(t, s)
	c.exchange(dont+endOfRecord, ga) // for the prompt that is showing
	c.exchange(will+sga+do+sga, do+sga+wont+sga)
	c.exchange("\r\n", "Name: "+ga)
	c.exchange(typeIs("MTTS 0")+do+sga, extras+will+sga)
	c.exchange("\r\n", "Name: ")
	c.exchange(dont+sga, wont+sga+ga)
}

func TestHidingPasswords(t *testing.T) {
	s := start(t)
	s.Join("alice").Close()
	atPassword := func(t *testing.T) *client {
		c := connect(t, s)
		c.exchange(dont+mccp+"alice\r\n", will+echo+"Password: ")
		return c
	}
	t.Run("a refusal is warned of once", func(t *testing.T) {
		c := atPassword(t)
		c.exchange(dont+echo, "\r\n"+warning+"Password: ")
		c.exchange("\r\n", "\r\nName: ")
		c.exchange("alice\r\n", will+echo+"Password: ")
		c.exchange(dont+echo, "")
	})
	t.Run("so is silence", func(t *testing.T) {
		contains(t, atPassword(t).answer("wrong\r\n"), warning+"Password: ")
	})
	t.Run("a WONT needs no answer", func(t *testing.T) {
		c := atPassword(t)
		c.exchange(do+echo+"\r\n", wont+echo+"\r\nName: ")
		c.exchange("alice\r\n", will+echo+"Password: ")
		c.exchange(do+echo, "")
	})
	t.Run("a late answer is not a request", func(t *testing.T) {
		c := atPassword(t)
		c.exchange("\r\n", wont+echo+"\r\nName: ")
		c.exchange(do+echo+dont+echo, "")
		c.exchange(do+echo, wont+echo)
	})
	t.Run("a client that speaks up late", func(t *testing.T) {
		c := connect(t, s)
		c.send("alice\r\n")
		c.expect(warning + "Password: ")
		c.exchange(wont+ttype, will+echo)
	})
	t.Run("closing gives the echo back", func(t *testing.T) {
		c := atPassword(t)
		c.exchange(do+echo, "")
		s.Stop()
		got := c.rest()
		if !strings.HasPrefix(got, "\r\nThe parlour is closing") || !strings.HasSuffix(got, wont+echo) {
			t.Errorf("got %q", got)
		}
	})
}
