package telnet_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// A realClient is an installed program, and what it is known to do.
type realClient struct {
	name, program string
	args          []string // with PORT for the server's
	terminal      mud.Terminal
	showsPassword bool
	resizes       bool
	interrupts    bool // Ctrl-C goes to the server
}

func realClients() []realClient {
	address := []string{"127.0.0.1", "PORT"}
	tintin := []string{"-G", "-e", "#session parlor 127.0.0.1 PORT"}
	return []realClient{
		{name: "telnet", program: "inetutils-telnet", args: address,
			terminal: mud.Terminal{Colors: 256, Width: 80}, resizes: true, interrupts: true},
		{name: "busybox", program: "busybox", args: []string{"telnet", "127.0.0.1", "PORT"},
			terminal: mud.Terminal{Colors: 256, Width: 80}},
		{name: "plink", program: "plink", args: []string{"-batch", "-telnet", "-P", "PORT", "127.0.0.1"},
			terminal: mud.Terminal{Colors: 16, Width: 80}, resizes: true},
		{name: "plinkraw", program: "plink", args: []string{"-batch", "-raw", "-P", "PORT", "127.0.0.1"}, showsPassword: true},
		{name: "netcat", program: "nc", args: address, showsPassword: true},
		{name: "tintin", program: "tt++", args: tintin,
			terminal: mud.Terminal{Colors: 1 << 24, Width: 80, Unicode: true}, resizes: true},
		{name: "tintinreading", program: "tt++", args: append([]string{"-s"}, tintin...),
			terminal: mud.Terminal{Colors: 1 << 24, Width: 80, Unicode: true, ScreenReader: true}, resizes: true},
		{name: "tinyfugue", program: "tf5", args: append([]string{"-f"}, address...),
			terminal: mud.Terminal{Colors: 16, Width: 79}, resizes: true},
	}
}

// TestRealClients has each program, in a real terminal, sign up and play a day
// of Mini Mystery.
func TestRealClients(t *testing.T) {
	for _, c := range realClients() {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var host *mud.Host
			watcher := mud.Module{Name: "watcher", Setup: func(h *mud.Host) error {
				host = h
				return nil
			}}
			s := mudtest.Start(t, behaviors.Module(), minimystery.Module(), probe(), watcher)
			reported := func() mud.Terminal { return host.Session(c.name).Terminal() }
			p := c.open(t, s)

			c.signUp(p)
			p.waitUntil(fmt.Sprint("the terminal ", c.terminal), func() bool { return reported() == c.terminal })
			if c.interrupts {
				for _, word := range []string{"once", "twice"} {
					p.run("", "send-keys", "-l", word)
					p.waitFor("> " + word)
					p.run("", "send-keys", "C-c")
					p.waitFor(word + "^C")
					p.enter("say "+word, `You say, "`+word+`"`)
				}
			}
			pasteWhileInterrupted(p, s.Join("alice"))
			playADay(p)
			if c.resizes {
				p.run("", "resize-window", "-x", "50")
				p.waitUntil("the new width", func() bool { return reported().Width == c.terminal.Width-30 })
			}
		})
	}
}

func TestAScriptPipedThroughNetcat(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	nc := exec.CommandContext(ctx, program(t, "nc"), "-N", "127.0.0.1", portOf(mudtest.Start(t, minimystery.Module())))
	nc.Stdin = strings.NewReader("alice\nhush-hush\nhush-hush\nmystery start\nmystery submit 1 set 2 visit\nmystery giveup\ntime\n")
	out, err := nc.Output()
	must(t, err)
	got := strings.TrimPrefix(string(out), offers)
	contains(t, got, "\r\nFate: ", "\r\nResult: lost", "\r\nNext puzzles in")
	if !isPlain(got) {
		t.Errorf("got %q", got)
	}
}

// BusyBox hides a password at login and never again.
func TestBusyBoxIsWarnedOfItsSecondPassword(t *testing.T) {
	c := realClient{name: "busybox", program: "busybox", args: []string{"telnet", "127.0.0.1", "PORT"}}
	p := c.open(t, start(t))
	c.signUp(p)
	p.enter("password", "may be visible")
}

// TinTin++ is an independent reader of what the door writes out of band.
func TestTinTinReadsMSSPAndGMCP(t *testing.T) {
	script := filepath.Join(t.TempDir(), "parlor.tin")
	must(t, os.WriteFile(script, []byte(strings.Join([]string{
		`#event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\}}`,
		`#event {IAC WILL MSSP} {#send {\xFF\xFD\x46\}}`,
		`#event {IAC SB GMCP} {#showme {data %0 is %1}}`,
		`#event {IAC SB MSSP} {#showme {status %0 is %1}}`,
		"#session parlor 127.0.0.1 " + portOf(mudtest.Start(t, minimystery.Module())),
	}, "\n")), 0o600))
	p := openPane(t, "tt++", "-G", script)
	p.waitFor("status NAME is Parlor")
	p.waitFor("status PLAYERS is 0")
	p.enter("tintin", "New password:")
	p.enter(mudtest.Password, "Repeat password:")
	p.enter(mudtest.Password, "data Room.Info is {")
	p.waitFor("{name}{The Parlour}")
	p.paste("mystery start\nmystery giveup\n")
	p.waitFor("data Game.Result is {game}{mystery}")
}

func (c realClient) open(t *testing.T, s *mudtest.Server) *pane {
	var args []string
	for _, arg := range c.args {
		args = append(args, strings.ReplaceAll(arg, "PORT", portOf(s)))
	}
	return openPane(t, c.program, args...)
}

// signUp gets the password wrong once, since hiding must last through that.
func (c realClient) signUp(p *pane) {
	p.t.Helper()
	p.waitFor("\nName:")
	if !strings.Contains("\n"+p.text(), "\nWelcome to Parlor,\n") {
		p.t.Errorf("the opening offers have left a mark:\n%s", p.text())
	}
	p.enter(c.name, "New password:")
	p.enter("hush", "A password needs")
	p.enter("hush-hush", "Repeat password:")
	p.enter("hush-hush", "Exits")
	screen := p.text()
	if strings.Contains(screen, "hush") != c.showsPassword || strings.Contains(screen, "may be visible") != c.showsPassword {
		p.t.Errorf("the password and the warning should both be shown or neither (%v):\n%s", c.showsPassword, screen)
	}
}

func pasteWhileInterrupted(p *pane, other *mudtest.Client) {
	p.t.Helper()
	var lines []string
	for i := range 200 {
		lines = append(lines, fmt.Sprintf("repeat { incr %d }", i))
	}
	p.enter("xpaste", "Type or paste")
	p.paste(strings.Join(lines[:100], "\n") + "\n")
	p.waitFor(lines[99])
	other.Do("say hello")
	p.waitFor("\nAlice says, \"hello\"")
	p.paste(strings.Join(lines[100:], "\n") + "\n.\n")
	p.waitFor("Got " + fingerprint(strings.Join(lines, "\n")))
}

func playADay(p *pane) {
	p.t.Helper()
	p.paste("mystery start\nmystery submit 1\nset 2\nvisit\npost register\n.\n")
	p.waitFor("\nFate: ")
	p.enter("mystery giveup", "Result: lost")
}
