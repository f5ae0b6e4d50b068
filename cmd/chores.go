package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/console"
	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// choreCommands are the operator's.
func choreCommands() []subcommand {
	return []subcommand{
		{name: "backup", args: "FILE", summary: "Write a checked copy of the database", run: (*program).backup},
		{name: "check", summary: "Read the whole database and report any damage", run: (*program).check},
		{name: "repair", args: "FILE", summary: "Write a new database with all that can be read of a damaged one", run: (*program).repair},
		{name: "export", summary: "Print everything in the database as JSON lines", run: (*program).export},
		{name: "world export", summary: "Print the world, with all that was built, as a world file", run: (*program).worldExport},
		{name: "admin", args: "grant|revoke|passwd NAME", summary: "Give or take admin rights, or set a password", run: (*program).admin},
		{name: "admin admit", args: "[N]", summary: "Make an invitation, for one person or for N", run: (*program).admit},
		{name: "admin admit withdraw", args: "CODE", summary: "End an invitation", run: (*program).withdraw},
	}
}

// keepOutputPrivate is for output with password hashes in it, which the shell may
// have sent to a new file that anyone can read.
func keepOutputPrivate() {
	if info, err := os.Stdout.Stat(); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		_ = os.Stdout.Chmod(0o600) // it may be another user's, who then chose its mode
	}
}

func (p *program) export([]string) error {
	keepOutputPrivate()
	err := p.chore(context.Background(), control.Request{Verb: "export"}, os.Stdout)
	if isPartlyReadable(err) {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("database %s: %s; all that can be read was exported, and parlor check says more", p.setting("db"), first)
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
		return usagef("admin takes grant, revoke, passwd or admit, not %q", request.Verb)
	}
	return p.chore(context.Background(), request, os.Stdout)
}

func (p *program) admit(args []string) error {
	return p.chore(context.Background(), control.Request{Verb: "admit", Name: strings.Join(args, " ")}, os.Stdout)
}

func (p *program) withdraw(args []string) error { return p.admit([]string{"withdraw", args[0]}) }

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

// chore has the running server do something, or else does it on the file itself.
func (p *program) chore(ctx context.Context, request control.Request, out io.Writer) error {
	if err := p.needDatabase(); err != nil {
		return err
	}
	path := p.setting("db")
	if err := control.Call(ctx, path, request, out); !errors.Is(err, control.ErrNoServer) {
		return err
	}
	err := p.choreOnFile(ctx, request, out)
	if errors.Is(err, persist.ErrLocked) { // perhaps by a server that was still starting
		again := control.Call(ctx, path, request, out)
		if errors.Is(again, control.ErrNoServer) {
			return fmt.Errorf("%w, and %w", err, again)
		}
		return again
	}
	return err
}

// choreOnFile opens the file for writing, and so converts it, only for a chore that writes.
func (p *program) choreOnFile(ctx context.Context, request control.Request, out io.Writer) error {
	if read, ok := readingChores()[request.Verb]; ok {
		file, err := persist.OpenReader(p.setting("db"))
		if err != nil {
			return unopenedError{err}
		}
		return errors.Join(read(file, out), file.Close())
	}
	do := func(db *persist.DB, out io.Writer) error {
		if request.Verb == "admit" { // which is the modules' work
			return p.briefly(mud.Options{DB: db, Offline: true}, func(h *host) error { return h.do(ctx, request, out) })
		}
		return (&host{db: db, log: slog.New(slog.DiscardHandler)}).do(ctx, request, out)
	}
	db, err := p.openDatabase(ctx, out, func(copied *persist.DB) error { return do(copied, io.Discard) })
	if err != nil {
		return err
	}
	return errors.Join(do(db, out), db.Close())
}

// An unopenedError means that nothing of the file could be read.
type unopenedError struct{ error }

func (e unopenedError) Unwrap() error { return e.error }

func isPartlyReadable(err error) bool {
	_, unopened := errors.AsType[unopenedError](err)
	return !unopened && errors.Is(err, persist.ErrDamaged)
}

// A store is a database, open in a running server or only for reading.
type store interface {
	Backup(io.Writer) error
	Export(io.Writer) error
	Check() (values int, err error)
}

func readingChores() map[string]func(store, io.Writer) error {
	return map[string]func(store, io.Writer) error{"backup": store.Backup, "export": store.Export, "check": checkStore}
}

// do does a chore on a database that is open for writing.
func (h *host) do(ctx context.Context, request control.Request, out io.Writer) error {
	if read, ok := readingChores()[request.Verb]; ok {
		h.log.Info(request.Verb)
		if err := h.db.Err(); err != nil && request.Verb == "check" {
			return errors.Join(read(h.db, io.Discard), err)
		}
		return read(h.db, out)
	}
	switch request.Verb {
	case "world":
		return h.exportWorld(out)
	case "grant", "revoke", "passwd":
		return h.changeAccount(ctx, request, out)
	case "admit":
		return h.admit(request.Name, out)
	case "join":
		_, err := io.WriteString(out, h.telnetCommand())
		return err
	}
	return fmt.Errorf("the running server is too old to know %q", request.Verb)
}

func (h *host) admit(args string, out io.Writer) error {
	if h.club == nil {
		return errors.New("this host has no invitations: it does not list club.Module")
	}
	reply, err := h.club.Admit(nil, args)
	if err == nil {
		_, err = fmt.Fprintln(out, reply.String())
	}
	return err
}

func (h *host) changeAccount(ctx context.Context, request control.Request, out io.Writer) (err error) {
	server := h.server
	if server == nil {
		// The core alone, so that no module's bad setting can stand in the way.
		server, err = mud.New(mud.Options{DB: h.db, Offline: true})
		if err != nil {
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
