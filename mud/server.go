package mud

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// Options are what a [Server] is made from. Only DB is required.
type Options struct {
	// DB holds all state. The caller closes it after [Server.Run] returns.
	DB *persist.DB
	// Settings override defaults, by [Setting.Key]. An unknown key is an error.
	Settings map[string]string
	// Log receives the log; nil discards it.
	Log *slog.Logger
	// Now replaces [time.Now] for the calendar and for quotas.
	Now func() time.Time
	// RandomSeed replaces [Server.RandomSeed], so that a test is dealt the same on every run.
	RandomSeed func() [32]byte
	// Offline keeps every front door shut, for [Server.Play] and account chores.
	Offline bool
}

// A Server runs modules for players. It, its methods, [New], [Options] and [Stats] are
// for Parlor's own command line, doors and engine, and may change in any release. A
// host calls cmd.Main, and a module has all that it needs in its [Host].
type Server struct {
	db        *persist.DB
	log       *slog.Logger
	now       func() time.Time
	chance    func() [32]byte
	offline   bool
	settings  map[string]string
	displaced map[string]string // see [Settings]
	modules   []Module
	limits    limits
	trusted   []netip.Prefix
	zone      *time.Location
	secret    []byte
	title     string
	closed    bool
	accounts  *accounts

	// Filled in by Setup, and read-only once sealed.
	sealed      bool
	claims      claims
	commands    commands
	handlers    map[reflect.Type]*handlers
	provided    map[reflect.Type]any
	behaviors   []string
	cards       []Card
	cardSources []func() []Card
	listeners   map[string]net.Listener
	services    []func(context.Context)

	roster   roster
	pacer    pacer
	warnings *Quota // by address, so that a flood cannot fill the log
	alarms   alarms
	began    time.Time // what sessions measure their timeouts from

	commandsRun, faults, dropped atomic.Uint64
}

// New sets up the modules and binds their ports, which stay bound until
// [Server.Run] returns.
func New(options Options, modules ...Module) (*Server, error) {
	if options.DB == nil {
		return nil, errors.New("mud: Options.DB is required")
	}
	s := &Server{
		db: options.DB, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler)), now: options.Now,
		chance: options.RandomSeed, offline: options.Offline, settings: map[string]string{}, claims: claims{},
		handlers: map[reflect.Type]*handlers{}, provided: map[reflect.Type]any{},
		listeners: map[string]net.Listener{}, roster: newRoster(), began: time.Now(),
		alarms: alarms{wake: make(chan struct{}, 1)},
	}
	if s.now == nil {
		s.now = time.Now
	}
	if err := s.setUp(options.Settings, modules); err != nil {
		s.closeListeners()
		return nil, err
	}
	return s, nil
}

func (s *Server) setUp(overrides map[string]string, listed []Module) error {
	settings, displaced, err := Settings(listed...)
	if err != nil {
		return err
	}
	s.displaced = displaced
	for _, setting := range settings {
		s.settings[setting.Key] = setting.Default
	}
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		if _, known := s.settings[key]; !known {
			return fmt.Errorf("no installed module has the setting %q", key)
		}
		s.settings[key] = overrides[key]
	}
	s.modules, err = ordered(listed)
	if err != nil {
		return err
	}
	for _, m := range s.modules {
		h := &Host{server: s, module: m, log: s.log.With("module", m.Name)}
		if err := h.setUp(); err != nil {
			return err
		}
	}
	s.sealed = true
	return raise(s, Starting{}, nil)
}

// Run serves until ctx is done. It then tells the players, and returns once
// every connection and service has ended. Call it once.
func (s *Server) Run(ctx context.Context) {
	serviceCtx, stopServices := context.WithCancel(context.WithoutCancel(ctx))
	var services sync.WaitGroup
	for _, service := range s.services {
		services.Go(func() { service(serviceCtx) })
	}
	services.Go(func() { s.ringAlarms(ctx) })
	s.watch(ctx)
	s.closeListeners()
	for _, session := range s.roster.close() {
		session.Close(text.Linef("The parlour is closing for now. Everything you did is saved."))
	}
	s.roster.connected.Wait()
	stopServices()
	services.Wait()
	s.accounts.hasher.Close()
}

// watch enforces every session's timeouts, so that none needs a timer of its own.
func (s *Server) watch(ctx context.Context) {
	shortest := min(s.limits.login, s.limits.idle, s.limits.stall)
	ticker := time.NewTicker(max(min(time.Second, shortest/4), time.Millisecond))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			now := s.uptime()
			for _, session := range s.roster.connections() {
				session.checkTimeouts(now)
			}
			s.pacer.sweep()
		}
	}
}

func (s *Server) uptime() time.Duration { return time.Since(s.began) }

func (s *Server) closeListeners() {
	for _, listener := range s.listeners {
		listener.Close()
	}
}

// Addr returns the address bound for a setting such as "listen", or nil.
func (s *Server) Addr(key string) net.Addr {
	if listener, ok := s.listeners[key]; ok {
		return listener.Addr()
	}
	return nil
}

// Reload raises [Reloading], and returns any errors. Every guard runs, so that a
// mistake in one module's file does not keep another's from being read.
func (s *Server) Reload() error {
	var errs []error
	on := s.handlersFor(reflect.TypeFor[Reloading]())
	for _, guard := range on.guards {
		errs = append(errs, dispatch(s, handlers{guards: []any{guard}}, Reloading{}, nil))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return dispatch(s, handlers{listeners: on.listeners}, Reloading{}, nil)
}

// Stats are a server's vital signs. The counts run from start-up.
type Stats struct {
	Connections int    // open now, logged in or not
	Players     int    // logged in now
	Commands    uint64 // commands run
	Faults      uint64 // errors and panics in modules
	Dropped     uint64 // clients dropped for not reading
}

// Stats returns the server's vital signs.
func (s *Server) Stats() Stats {
	connections, players := s.roster.counts()
	return Stats{connections, players, s.commandsRun.Load(), s.faults.Load(), s.dropped.Load()}
}

// contain runs a module's code so that a panic costs only that call.
func (s *Server) contain(what string, fn func()) {
	if err := Catch(func() error {
		fn()
		return nil
	}); err != nil {
		s.faults.Add(1)
		s.log.Error("panic", "in", what, "error", err.Error())
	}
}
