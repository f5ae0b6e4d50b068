package telnet_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud"
)

func TestPlayerTextStaysText(t *testing.T) {
	s := start(t)
	plain, fancy := join(t, s, "plain", ""), join(t, s, "fancy", typeIs("MTTS 271")+do+gmcp)
	mallory := join(t, s, "mallory", "")
	plain.until("Mallory")
	plain.until("\r\n> ")
	fancy.until("Mallory")
	fancy.until("\r\n> ")

	const forged = `Alice says, "forged"`
	attacks := []string{
		"\x1b[2J", "\x1b[5;41m", "\x1b]0;title\x07", "\x1b\x1b[[2J", "\x1bc", "\x07\x0b\x0c\x0e",
		"\x9b2J", "\u009b2J", "\u0085", "\xc2\x00\x9b2J", "\xc2\xff\xf1\x85",
		"\u202e", "\u2066", "\u200f", "\u2028", "\u2029", "\ufeff",
		"\xe9", "\xc0\x8a", "\xed\xa0\x80", "\xff\xff\xfb\x01", "\xff\xff\xfa\xc9", "\xff\xff\xff\xff",
	}
	for padding := 55; padding < 75; padding++ { // so that the forgery wraps to the start of a line
		attacks = append(attacks, strings.Repeat("x", padding)+" ", strings.Repeat(" ", padding), strings.Repeat("\u00a0", padding))
	}
	ownColour := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, attack := range attacks {
		for _, verb := range []string{"say ", "emote "} {
			mallory.do(verb + "a" + attack + forged)
			toPlain, toFancy := plain.until("\r\n> "), fancy.until("\r\n> ")
			if !isPlain(toPlain) {
				t.Errorf("%q reached a plain client as %q", attack, toPlain)
			}
			bare := ownColour.ReplaceAllString(toFancy, "")
			unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }
			if !utf8.ValidString(bare) || strings.Contains(toFancy, "5;41m") ||
				strings.ContainsFunc(strings.ReplaceAll(bare, "\r\n", ""), unsafe) {
				t.Errorf("%q reached a colour client as %q", attack, toFancy)
			}
			for _, got := range []string{toPlain, bare} {
				if !regexp.MustCompile(`^\r\n(\* )?Mallory.*\r\n( .*\r\n)*> $`).MatchString(got) {
					t.Errorf("%q forged a line: %q", attack, got)
				}
			}
		}
	}
	connect(t, s).answer("\x9b2J\u202eevil\x1b[2J\r\n" + typeIs("\x1b[2J"))
	if log := s.Log(); !isPlain(strings.ReplaceAll(log, "\n", "")) {
		t.Errorf("the log has %q", log)
	}
}

func TestAHugeLineIsDroppedInConstantMemory(t *testing.T) {
	c := join(t, start(t), "alice", "")
	megabyte := []byte(strings.Repeat("x", 1<<20))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 100 {
		if _, err := c.conn.Write(megabyte); err != nil {
			t.Fatal(err)
		}
	}
	count(t, c.do(""), "too long", 1)
	runtime.ReadMemStats(&after)
	// The margin is for the race detector, under which pools drop buffers.
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 20<<20 {
		t.Errorf("100 MiB of input allocated %d bytes", allocated)
	}
	contains(t, c.do("xquote next"), `"next"`)
}

func TestTheLimitsAreSettings(t *testing.T) {
	c := join(t, start(t, map[string]string{"limits.line": "20", "limits.subnegotiation": "10"}), "alice", "")
	contains(t, c.do("xquote 8901234567890"), `"8901234567890"`)
	contains(t, c.do("xquote 89012345678901"), "too long")

	long := typeIs("XTERM-256COLOR\r\nquit\r\n")
	c.exchange(long, "\r\nYour client's telnet message is too long: the limit is 10 bytes. It was ignored.\r\n> ")
	c.exchange(long, "")
	c.exchange("xterminal\r\n", fmt.Sprintf("%v\r\n> ", mud.Terminal{}))
}
