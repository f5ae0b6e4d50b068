package mud

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"reflect"
	"strings"
	"time"
)

// A Host is one module's handle on the server. Whatever registers something may
// be called only in Setup, where a mistake stops start-up. The rest may be
// called at any time, from any goroutine.
type Host struct {
	server *Server
	module Module
	log    *slog.Logger
	err    error // the first mistake in Setup
	alias  bool
}

// Name returns the module's name.
func (h *Host) Name() string { return h.module.Name }

// Server is for Parlor's own doors and engine. No other module should need it.
func (h *Host) Server() *Server { return h.server }

// Log returns the module's logger.
func (h *Host) Log() *slog.Logger { return h.log }

// Now returns the server's time, in its zone.
func (h *Host) Now() time.Time { return h.server.now().In(h.server.zone) }

// Go registers a background service. It starts with the server, and must return
// once ctx is done, which is after the last player has left.
func (h *Host) Go(service func(ctx context.Context)) {
	h.mustBeInSetup()
	h.server.services = append(h.server.services, func(ctx context.Context) {
		h.server.contain("a service of "+h.module.Name, func() { service(ctx) })
	})
}

// Listen binds the TCP address in the setting key, and runs serve as a service.
// The listener is closed when the server stops. Nothing happens if the address
// is empty or "off", or the server is offline.
func (h *Host) Listen(key string, serve func(context.Context, net.Listener)) {
	h.mustBeInSetup()
	addr := h.Setting(key)
	if addr == "" || addr == "off" || h.server.offline {
		return
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		if op, ok := errors.AsType[*net.OpError](err); ok {
			err = op.Err
		}
		if !strings.Contains(addr, ":") {
			err = errors.New("give a host and a port, such as 127.0.0.1:4000")
		}
		h.fail(fmt.Errorf("cannot listen on %s (--%s): %w", addr, key, err))
		return
	}
	h.server.listeners[key] = listener
	h.Go(func(ctx context.Context) { serve(ctx, listener) })
}

// Provide registers a value that modules set up later can get with [Need].
func Provide[T any](h *Host, value T) {
	h.claim("provided type", reflect.TypeFor[T]().String())
	h.server.provided[reflect.TypeFor[T]()] = value
}

// Need returns the T that a module in [Module.Needs] provided.
func Need[T any](h *Host) (T, error) {
	value, ok := h.server.provided[reflect.TypeFor[T]()].(T)
	if !ok {
		return value, fmt.Errorf("%s needs a %v; list the module that provides it in Needs",
			h.module.describe(), reflect.TypeFor[T]())
	}
	return value, nil
}

func (h *Host) claim(kind, name string) {
	h.mustBeInSetup()
	h.fail(h.server.claims.claim(kind, name, h.module))
}

func (h *Host) fail(err error) {
	if h.err == nil {
		h.err = err
	}
}

// mustBeInSetup keeps the registries read-only once players can reach them,
// which is why they need no lock.
func (h *Host) mustBeInSetup() {
	if h.server.sealed {
		panic("mud: " + h.module.describe() + " registered something after its Setup")
	}
}

func (h *Host) setUp() error {
	var returned error
	if err := Catch(func() error {
		returned = h.module.Setup(h)
		return nil
	}); err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "panic: "), "\n")
		return fmt.Errorf("%s panicked in Setup: %s", h.module.describe(), cause)
	}
	h.fail(returned)
	return h.err
}
