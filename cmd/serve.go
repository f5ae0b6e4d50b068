package cmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

func (p *program) serve([]string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // a log reader that goes away must not take the server with it

	var hostKey string
	p.modules = append(slices.Clone(p.modules), hostKeyReader(&hostKey))
	h, err := p.open(ctx, false, os.Stdout, nil)
	switch {
	case errors.Is(err, errInterrupted):
		return nil
	case errors.Is(err, persist.ErrLocked):
		return fmt.Errorf("%w; stop that one, or give this one another --db", err)
	case err != nil:
		return err
	}
	defer runtime.KeepAlive(ballast())
	var reloads sync.WaitGroup
	reloads.Go(func() { h.reloadOn(ctx, hangUps) })
	h.log.Info("serving", "version", version(), "db", h.path)
	awaitBackups := h.backups.start(ctx, backupFolder{dir: p.setting("backups"), db: h.path})
	fmt.Print(p.welcome(h, hostKey))
	h.server.Run(ctx)
	reloads.Wait()
	awaitBackups()
	h.log.Info("stopped")
	return h.db.Close()
}

// hostKeyReader learns the fingerprint that an open SSH door provides.
func hostKeyReader(fingerprint *string) mud.Module {
	return mud.Module{Name: "cmdserve", Title: "the command line", Setup: func(h *mud.Host) error {
		if key, err := mud.Need[interface{ HostKeyFingerprint() string }](h); err == nil {
			*fingerprint = key.HostKeyFingerprint()
		}
		return nil
	}}
}

// ballast makes the collector wait for more garbage. The live heap is only a few
// megabytes, so a busy server would otherwise collect, and scan every player's
// stack, dozens of times a second. It is never touched, so it takes no real memory.
func ballast() []byte {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil // the operator is tuning it
	}
	return make([]byte, 32<<20)
}

func (h *host) reloadOn(ctx context.Context, signals <-chan os.Signal) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-signals:
			if err := h.server.Reload(); err != nil {
				h.log.Error("reload failed", "error", err.Error())
			} else {
				h.log.Info("reloaded")
			}
		}
	}
}

// welcome says how to reach every port that a module has bound.
func (p *program) welcome(h *host, hostKey string) string {
	var out strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "  %-12s%s\n", label, fmt.Sprintf(format, args...))
	}
	out.WriteString(h.server.Title() + " is open.\n\n")
	for _, s := range p.settings {
		addr, ok := h.server.Addr(s.Key).(*net.TCPAddr)
		if !ok {
			continue
		}
		switch local := reachable(addr); s.Key {
		case "ssh":
			row("With SSH", "%s", h.sshCommand())
			if hostKey != "" {
				row("Host key", "%s", hostKey)
			}
		case "listen":
			row("Play", "%s", h.telnetCommand())
		case "tls-listen":
			row("With TLS", "telnets://%s", local)
		case "web":
			row("Browser", "http://%s/", local)
		case "metrics":
			row("Metrics", "http://%s/metrics", local)
		default:
			row(s.Key+" ", "%s", local)
		}
	}
	row("Database", "%s", text.Clean(h.path))
	if h.backups.on() {
		row("Backups", "%s", text.Clean(h.backups.folder.dir))
	}
	if h.server.Closed() {
		row("Joining", "by invitation; make one with: parlor admin admit")
	}
	if clock := p.setting("clock"); clock != "" {
		row("Clock", "pretended, from %s", text.Clean(clock))
	}
	out.WriteString("\n")
	out.WriteString(h.whoCanConnect())
	out.WriteString("Press Ctrl-C to stop.\n")
	return out.String()
}

func (h *host) whoCanConnect() string {
	var advice string
	for _, key := range []string{"listen", "ssh"} {
		switch addr, ok := h.server.Addr(key).(*net.TCPAddr); {
		case ok && !addr.IP.IsLoopback():
			return fmt.Sprintf("Others can connect too, at port %d of this machine.\n", addr.Port)
		case ok && advice == "":
			advice = fmt.Sprintf("Only this machine can connect.\nTo let others in, add --%s 0.0.0.0:%d\n", key, addr.Port)
		}
	}
	return advice
}

// sshCommand is empty if that door is shut.
func (h *host) sshCommand() string {
	addr, ok := h.server.Addr("ssh").(*net.TCPAddr)
	if !ok {
		return ""
	}
	return fmt.Sprintf("ssh -p %d anyone@%s", addr.Port, reachable(addr).IP)
}

// telnetCommand is empty if that door is shut.
func (h *host) telnetCommand() string {
	addr, ok := h.server.Addr("listen").(*net.TCPAddr)
	if !ok {
		return ""
	}
	return fmt.Sprintf("telnet %s %d", reachable(addr).IP, addr.Port)
}

// reachable turns "every address" into one that can be typed.
func reachable(addr *net.TCPAddr) *net.TCPAddr {
	if addr.IP.IsUnspecified() {
		return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: addr.Port}
	}
	return addr
}
