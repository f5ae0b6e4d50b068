package tty_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/tty"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	home, end, del, rub   = "\x1b[H", "\x1b[F", "\x1b[3~", "\x7f"
	limit                 = 5000
)

func command() mud.Prompt { return mud.Prompt{Kind: mud.PromptCommand, Text: "> "} }
func secret() mud.Prompt  { return mud.Prompt{Kind: mud.PromptSecret, Text: "Word: "} }

var errNoMoreKeys = errors.New("no more keys")

// A terminal is an editor between a keyboard and a screen.
type terminal struct {
	*tty.Editor
	t       *testing.T
	keys    bytes.Buffer
	screen  screen
	columns int // as told to the editor
}

func newTerminal(t *testing.T, width int) *terminal {
	d := &terminal{t: t, screen: screen{width: width}, columns: width}
	d.Editor = tty.NewEditor(d, &d.screen, limit, func() int { return d.columns })
	d.show("", command())
	return d
}

func (d *terminal) Read(p []byte) (int, error) {
	if d.keys.Len() == 0 {
		return 0, errNoMoreKeys
	}
	return d.keys.Read(p)
}

func (d *terminal) show(drawn string, prompt mud.Prompt) {
	if err := d.Write([]byte(drawn), prompt); err != nil {
		d.t.Fatal(err)
	}
}

// press returns the lines and errors that come of keys, prompting after each.
func (d *terminal) press(keys string) (lines []string) {
	d.keys.WriteString(keys)
	for {
		line, err := d.ReadLine()
		if errors.Is(err, errNoMoreKeys) {
			return lines
		} else if err != nil {
			line = err.Error()
		}
		lines = append(lines, line)
		d.show("", command())
	}
}

func (d *terminal) want(keys string, lines ...string) {
	d.t.Helper()
	if got := d.press(keys); !slices.Equal(got, lines) {
		d.t.Errorf("%q gave %q, want %q", keys, got, lines)
	}
}

func (d *terminal) shows(want string) {
	d.t.Helper()
	if got := d.screen.String(); got != want {
		d.t.Errorf("the screen is\n%s\nwant\n%s", got, want)
	}
}

func TestKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"lok" + left + "o":                          "look",
		"ok" + home + "lo" + end + "!":              "look!",
		"ok\x01lo\x05!":                             "look!",
		"ok\x1bOHlo\x1b[4~!":                        "look!",
		"lxook\x1b[1~\x06" + del:                    "look",
		"lookx\x02\x04":                             "look",
		"looké" + rub + "x\b":                       "look",
		"looke\u0301" + rub:                         "look",
		"say one two  \x17three":                    "say one three",
		"say one two\x1b\x7f":                       "say one ",
		"oops\x15look":                              "look",
		"oops\x03look":                              "look",
		"look out\x1bb" + left + "\x0b":             "look",
		"a b c\x1b[1;5D\x1b[1;5Dx\x1b[1;5Cy":        "a xby c",
		"a\tb\x00\x07\u009b\x1b[200~c\x1b[15~\x1bx": "a bc",
		left + rub + del + right + up + down + "a":  "a",
		"caf\xe9 ":                                  "caf\ufffd ",
	} {
		newTerminal(t, 80).want(keys+"\r", want)
		d := newTerminal(t, 80)
		for _, r := range keys {
			d.want(string(r))
		}
		d.want("\r", want)
	}
	newTerminal(t, 80).want("a\r\nb\nc\r\r", "a", "b", "c", "")
}

func TestHistoryHoldsCommandsAlone(t *testing.T) {
	d := newTerminal(t, 80)
	d.want("one\rtwo\rtwo\r \r", "one", "two", "two", " ")
	for _, prompt := range []mud.Prompt{secret(), {Kind: mud.PromptName}, {Kind: mud.PromptBody}, {}} {
		d.show("", prompt)
		d.want(up+"other\r", "other")
	}
	d.want(up+up+"\r", "one")
	d.want("half"+up+up+down+down+down+"\r", "half")
	d.want(strings.Repeat(up, 9)+"!\r", "one!")

	for i := range 200 {
		d.press(fmt.Sprint(i, "\r"))
	}
	d.want(strings.Repeat(up, 200)+"\r", "100")
}

