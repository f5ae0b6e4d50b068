package cmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"sync"
	"syscall"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

func (p *program) serve([]string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // a log reader that goes away must not take the server with it

	h, err := p.open(false)
	if errors.Is(err, persist.ErrLocked) {
		return fmt.Errorf("%w; stop that one, or give this one another --db", err)
	} else if err != nil {
		return err
	}
	defer runtime.KeepAlive(ballast())
	var reloads sync.WaitGroup
	reloads.Go(func() { h.reloadOn(ctx, hangUps) })
	h.log.Info("serving", "version", version(), "db", h.path)
	fmt.Print(p.welcome(h))
	h.server.Run(ctx)
	reloads.Wait()
	h.log.Info("stopped")
	return h.db.Close()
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
func (p *program) welcome(h *host) string {
	var out strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "  %-12s%s\n", label, fmt.Sprintf(format, args...))
	}
	out.WriteString("Parlor is open.\n\n")
	for _, s := range p.settings {
		addr, ok := h.server.Addr(s.Key).(*net.TCPAddr)
		if !ok {
			continue
		}
		switch local := reachable(addr); s.Key {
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
	out.WriteString("\n")
	if addr, ok := h.server.Addr("listen").(*net.TCPAddr); ok && addr.IP.IsLoopback() {
		fmt.Fprintf(&out, "Only this machine can connect.\nTo let others in, add --listen 0.0.0.0:%d\n", addr.Port)
	} else if ok {
		fmt.Fprintf(&out, "Others can connect too, at port %d of this machine.\n", addr.Port)
	}
	out.WriteString("Press Ctrl-C to stop.\n")
	return out.String()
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
