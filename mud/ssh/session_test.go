package ssh_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestAPipeIsPlainAndRunsToItsEnd(t *testing.T) {
	c := connect(t, start(t))
	c.send("\ufeffalice\r\nhush-hush\nhush-hush\n" + strings.Repeat("x", 20000) + "\n" + strings.Repeat("say café\n", 500) + "say last")
	must(t, c.out.Close())
	must(t, c.session.Wait())
	got := c.rest()
	count(t, got, "may be visible", 1)
	count(t, got, "too long", 1)
	count(t, got, "> \nYou say, \"cafe\"\n", 500)
	if !strings.HasSuffix(got, "\"last\"\n> \n") || strings.ContainsAny(got, "\r\x1b") {
		t.Errorf("got %q", got)
	}
}

func TestATerminalEditsHidesAndResizes(t *testing.T) {
	s := start(t)
	bob, c := s.Join("bob"), open(t, s, clientConfig(t, "anyone"))
	must(t, c.session.RequestPty("vt100", 24, 50, nil))
	got := c.start().logIn("alice")
	contains(t, got, "Name: alice\r\n", "New password: \r\nRepeat password: \r\n")
	count(t, got, "may be visible", 0)

	c.send("say hel")
	c.until("say hel")
	bob.Do("say hi")
	if got := c.until("> say hel"); got != "\r\x1b[KBob says, \"hi\"\r\n> say hel" {
		t.Errorf("talk came as %q", got)
	}
	c.want("lx\x7fo", `You say, "hello"`)
	c.want("\x1b[A\x1b[A!", `You say, "hello!"`) // nothing from before login is recalled

	must(t, c.session.WindowChange(24, 100))
	_, _ = c.session.SendRequest("ping", true, nil) // answered after the change
	c.want("xterminal", fmt.Sprint(mud.Terminal{Width: 100}))
	c.send("\x04")
	must(t, c.session.Wait())
}

func TestWhatAClientSaysOfItsTerminal(t *testing.T) {
	s, key := start(t), newKey(t)
	attach(t, s, "alice", key)
	for _, c := range []struct {
		name, env string
		modes     ssh.TerminalModes
		want      mud.Terminal
	}{
		{"xterm", "", nil, mud.Terminal{Colors: 16}},
		{"xterm-256color", "LANG=en_GB.UTF-8", nil, mud.Terminal{Colors: 256, Unicode: true}},
		{"xterm", "COLORTERM=truecolor", ssh.TerminalModes{ssh.ECHO: 1, ssh.IUTF8: 1}, mud.Terminal{Colors: 1 << 24, Unicode: true}},
		{"xterm", "LANG=de_DE.ISO-8859-1", ssh.TerminalModes{ssh.IUTF8: 1}, mud.Terminal{Colors: 16}},
		{"xterm", "NO_COLOR=1", ssh.TerminalModes{ssh.IUTF8: 0}, mud.Terminal{}},
		{"dumb", "", nil, mud.Terminal{}},
	} {
		client := open(t, s, clientConfig(t, "anyone", key))
		must(t, client.session.RequestPty(c.name, 0, 0, c.modes))
		if name, value, ok := strings.Cut(c.env, "="); ok {
			must(t, client.session.Setenv(name, value))
		}
		client.start().until("\n> ")
		client.want("xterminal", fmt.Sprint(c.want))
		client.quit()
	}
}

func TestOnlyTheGameIsOffered(t *testing.T) {
	s := start(t)
	c := open(t, s, clientConfig(t, "anyone"))
	granted := func(request string, payload []byte) error {
		if ok, err := c.session.SendRequest(request, true, payload); !ok {
			return errors.Join(err, errors.New("refused"))
		}
		return nil
	}
	_, second := c.conn.NewSession()
	_, local := c.conn.Dial("tcp", s.MUD().Addr("listen").String())
	_, remote := c.conn.Listen("tcp", "127.0.0.1:0")
	for what, err := range map[string]error{
		"a second session": second, "local forwarding": local, "remote forwarding": remote,
		"a command":        granted("exec", ssh.Marshal(struct{ Command string }{"look"})),
		"a subsystem":      c.session.RequestSubsystem("sftp"),
		"agent forwarding": granted("auth-agent-req@openssh.com", nil),
		"X11":              granted("x11-req", nil),
		"a variable":       c.session.Setenv("PATH", "/"),
		"a cut request":    granted("pty-req", []byte{0, 0}),
	} {
		if err == nil {
			t.Errorf("%s was granted", what)
		}
	}
	c.start()
	if granted("shell", nil) == nil {
		t.Error("a second shell was granted")
	}
	c.arrivesAs("")
}

func TestAClientWithOnlyAPasswordIsAskedForItsName(t *testing.T) {
	s := start(t)
	s.Join("alice").Close()
	config := clientConfig(t, "alice")
	config.Auth = []ssh.AuthMethod{ssh.Password(mudtest.Password)}
	open(t, s, config).start().arrivesAs("")
}

func TestTheHostKeyIsKeptAndOwesNothingToTheSecret(t *testing.T) {
	s := start(t)
	fingerprint := func(s *mudtest.Server) (seen string) {
		config := clientConfig(t, "anyone")
		config.HostKeyCallback = func(_ string, _ net.Addr, key ssh.PublicKey) error {
			seen = ssh.FingerprintSHA256(key)
			return nil
		}
		open(t, s, config).start().arrivesAs("")
		return seen
	}
	first, twin := fingerprint(s), s.Config
	contains(t, s.Log(), first)
	s.Restart()
	twin.DB = ""
	if again, other := fingerprint(s), fingerprint(mudtest.StartWith(t, twin)); again != first || other == first {
		t.Errorf("%s, then %s, and %s on another server", first, again, other)
	}
}

func TestStoppingEndsEveryKindOfConnection(t *testing.T) {
	s := start(t)
	silent := dial(t, s)
	waiting := open(t, s, clientConfig(t, "anyone"))
	playing := connect(t, s)
	playing.logIn("alice")
	s.Stop()
	contains(t, playing.rest(), "closing for now")
	waiting.rest()
	_, err := io.ReadAll(silent)
	must(t, err)
}

func TestTheDoorIsShutByDefault(t *testing.T) {
	s := start(t, map[string]string{"ssh": ""})
	s.Join("alice").Want("key", "no such command")
	if s.MUD().Addr("ssh") != nil {
		t.Error("it is listening")
	}
}