func TestAPasswordTypedAheadIsNeverShown(t *testing.T) {
	d := newTerminal(t, 80)
	d.keys.WriteString("password\rhush-")
	if line, err := d.ReadLine(); line != "password" || err != nil {
		t.Fatal(line, err)
	}
	d.want("hu") // read before its prompt is known
	d.show("", secret())
	d.want("sx" + rub + "h\x0c")
	d.show("Ann waves.\r\n", secret())
	d.want("\r"+up, "hush-hush")
	d.shows("Ann waves.\nWord:\n> password|")
	if sent := d.screen.sent.String(); strings.Contains(sent, "hu") {
		t.Errorf("sent %q", sent)
	}
}

func TestTalkGoesAboveAHalfTypedLine(t *testing.T) {
	d := newTerminal(t, 12)
	d.want("say one two three" + left + left)
	d.show("Ann waves.\r\n", command())
	d.shows("Ann waves.\n> say one tw\no thr|ee")
	d.want("\r", "say one two three")
	d.shows("Ann waves.\n> say one tw\no three\n> |")
}

func TestADumbTerminalGetsNoEscapes(t *testing.T) {
	d := newTerminal(t, 80)
	d.columns = 0
	d.want("say helxo")
	d.want(left + rub + "l")
	d.show("Ann waves.\r\n", command())
	d.want(end + rub)
	d.shows("> say hello\nAnn waves.\n> say hell|")
	if sent := d.screen.sent.String(); strings.Contains(sent, "\x1b") {
		t.Errorf("sent %q", sent)
	}
}

func TestTypingSendsOnlyItsEcho(t *testing.T) {
	d := newTerminal(t, 80)
	for _, r := range "look\r" {
		d.press(string(r))
	}
	if sent := d.screen.sent.String(); sent != "> look\r\n> " {
		t.Errorf("sent %q", sent)
	}
}

func TestALineOverTheLimitIsRefusedWhole(t *testing.T) {
	d, full, refused := newTerminal(t, 80), strings.Repeat("é", limit/2), mud.ErrLineTooLong.Error()
	d.want(full+"\r", full)
	d.want(full+"x\r"+full+"xx"+rub+"\rlook\r", refused, refused, "look")
	d.want(full+"x\x15look\r", "look")
}

func TestInterruptAbandonsOneThing(t *testing.T) {
	d, gone := newTerminal(t, 80), io.EOF.Error()
	d.want("oops\x03")
	d.shows("> oops^C\n> |")
	d.show("", secret())
	d.want("hush\x03", "")
	d.show("", mud.Prompt{Kind: mud.PromptBody})
	d.want("incr\x03\x03", "cancel")
	d.want("\x03", gone)
	d.want("a\x04"+rub+"\x04", gone)
}

// However a line was arrived at, the screen is as a fresh drawing of it would be.
func TestTheScreenFollowsAnyEditing(t *testing.T) {
	keys := []string{
		"a", "b", " ", "word ", "日", "本語", "e\u0301", coder, france, heart, "👩\u200d", "💻", "🇩", "❤",
		left, left, right, right, home, end, del, rub, rub, "\x17", "\x1bb", "\x1bf", "\x0b",
	}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		width := 5 + random.IntN(12)
		edited, redrawn := newTerminal(t, width), newTerminal(t, width)
		var all string
		for range 60 {
			k := keys[random.IntN(len(keys))]
			all += k
			edited.want(k)
			redrawn.want(k + "\x0c")
			if got, want := edited.screen.String(), redrawn.screen.String(); got != want {
				t.Fatalf("at width %d, %q left\n%s\nwant\n%s", width, all, got, want)
			}
		}
		edited.show("hi\r\n", command())
		edited.shows("hi\n" + redrawn.screen.String())
		line := edited.press("\r")[0]
		squeeze := strings.NewReplacer(" ", "", "\n", "")
		if got := squeeze.Replace(edited.screen.String()); got != squeeze.Replace("hi>"+line+">|") {
			t.Fatalf("%q shows as %q", line, got)
		}
	}
}
