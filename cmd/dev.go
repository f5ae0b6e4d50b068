package cmd

import (
	"cmp"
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
	script       scriptName   // empty for a Go package
	vetted       string       // the last id that was checked against the host's
	hostModules  []mud.Module // with the games that configure leaves out
	running      *host
	players      *mud.Host
}

func (p *program) dev(args []string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	script := scriptAt(args[0])
	if _, err := os.Stat(args[0]); script != "" && err != nil {
		return fmt.Errorf("%w; parlor new writes a game to start from", err)
	} else if strings.HasPrefix(string(script), ".") {
		return fmt.Errorf("a server passes over a file whose name begins with a dot, so rename %s", script)
	} else if _, err := os.ReadDir(args[0]); script == "" && err != nil {
		return fmt.Errorf("dev needs a .js file, or the folder of a game's package: %w", err)
	}
	scratch, err := os.MkdirTemp("", "parlor-dev")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	w := &workbench{program: p, hostModules: p.modules, source: args[0], script: script}
	w.file = filepath.Join(scratch, cmp.Or(string(script), "game.wasm"))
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
	recent := &echoes{shown: map[string]time.Time{}}
	log := authorLog{script: w.script, admits: recent.admits, mistaken: w.showMistake}
	w.running, err = w.start(mud.Options{DB: db, Log: slog.New(log)})
	if err != nil {
		_ = db.Close()
	}
	return err
}

// showMistake tells the players too, since the author is likely to be one of them.
func (w *workbench) showMistake(mistake string) {
	mud.Broadcast(w.players.Sessions(), plainLines(mistake)...)
}

func plainLines(lines string) (doc text.Doc) {
	for line := range strings.SplitSeq(lines, "\n") {
		doc = append(doc, text.Line{text.Str(text.Clean(line))})
	}
	return doc
}

// watch builds whenever the source has changed and then held still.
func (w *workbench) watch(ctx context.Context) {
	pause := 200 * time.Millisecond
	if w.script != "" { // one file is quick to look at, and to save
		pause = 75 * time.Millisecond
	}
	built, seen := "", fingerprint(w.source)
	for ticks := time.Tick(pause); ; {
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
	err := w.build(ctx)
	if err == nil {
		err = w.running.server.Reload()
	}
	if ctx.Err() != nil {
		return
	}
	const stays = " The game stays as it was until you save again."
	cards, done := w.players.Cards(), "Built"
	if w.script != "" {
		done = "Loaded"
	}
	switch {
	case err != nil && w.script != "":
		w.announce(append(plainLines(w.script.explain(err)), text.Line{text.Bad.Str("It was not loaded."), text.Str(stays)})...)
	case err != nil:
		w.announce(append(plainLines(err.Error()), text.Line{text.Bad.Str("The build failed."), text.Str(stays)})...)
	case len(cards) > 0:
		card := cards[len(cards)-1]
		w.announce(text.Line{text.Good.Strf("%s %s.", done, card.Title), text.Str(" Type "), text.Cmd(card.Command), text.Str(".")})
		if card.ID != w.vetted {
			w.vetted = card.ID
			warnOfID(w.hostModules, card.ID)
		}
	}
}

// build puts the game in the server's folder. A script is only copied.
func (w *workbench) build(ctx context.Context) error {
	if w.script == "" {
		fmt.Println("Building", text.Clean(w.source), "...")
		_, err := w.buildInto(ctx, w.source, w.file)
		return err
	}
	source, err := os.ReadFile(w.source)
	if err != nil {
		return err
	}
	return replaceFile(w.file, source)
}

func (w *workbench) announce(news ...text.Block) {
	fmt.Println(text.Doc(news))
	mud.Broadcast(w.players.Sessions(), news...)
}

// fingerprint changes with a script, or with any file in a folder that a build might read, embedded ones too.
func fingerprint(source string) string {
	if info, err := os.Stat(source); err == nil && !info.IsDir() {
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	var all strings.Builder
	_ = fs.WalkDir(os.DirFS(source), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return nil // a file may go while it is being saved
		}
		name := entry.Name()
		ignored := strings.HasPrefix(name, ".") || slices.ContainsFunc([]string{"~", "#", "_test.go", ".wasm", ".db", ".log"},
			func(ending string) bool { return strings.HasSuffix(name, ending) })
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if info, err := os.Stat(filepath.Join(source, path)); err == nil && !ignored && info.Mode().IsRegular() {
			fmt.Fprintln(&all, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return source + "\n" + all.String()
}
