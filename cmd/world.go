package cmd

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud"
)

// worldExport asks the running server. With none, it starts the modules on a copy of
// the database, since starting may write.
func (p *program) worldExport([]string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	if err := control.Call(ctx, p.setting("db"), control.Request{Verb: "world"}, os.Stdout); !errors.Is(err, control.ErrNoServer) {
		return err
	}
	dir, err := os.MkdirTemp("", "parlor-world")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "blank.db")
	if _, named := p.values["db"]; !named && p.needDatabase() != nil {
		complain("there is no " + p.setting("db") + " here, so this is the world with nothing built")
	} else {
		path, err = p.copyDatabase(ctx, dir)
	}
	if err != nil {
		return err
	}
	db, err := openFile(path)
	if err != nil {
		return err
	}
	err = p.briefly(mud.Options{DB: db, Offline: true}, func(h *host) error { return h.exportWorld(os.Stdout) })
	return cmp.Or(err, db.Close())
}

func (h *host) exportWorld(out io.Writer) error {
	if h.world == nil {
		return errors.New("this host has no world: it does not list behaviors.Module")
	}
	return h.world.Export(out)
}
