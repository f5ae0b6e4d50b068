package cmd

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// A host is a server with its open database.
type host struct {
	path    string
	db      *persist.DB
	server  *mud.Server
	world   *behaviors.World // nil if the host has none
	log     *slog.Logger
	control *control.Server // nil if its socket could not be made
}

// ownModule declares the command line's settings as any module would, so that a
// clash with another's is reported in the usual way.
func ownModule(h *host) mud.Module {
	return mud.Module{
		Name: "cmd", Title: "the command line", Stock: true,
		Settings: []mud.Setting{
			{Key: "db", Default: "parlor.db", Arg: "FILE", Help: "The database, which holds everything"},
			{Key: "config", Arg: "FILE", Help: "Read settings from this TOML file"},
			{Key: "metrics", Arg: "ADDR", Help: "Serve /metrics and /healthz at this address"},
			{Key: "log-level", Default: "info", Arg: "LEVEL", Help: "Log from this level up: debug, info, warn or error"},
			{Key: "log-format", Default: "text", Arg: "FORMAT", Help: "Log as text or json"},
		},
		Setup: func(m *mud.Host) error {
			h.world, _ = mud.Need[*behaviors.World](m)
			m.Listen("metrics", func(ctx context.Context, listener net.Listener) { h.serveMetrics(ctx, listener) })
			m.Go(func(ctx context.Context) {
				if h.control != nil {
					h.control.Serve(ctx, h.do)
				}
			})
			return nil
		},
	}
}

// open takes the database first, so that a second server on the same file hears
// of that and not of a port.
func (p *program) open(offline bool) (*host, error) {
	log, err := newLogger(os.Stderr, p.setting("log-level"), p.setting("log-format"))
	if err != nil {
		return nil, p.values.Locate(err)
	}
	h := &host{path: p.setting("db"), log: log}
	if h.db, err = openDatabase(h.path); err != nil {
		return nil, err
	}
	options := mud.Options{DB: h.db, Settings: p.values.Texts(), Log: log, Offline: offline}
	if h.server, err = mud.New(options, append(slices.Clone(p.modules), ownModule(h))...); err != nil {
		_ = h.db.Close()
		return nil, p.values.Locate(err)
	}
	if h.control, err = control.Listen(h.path); err != nil {
		log.Warn("no control socket, so backup, check, export and the other chores must wait until this process ends", "error", err.Error())
	}
	return h, nil
}

// openDatabase opens the file for writing, and says what to do about damage.
func openDatabase(path string) (*persist.DB, error) {
	db, err := persist.Open(path)
	if errors.Is(err, persist.ErrDamaged) {
		if file, unreadable := persist.OpenReader(path); unreadable == nil {
			_ = file.Close()
			return nil, fmt.Errorf("%w; restore a backup, or save what can be read with: parlor repair NEW.db", err)
		}
	}
	return db, err
}

// withModules runs do on an offline server, over a database that is nobody else's.
func (p *program) withModules(db *persist.DB, do func(*host) error) (err error) {
	h := &host{db: db}
	options := mud.Options{DB: db, Settings: p.values.Texts(), Offline: true}
	if h.server, err = mud.New(options, append(slices.Clone(p.modules), ownModule(h))...); err != nil {
		return p.values.Locate(err)
	}
	err = do(h)
	stopped, stop := context.WithCancel(context.Background())
	stop()
	h.server.Run(stopped) // so that the modules let go of what they hold
	return err
}

// untilInterrupted ends at SIGINT or SIGTERM. A second signal kills the process.
func untilInterrupted() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
