package cmd

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/club"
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
	club    *club.Club       // likewise
	log     *slog.Logger
	control *control.Server // nil if its socket could not be made
	backups *backups        // idle unless serve starts it
}

// ownModule declares the command line's settings as any module would, so that a
// clash with another's is reported in the usual way.
func ownModule(h *host) mud.Module {
	return mud.Module{
		Name: "cmd", Title: "the command line", Stock: true,
		Settings: []mud.Setting{
			{Key: "db", Default: "parlor.db", Arg: "FILE", Help: "The database, which holds everything"},
			{Key: "config", Arg: "FILE", Help: "Read settings from this TOML file"},
			{Key: "backups", Arg: "DIR", Help: "Keep checked backups in this folder, made at start and each day"},
			{Key: "metrics", Arg: "ADDR", Help: "Serve /metrics and /healthz at this address"},
			{Key: "log-level", Default: "info", Arg: "LEVEL", Help: "Log from this level up: debug, info, warn or error"},
			{Key: "log-format", Default: "text", Arg: "FORMAT", Help: "Log as text or json"},
		},
		Setup: func(m *mud.Host) error {
			h.world, _ = mud.Need[*behaviors.World](m)
			h.backups = newBackups(m, h.db)
			h.club, _ = mud.Need[*club.Club](m)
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

// open takes the database first, so that a second server on the same file hears of
// that and not of a port. Notes hears what became of the file. Trial, if set, is
// the part of the command that may still fail: see [program.openDatabase].
func (p *program) open(ctx context.Context, offline bool, notes io.Writer, trial func(*host) error) (*host, error) {
	log, err := newLogger(os.Stderr, p.setting("log-level"), p.setting("log-format"))
	if err != nil {
		return nil, p.values.Locate(err)
	}
	db, err := p.openDatabase(ctx, notes, func(copied *persist.DB) error {
		if err := p.guardCalendar(copied); err != nil {
			return err
		}
		return p.briefly(mud.Options{DB: copied, Offline: offline}, trial)
	})
	if err != nil {
		return nil, err
	}
	var h *host
	err = p.guardCalendar(db)
	if err == nil {
		h, err = p.startUnlessInterrupted(ctx, mud.Options{DB: db, Log: log, Offline: offline})
	}
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	if err := p.noteClock(db); err != nil {
		log.Warn("cannot note which clock this database is served on", "error", err.Error())
	}
	h.control, err = control.Listen(h.path)
	if err != nil {
		log.Warn("no control socket, so backup, check, export and the other chores must wait until this process ends", "error", err.Error())
	}
	return h, nil
}

// startUnlessInterrupted does not wait for a large world, or for game files to compile.
// The process is then about to end, and takes the set-up with it.
func (p *program) startUnlessInterrupted(ctx context.Context, options mud.Options) (*host, error) {
	var h *host
	started := make(chan error, 1)
	go func() {
		var err error
		h, err = p.start(options)
		started <- err
	}()
	select {
	case err := <-started:
		return h, err
	case <-ctx.Done():
		return nil, errInterrupted
	}
}

// start sets up the program's modules, with its settings.
func (p *program) start(options mud.Options) (*host, error) {
	h := &host{path: p.setting("db"), db: options.DB, log: options.Log}
	options.Settings = p.values.Texts()
	server, err := mud.New(options, append(slices.Clone(p.modules), ownModule(h))...)
	if err != nil {
		return nil, p.values.Locate(err)
	}
	h.server = server
	return h, nil
}

// briefly runs do, which may be nil, on a server whose database is nobody else's.
func (p *program) briefly(options mud.Options, do func(*host) error) error {
	options.Log = slog.New(slog.DiscardHandler)
	h, err := p.start(options)
	if err != nil {
		return err
	}
	if do != nil {
		err = do(h)
	}
	stopped, stop := context.WithCancel(context.Background())
	stop()
	h.server.Run(stopped) // so that the modules let go of what they hold
	return err
}

var errInterrupted = errors.New("interrupted")

// untilInterrupted ends at SIGINT or SIGTERM. A second signal kills the process.
func untilInterrupted() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
