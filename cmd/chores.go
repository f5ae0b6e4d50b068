package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/console"
	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// choreCommands are the operator's.
func choreCommands() []subcommand {
	return []subcommand{
		{name: "backup", args: "FILE", summary: "Write a checked copy of the database", run: (*program).backup},
		{name: "check", summary: "Read the whole database and report any damage", run: (*program).check},
		{name: "export", summary: "Print everything in the database as JSON lines", run: (*program).export},
		{name: "admin", args: "grant|revoke|passwd NAME", summary: "Give or take admin rights, or set a password", run: (*program).admin},
	}
}

func (p *program) export([]string) error {
	return p.chore(context.Background(), control.Request{Verb: "export"}, os.Stdout)
}

func (p *program) check([]string) error {
	err := p.chore(context.Background(), control.Request{Verb: "check"}, os.Stdout)
	if err != nil && strings.Contains(err.Error(), "\n") {
		for fault := range strings.SplitSeq(err.Error(), "\n") {
			fmt.Println(text.Clean(fault))
		}
		return fmt.Errorf("database %s is damaged; it is left as it is", p.setting("db"))
	}
	return err
}

func (p *program) admin(args []string) error {
	request := control.Request{Verb: args[0], Name: args[1]}
	switch request.Verb {
	case "grant", "revoke":
	case "passwd":
		if err := p.needDatabase(); err != nil {
			return err
		}
		password, err := askPassword()
		if err != nil {
			return err
		}
		request.Password = []byte(password)
	default:
		return usagef("admin takes grant, revoke or passwd, not %q", request.Verb)
	}
	return p.chore(context.Background(), request, os.Stdout)
}

func askPassword() (string, error) {
	ctx, stop := untilInterrupted()
	defer stop()
	password, asked, err := console.AskSecret(os.Stdin, "New password: ", ctx.Done())
	repeated := password
	if asked && err == nil {
		repeated, _, err = console.AskSecret(os.Stdin, "Repeat password: ", ctx.Done())
	}
	switch {
	case errors.Is(err, io.EOF):
		return "", errors.New("no password was given, so nothing has changed")
	case err != nil:
		return "", fmt.Errorf("reading the password: %w", err)
	case repeated != password:
		return "", errors.New("those two do not match, so nothing has changed")
	}
	return password, nil
}

// needDatabase keeps a mistyped path from becoming a new, empty database.
func (p *program) needDatabase() error {
	if _, err := os.Stat(p.setting("db")); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("database %s: there is no such file; name the server's with --db or --config", p.setting("db"))
	}
	return nil
}

// chore has the running server do something, or else does it on the file itself.
func (p *program) chore(ctx context.Context, request control.Request, out io.Writer) error {
	if err := p.needDatabase(); err != nil {
		return err
	}
	path := p.setting("db")
	if err := control.Call(ctx, path, request, out); !errors.Is(err, control.ErrNoServer) {
		return err
	}
	db, err := persist.Open(path)
	if errors.Is(err, persist.ErrLocked) { // perhaps by a server that was still starting
		again := control.Call(ctx, path, request, out)
		if errors.Is(again, control.ErrNoServer) {
			return fmt.Errorf("%w, and %w", err, again)
		}
		return again
	} else if err != nil {
		return err
	}
	h := &host{path: path, db: db, log: slog.New(slog.DiscardHandler)}
	return errors.Join(h.do(ctx, request, out), db.Close())
}

// do is the one place where chores are done, in a running server or not.
func (h *host) do(ctx context.Context, request control.Request, out io.Writer) error {
	switch request.Verb {
	case "backup":
		h.log.Info("backup")
		return h.db.Backup(out)
	case "export":
		h.log.Info("export")
		return h.db.Export(out)
	case "check":
		values, err := h.db.Check()
		if err := errors.Join(err, h.db.Err()); err != nil {
			return fmt.Errorf("database %s: %w", h.path, err)
		}
		_, err = fmt.Fprintf(out, "ok: %s checked, and no damage found\n", text.Count(values, "value"))
		return err
	case "grant", "revoke", "passwd":
		return h.changeAccount(ctx, request, out)
	case "join":
		_, err := io.WriteString(out, h.telnetCommand())
		return err
	}
	return fmt.Errorf("the running server is too old to know %q", request.Verb)
}

func (h *host) changeAccount(ctx context.Context, request control.Request, out io.Writer) (err error) {
	server := h.server
	if server == nil {
		// The core alone, so that no module's bad setting can stand in the way.
		if server, err = mud.New(mud.Options{DB: h.db, Offline: true}); err != nil {
			return err
		}
	}
	var outcome string
	switch request.Verb {
	case "grant":
		outcome, err = "is now an admin", server.SetAdmin(request.Name, true)
	case "revoke":
		outcome, err = "is not an admin now", server.SetAdmin(request.Name, false)
	default:
		outcome, err = "has a new password", server.SetPassword(ctx, request.Name, string(request.Password))
	}
	if err != nil {
		return err
	}
	h.log.Info("admin", "action", request.Verb, "player", request.Name)
	_, err = fmt.Fprintf(out, "%s%s %s.\n", strings.ToUpper(request.Name[:1]), strings.ToLower(request.Name[1:]), outcome)
	return err
}
