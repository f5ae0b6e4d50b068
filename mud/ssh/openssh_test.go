package ssh_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// A home is a folder for OpenSSH, which is kept from all personal files and any agent.
type home struct {
	t      *testing.T
	dir    string
	server *mudtest.Server
	env    []string
}

func newHome(t *testing.T, s *mudtest.Server) *home {
	if _, err := exec.LookPath("ssh"); err != nil && os.Getenv("CI") == "" {
		t.Skip("ssh is not installed")
	}
	return &home{t: t, dir: t.TempDir(), server: s}
}

func (h *home) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	h.t.Cleanup(cancel)
	c := exec.CommandContext(ctx, program, args...)
	c.Dir, c.Env = h.dir, append([]string{"HOME=" + h.dir, "PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "LANG=C.UTF-8"}, h.env...)
	return c
}

func (h *home) makeKey(name, kind, passphrase string) {
	must(h.t, h.command("ssh-keygen", "-q", "-a", "1", "-t", kind, "-N", passphrase, "-f", name).Run())
}

func (h *home) ssh(args string) *exec.Cmd {
	port := h.server.MUD().Addr("ssh").(*net.TCPAddr).Port
	return h.command("ssh", strings.Fields(fmt.Sprintf("-F %s -p %d -o UserKnownHostsFile=known -o GlobalKnownHostsFile=none"+
		" -o StrictHostKeyChecking=accept-new -o IdentityAgent=none -o IdentityFile=none -o IdentitiesOnly=yes %s",
		os.DevNull, port, args))...)
}

func (h *home) connect(args string) *client {
	h.t.Helper()
	c := h.ssh(args + " anyone@127.0.0.1")
	out, err := c.StdinPipe()
	must(h.t, err)
	in, err := c.StdoutPipe()
	must(h.t, err)
	var complaints strings.Builder
	c.Stderr = &complaints
	must(h.t, c.Start())
	h.t.Cleanup(func() {
		out.Close()
		if c.Wait() != nil {
			h.t.Errorf("ssh %s: %v\n%s", args, c.ProcessState, &complaints)
		}
	})
	return &client{t: h.t, in: bufio.NewReader(in), out: out}
}

func (h *home) attach(name, args string) {
	h.t.Helper()
	c := h.connect(args)
	c.logIn(name)
	c.want("key add", "Your key is attached")
	c.quit()
}

func TestOpenSSHWithNoKey(t *testing.T) {
	h := newHome(t, start(t))
	h.connect("").arrivesAs("")
	h.connect("-o BatchMode=yes -l nokey").arrivesAs("")

	c := h.connect("-tt -o SendEnv=LANG")
	count(t, c.logIn("alice"), mudtest.Password, 0)
	c.want("xterminax\x7fl", fmt.Sprint(mud.Terminal{Colors: 256, Unicode: true}))
	c.quit()
}

func TestOpenSSHIsKnownByAnyOfItsKeys(t *testing.T) {
	h := newHome(t, start(t))
	for name, kind := range map[string]string{"a": "ed25519", "b": "ecdsa", "c": "rsa"} {
		h.makeKey(name, kind, "")
	}
	h.attach("alice", "-o BatchMode=yes -i c")
	for _, keys := range []string{"-i c -i a", "-i a -i c", "-i a -i b -i c"} {
		h.connect("-o BatchMode=yes " + keys).arrivesAs("Alice")
	}
	h.connect("-i a -i b").arrivesAs("")
	h.attach("bob", "-o BatchMode=yes -i b -i a")
	h.connect("-i a -i b").arrivesAs("Bob")
}

// OpenSSH offers a key that it has only the public half of.
func TestOpenSSHWithSomeoneElsesPublicKey(t *testing.T) {
	h := newHome(t, start(t))
	h.makeKey("alices", "ed25519", "")
	h.makeKey("own", "ed25519", "")
	h.attach("alice", "-i alices")
	must(t, os.Remove(filepath.Join(h.dir, "alices")))
	for _, keys := range []string{"-i alices", "-i alices -i own", "-i own -i alices"} {
		h.connect(keys).arrivesAs("")
	}
}

func TestOpenSSHAsksForAPassphraseOnce(t *testing.T) {
	s := start(t)
	h := newHome(t, s)
	h.makeKey("locked", "ed25519", "sesame")
	must(t, h.command("mkfifo", "asked", "answer").Run())
	// A shell writes it, since a file that this process holds open during a fork cannot be run.
	must(t, h.command("sh", "-c", `printf '#!/bin/sh\necho >asked; read -r line <answer; echo "$line"' >ask; chmod +x ask`).Run())
	h.env = []string{"SSH_ASKPASS=./ask", "SSH_ASKPASS_REQUIRE=force"}

	for _, typed := range []string{"sesame", ""} {
		c := h.connect("-i locked")
		must(t, h.command("cat", "asked").Run())
		s.SetTime(s.Now().Add(3 * time.Second))
		must(t, h.command("sh", "-c", "echo "+typed+" >answer").Run())
		c.arrivesAs("")
	}
}

func TestOpenSSHGetsNothingButTheGame(t *testing.T) {
	s := start(t)
	h := newHome(t, s)
	for args, want := range map[string]string{
		"anyone@127.0.0.1 look":                                       "exec request failed",
		"-s anyone@127.0.0.1 sftp":                                    "subsystem request failed",
		"-W " + s.MUD().Addr("listen").String() + " anyone@127.0.0.1": "only the game",
		"-o ExitOnForwardFailure=yes -R 127.0.0.1:0:" + s.MUD().Addr("listen").String() + " anyone@127.0.0.1": "forwarding failed",
	} {
		if out, err := h.ssh(args).CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("ssh %s: %v\n%s", args, err, out)
		}
	}
}
