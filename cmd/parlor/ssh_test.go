//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// tool runs an installed program in the site, which only CI insists on having.
func (s *site) tool(name string, args ...string) *exec.Cmd {
	s.t.Helper()
	if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "" {
		s.t.Skipf("%s is not installed", name)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	s.t.Cleanup(cancel)
	c := exec.CommandContext(ctx, name, args...)
	c.Dir, c.Env = s.dir, []string{"HOME=" + s.dir, "PATH=" + os.Getenv("PATH"), "TERM=vt100"}
	return c
}

// ssh runs the command that the server printed, with no personal files and no
// agent. It returns a function that types a line and reads through a sign.
func (s *site) ssh(v *server, hostKeyChecking string) (enter func(line, sign string) string) {
	s.t.Helper()
	c := s.tool("ssh", strings.Fields("-tt -F /dev/null -i key -o IdentitiesOnly=yes -o IdentityAgent=none -o HostKeyAlias=parlor"+
		" -o UserKnownHostsFile=known -o GlobalKnownHostsFile=none -o StrictHostKeyChecking="+hostKeyChecking+
		find(s.t, v.welcome, `With SSH +ssh( .*)`))...)
	keys, err := c.StdinPipe()
	must(s.t, err)
	stdout, err := c.StdoutPipe()
	must(s.t, err)
	must(s.t, c.Start())
	s.t.Cleanup(func() {
		keys.Close()
		must(s.t, c.Wait())
	})
	screen := client{in: bufio.NewReader(stdout)}
	return func(line, sign string) string {
		s.t.Helper()
		fmt.Fprint(keys, line+"\r")
		got, err := screen.until(sign)
		must(s.t, err)
		return got
	}
}

func TestANewcomerWithOnlySSH(t *testing.T) {
	s := newSite(t)
	must(t, s.tool("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key").Run())
	v := s.serve("--ssh", "127.0.0.1:0")
	bob := v.join("Bob")
	bob.doAll("whatevle start", "whatevle giveup")
	answer := bob.answer("whatevle")

	enter := s.ssh(v, "accept-new")
	enter("Ada", "New password: ")
	lacks(t, enter(password, "Repeat password: ")+enter(password, "Exits"), password)
	enter("key add", "Your key is attached")
	enter("whatevle start", "whatevle guess")
	enter("whatevle guess "+answer, "Result: won")
	enter("whatevle boast", "boasts of Whatevle")
	has(t, bob.do(""), "Ada boasts of Whatevle")

	known, err := s.tool("ssh-keygen", "-l", "-f", "known").Output()
	must(t, err)
	has(t, string(known), find(t, v.welcome, `Host key +(SHA256:\S+)`))
	v.stop()

	enter = s.ssh(s.serve("--ssh", "127.0.0.1:0"), "yes")
	again := enter("whatevle board", "Result: won")
	has(t, again, "logged you in as Ada")
	lacks(t, again, "Name: ")
}

func TestPlayEditsLinesAtATerminal(t *testing.T) {
	s := newSite(t)
	socket, err := os.MkdirTemp("", "pane") // the site's own name is too long for a socket
	must(t, err)
	defer os.RemoveAll(socket) //nolint:errcheck // it is only a temporary folder
	tmux := func(args ...string) string {
		out, err := s.tool("tmux", append([]string{"-f", os.DevNull, "-S", socket + "/s"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %q: %v: %s", args, err, out)
		}
		return string(out)
	}
	press := func(sign string, keys ...string) {
		tmux(append([]string{"send-keys"}, keys...)...)
		eventually(t, sign, func() bool { return strings.Contains(tmux("capture-pane", "-p", "-S", "-"), sign) })
	}
	// The shell outlives Ctrl-C, to see whether the terminal was put back.
	tmux("new-session", "-d", "sh", "-c",
		`trap : INT; was=$(stty -g); RUN_AS_PARLOR=1 "$0" play && [ "$was" = "$(stty -g)" ] && echo restored; read -r _`, s.program[0])
	defer tmux("kill-server")
	press("\n>")
	press(`You say, "hello"`, "say hllo", "Left", "Left", "Left", "e", "Enter")
	press(`You say, "hello again"`, "Up", " again", "Enter")
	press("\nrestored", "C-c")
}
