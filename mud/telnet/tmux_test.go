package telnet_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// program finds an installed program, which only CI insists on.
func program(t *testing.T, name string) string {
	t.Helper()
	for _, candidate := range []string{name, "/usr/games/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", name)
	}
	t.Skipf("%s is not installed", name)
	return ""
}

// A pane is a real terminal, in a tmux server of its own.
type pane struct {
	t         *testing.T
	tmux, dir string
}

// openPane runs a program at 80 columns, with no personal start-up files.
func openPane(t *testing.T, name string, args ...string) *pane {
	t.Helper()
	p := &pane{t: t, tmux: program(t, "tmux")}
	path := program(t, name)
	var err error
	p.dir, err = os.MkdirTemp("", "pane") // the test's own folder is too long a name for a socket
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(p.dir)) })
	p.run("", append([]string{"new-session", "-d", "-x", "80", "-y", "50", "env", "TERM=xterm-256color", path}, args...)...)
	t.Cleanup(func() { p.run("", "kill-server") })
	return p
}

func (p *pane) run(stdin string, args ...string) string {
	p.t.Helper()
	command := exec.Command(p.tmux, append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(p.dir, "socket")}, args...)...)
	command.Env = []string{"HOME=" + p.dir, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	command.Stdin = strings.NewReader(stdin)
	out, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("tmux %s: %v: %s", args[0], err, out)
	}
	return string(out)
}

// text returns the screen and what has scrolled off it.
func (p *pane) text() string {
	p.t.Helper()
	return p.run("", "capture-pane", "-p", "-S", "-")
}

// waitUntil polls, since tmux has no way to wait for text.
func (p *pane) waitUntil(what string, done func() bool) {
	p.t.Helper()
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for giveUp := time.Now().Add(patience); !done(); <-poll.C {
		if time.Now().After(giveUp) {
			p.t.Fatalf("waiting for %q; the screen is:\n%s", what, p.text())
		}
	}
}

func (p *pane) waitFor(want string) {
	p.t.Helper()
	p.waitUntil(want, func() bool { return strings.Contains(p.text(), want) })
}

// enter types a line, and waits for a sign of its reply.
func (p *pane) enter(line, sign string) {
	p.t.Helper()
	p.run("", "send-keys", "-l", line, ";", "send-keys", "Enter")
	p.waitFor(sign)
}

func (p *pane) paste(lines string) {
	p.t.Helper()
	p.run(lines, "load-buffer", "-", ";", "paste-buffer")
}
