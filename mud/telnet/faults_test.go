package telnet_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// The tests in this file are faults that other MUDs have shipped.

func TestNegotiationNeverLeaksIntoACommand(t *testing.T) {
	c := join(t, start(t), "alice", "")
	c.send("xquote lo\xff", "\xfa\x18\x00XT", "ERM\xff", "\xf0ok\r\n")
	c.expect("\"look\"\r\n> ")
	c.wantTerminal(mud.Terminal{Colors: 16})
}

func TestWindowSizes(t *testing.T) {
	c := join(t, start(t), "alice", "")
	atDefault := c.do("help")

	c.send(sb + naws + "\x00\xff\xff\x00\x1e" + se)
	c.wantTerminal(mud.Terminal{Width: 255})
	c.send(sb + naws + "\x00\x28" + se) // cut short
	c.wantTerminal(mud.Terminal{Width: 255})

	for _, size := range []string{"\x00\x01\x00\x01", "\xff\xff\xff\xff\x00\x18"} {
		c.send(sb + naws + size + se)
		contains(t, c.do("help"), "quit")
	}
	c.send(sb + naws + "\x00\x00\x00\x00" + se)
	if got := c.do("help"); got != atDefault {
		t.Errorf("with a size of zero, help is\n%s\nand not\n%s", got, atDefault)
	}
}

func TestLineEndsAndErasing(t *testing.T) {
	c := join(t, start(t), "alice", "")
	for _, reads := range [][]string{
		{"xquote who\n"}, {"xquote who\r"}, {"\x00xquote who\r"}, {"\nxquote who\r\n"},
		{"xquote whx\bo\r\n"}, {"xquote whx\x7fo\r\n"},
	} {
		c.exchange(strings.Join(reads, ""), "\"who\"\r\n> ")
	}
}

func TestCtrlCIsAlwaysAnswered(t *testing.T) {
	c := join(t, start(t), "alice", "")
	for range 1000 {
		c.send("\xff\xf4" + do + timingMark + "xquote hi\r\n")
		c.expect(wont + timingMark + "\"hi\"\r\n> ")
	}
}

func TestBytesThatAreNotTextAtTheNamePrompt(t *testing.T) {
	s := start(t)
	c := connect(t, s)
	for _, name := range []string{"\xff\xf4" + do + timingMark, "Ren\xe9", "Ren\xff", "Ren\xff\xff", "\x1b[2J"} {
		c.send(name + "\r\n")
		if got := strings.TrimPrefix(c.until("Name: "), wont+timingMark); !isPlain(got) || strings.Contains(got, "assword") {
			t.Errorf("the name %q got %q", name, got)
		}
	}
	contains(t, c.signUp("Ren"), "New password: ")
}

func TestUTF8GoesOnlyToClientsSetToIt(t *testing.T) {
	s := start(t)
	if got := join(t, s, "alice", typeIs("MTTS 9")).do("xboard"); regexp.MustCompile(`[^\x00-\x7f]`).MatchString(got) {
		t.Errorf("a client without UTF-8 got %q", got)
	}
	contains(t, join(t, s, "bob", typeIs("MTTS 13")).do("xboard"), "██ café")
}

func TestEchoIsSwitchedOnceForManyPasswords(t *testing.T) {
	s := start(t)
	s.Join("alice").Close()
	c := connect(t, s)
	c.send(dont + mccp)
	c.exchange("alice\r\n", will+echo+"Password: ")
	c.send(do + echo)
	all := c.answer("wrong once\r\n") + c.answer("wrong twice\r\n")
	count(t, all, "\r\nWrong password", 2)
	count(t, all, "\xff", 0)
	all = c.do(mudtest.Password)
	count(t, all, "\xff", 1)
	if !strings.HasPrefix(all, wont+echo+"\r\n") {
		t.Errorf("after the password came %q", all)
	}
	c.exchange(dont+echo, "")
}

func TestColourIsResetBeforeEachLineEnd(t *testing.T) {
	got := join(t, start(t), "alice", typeIs("XTERM")).do("xboard")
	count(t, got, "\r\n", 2)
	count(t, got, "\x1b[0m\r\n", 2)
}

func TestColourIgnoresTheServersOwnTerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("TERM", "dumb")
	s := start(t)
	contains(t, join(t, s, "alice", typeIs("XTERM")).do("xboard"), "\x1b[")
	if got := join(t, s, "bob", "").do("xboard"); !isPlain(got) {
		t.Errorf("a raw client got %q", got)
	}
}

func TestALargePasteArrivesWholeOrNotAtAll(t *testing.T) {
	c := join(t, start(t), "alice", "")
	var lines []string
	for i := range 200 {
		lines = append(lines, fmt.Sprint("incr ", i))
	}
	contains(t, c.do("xpaste\r\n"+strings.Join(lines, "\r\n")+"\r\n."), "\r\nGot "+fingerprint(strings.Join(lines, "\n")))

	got := c.answer("xpaste\r\n" + strings.Repeat("say oops\r\n", 5000) + ".\r\n")
	count(t, got, "too long", 1)
	count(t, got, "oops", 0)
}
