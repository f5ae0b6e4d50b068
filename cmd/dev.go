package cmd

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/cmd/internal/config"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A workbench is a throwaway server for one game that is being written.
type workbench struct {
	*program
	source, file string
	hostModules  []mud.Module // with the games that configure leaves out
	running      *host
	players      *mud.Host
}

func (p *program) dev(args []string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	if _, err := os.ReadDir(args[0]); err != nil {
		return fmt.Errorf("dev needs the folder of a game's package: %w", err)
	}
	scratch, err := os.MkdirTemp("", "parlor-dev")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	w := &workbench{program: p, hostModules: p.modules, source: args[0], file: filepath.Join(scratch, "game.wasm")}
	if err := w.configure(scratch); err != nil {
		return err
	}
	if err := w.open(); err != nil {
		return err
	}
	fmt.Print(p.welcome(w.running, ""))
	var watching sync.WaitGroup
	watching.Go(func() { w.watch(ctx) })
	w.running.server.Run(ctx)
	watching.Wait()
	return w.running.db.Close()
}

// configure leaves out the host's own games, since one of them may be this one.
func (w *workbench) configure(scratch string) error {
	engine := minigames.Engine().Name
	modules := slices.DeleteFunc(slices.Clone(w.modules), func(m mud.Module) bool {
		return slices.ContainsFunc(m.Needs, func(needed mud.Module) bool { return needed.Name == engine })
	})
	modules = append(modules, dropin.Module(), mud.Module{Name: "cmddev", Title: "the command line",
		Settings: []mud.Setting{{Key: "dropin.authoring", Default: "on", Help: "Never set a game aside"}},
		Setup: func(h *mud.Host) error {
			w.players = h
			return nil
		}})
	if err := w.install(modules); err != nil {
		return err
	}
	maps.DeleteFunc(w.values, func(key string, _ config.Value) bool {
		return key == "dropin.cache" || !slices.ContainsFunc(w.settings, func(s mud.Setting) bool { return s.Key == key })
	})
	for _, key := range []string{"db", "games"} {
		if given := w.values[key].Text; given != "" {
			complain(fmt.Sprintf("%s (%s) is ignored: dev serves one game, from a database that it throws away", key, given))
		}
	}
	w.values["db"] = config.Value{Text: filepath.Join(scratch, "throwaway.db")}
	w.values["games"] = config.Value{Text: scratch}
	return nil
}

func (w *workbench) open() error {
	db, err := openFile(w.setting("db"))
	if err != nil {
		return err
	}
	w.running, err = w.start(mud.Options{DB: db, Log: slog.New(authorLog{})})
	if err != nil {
		_ = db.Close()
	}
	return err
}

// An authorLog shows only what a game prints and what goes wrong, with a stack
// trace on lines of its own.
type authorLog struct{}

func (authorLog) Enabled(context.Context, slog.Level) bool { return true }
func (l authorLog) WithAttrs([]slog.Attr) slog.Handler     { return l }
func (l authorLog) WithGroup(string) slog.Handler          { return l }

func (authorLog) Handle(_ context.Context, record slog.Record) error {
	detail := ""
	for attr := range record.Attrs {
		switch attr.Key {
		case "printed":
			printLines(attr.Value.String())
		case "error":
			detail = ": " + attr.Value.String()
		}
	}
	if record.Level >= slog.LevelWarn {
		printLines(record.Message + detail)
	}
	return nil
}

// watch builds whenever the source has changed and then held still.
func (w *workbench) watch(ctx context.Context) {
	built, seen := "", fingerprint(w.source)
	for ticks := time.Tick(200 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		now := fingerprint(w.source)
		if now == seen && now != built {
			built = now
			w.rebuild(ctx)
		}
		seen = now
	}
}

func (w *workbench) rebuild(ctx context.Context) {
	fmt.Println("Building", text.Clean(w.source), "...")
	_, err := w.buildInto(ctx, w.source, w.file)
	if err == nil {
		err = w.running.server.Reload()
	}
	if ctx.Err() != nil {
		return
	}
	news, cards := text.Doc{}, w.players.Cards()
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			news = append(news, text.Line{text.Str(text.Clean(line))})
		}
		news = append(news, text.Line{text.Bad.Str("The build failed."), text.Str(" The game stays as it was until you save again.")})
	} else if len(cards) > 0 {
		card := cards[len(cards)-1]
		warnOfID(w.hostModules, card.ID)
		news = append(news, text.Line{text.Good.Strf("Built %s.", card.Title), text.Str(" Type "), text.Cmd(card.Command), text.Str(".")})
	}
	fmt.Println(news)
	mud.Broadcast(w.players.Sessions(), news...)
}

// fingerprint changes with any file that a build might read, embedded ones too.
func fingerprint(dir string) string {
	var all strings.Builder
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return nil // a file may go while it is being saved
		}
		name := entry.Name()
		ignored := strings.HasPrefix(name, ".") || slices.ContainsFunc([]string{"~", "#", "_test.go", ".wasm", ".db", ".log"},
			func(ending string) bool { return strings.HasSuffix(name, ending) })
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := os.Stat(filepath.Join(dir, path)); err == nil && !ignored && info.Mode().IsRegular() {
			fmt.Fprintln(&all, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return dir + "\n" + all.String()
}
