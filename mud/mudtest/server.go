// Package mudtest runs a real server inside a test: a real database file, a
// real telnet socket on loopback, scripted clients, a clock that stands still
// until it is set, and dice that fall the same way on every run.
package mudtest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/persist"
)

// Config says what server to start.
type Config struct {
	// Modules are installed beside the telnet door, which must not be listed.
	Modules []mud.Module
	// Settings go over these defaults: a free port, the secret "mudtest", and
	// loopback trusted. Set "trusted" to "" to test pacing and quotas.
	Settings map[string]string
	// DB is the database file; if empty, a new one in the test's folder.
	DB string
}

// A Server is a running server. It stops when the test ends.
type Server struct {
	// Config is what the server was started with. Changes take effect at the
	// next [Server.Restart].
	Config Config

	t      testing.TB
	server *mud.Server
	stop   func()

	mu    sync.Mutex
	now   time.Time
	rolls int
	log   bytes.Buffer
}

// Start starts a server with the given modules and default settings.
func Start(t testing.TB, modules ...mud.Module) *Server {
	t.Helper()
	return StartWith(t, Config{Modules: modules})
}

// StartWith starts a server. Its clock reads 2027-01-15 12:00 UTC.
func StartWith(t testing.TB, config Config) *Server {
	t.Helper()
	if config.DB == "" {
		config.DB = filepath.Join(t.TempDir(), "parlor.db")
	}
	s := &Server{Config: config, t: t, now: time.Date(2027, 1, 15, 12, 0, 0, 0, time.UTC), stop: func() {}}
	t.Cleanup(func() {
		s.Stop()
		if t.Failed() {
			t.Logf("server log:\n%s", s.Log())
		}
	})
	s.Restart()
	return s
}

// Restart stops the server if it is running, and starts it on the same
// database. Clients have to connect again.
func (s *Server) Restart() {
	s.t.Helper()
	s.Stop()
	db, err := persist.Open(s.Config.DB)
	if err != nil {
		s.t.Fatal(err)
	}
	settings := map[string]string{"listen": "127.0.0.1:0", "secret": "mudtest", "trusted": "127.0.0.0/8"}
	maps.Copy(settings, s.Config.Settings)
	log := slog.New(slog.NewTextHandler(logWriter{s}, nil))
	options := mud.Options{DB: db, Settings: settings, Now: s.Now, RandomSeed: s.roll, Log: log}
	server, err := mud.New(options, append([]mud.Module{telnet.Module()}, s.Config.Modules...)...)
	if err != nil {
		_ = db.Close()
		s.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { server.Run(ctx) })
	s.server, s.stop = server, sync.OnceFunc(func() {
		cancel()
		running.Wait()
		if err := db.Close(); err != nil {
			s.t.Error(err)
		}
	})
}

// Stop stops the server and closes its database.
func (s *Server) Stop() { s.stop() }

// MUD returns the server itself, for its addresses, stats and admin chores.
func (s *Server) MUD() *mud.Server { return s.server }

// Now returns the time on the server's clock.
func (s *Server) Now() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// SetTime sets the server's clock, and returns once whatever was waiting for
// that time has run.
func (s *Server) SetTime(now time.Time) {
	s.mu.Lock()
	s.now = now
	s.mu.Unlock()
	s.server.Tick()
}

// roll stands in for chance, or a test whose guess is wrong would now and then be right.
func (s *Server) roll() [32]byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rolls++
	return sha256.Sum256(fmt.Append(nil, s.rolls))
}

// Log returns what the server has logged so far.
func (s *Server) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

type logWriter struct{ *Server }

func (w logWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(p)
}
