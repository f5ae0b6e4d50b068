package cmd

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/scaffold"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func (p *program) buildGame(args []string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	dir, out := args[0], p.own["o"]
	if scriptAt(dir) != "" {
		return fmt.Errorf("a script needs no building: copy %s into the --games folder as it is", dir)
	}
	if out == "" {
		whole, err := filepath.Abs(dir)
		if err != nil {
			return err
		}
		out = filepath.Base(whole) + ".wasm"
	}
	if info, err := os.Stat(out); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("-o must name an ordinary file, which %s is not", out)
	} else if err == nil && !strings.EqualFold(filepath.Ext(out), ".wasm") && info.Size() > 0 {
		return fmt.Errorf("%s exists and is no .wasm file, so it is left alone", out)
	}
	size, err := p.buildInto(ctx, dir, out)
	if err != nil {
		return spellOut(dir+" was not built", err)
	}
	_, err = fmt.Printf("Wrote %s (%.1f MB). Test it with: parlor game check %[1]s\n", text.Clean(out), float64(size)/1e6)
	return err
}

func (p *program) buildInto(ctx context.Context, dir, out string) (size int, err error) {
	checkout, err := scaffold.Source(p.own["checkout"])
	if err != nil {
		return 0, err
	}
	wasm, err := dropin.Build(ctx, dir, checkout)
	if err != nil {
		return 0, err
	}
	return len(wasm), replaceFile(out, wasm)
}

// replaceFile does so in one step, since a server may be watching it.
func replaceFile(path string, content []byte) error {
	partial := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%s.%d", filepath.Base(path), os.Getpid()))
	err := os.WriteFile(partial, content, 0o666)
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial)
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return nil
}

func (p *program) checkGame(args []string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	script, logged := scriptAt(args[0]), &digest{shown: map[string][]string{}, skipped: map[string]int{}}
	info, warnings, err := dropin.Check(ctx, args[0], slog.New(authorLog{script: script, admits: logged.admits}))
	logged.printSkipped()
	if err != nil && script != "" {
		printLines(script.explain(err))
		return errors.New(args[0] + " fails the check")
	} else if err != nil {
		return spellOut(args[0]+" fails the check", err)
	}
	warnOfID(p.modules, info.ID)
	for _, warning := range warnings {
		complain("warning: " + warning)
	}
	verdict := fmt.Sprintf("ok: %s is %s, with the command %s, and keeps the game contract.", args[0], info.Title, info.ID)
	_, err = fmt.Println(text.Clean(verdict))
	return err
}

// warnOfID only warns, since the file may be meant for another host.
func warnOfID(modules []mud.Module, id string) {
	if err := vetName(modules, id); err != nil && !errors.Is(err, errStockScript) {
		complain("warning: this host would refuse the game's id: " + err.Error())
	}
}

// spellOut prints an error of several lines, which [Main] would join into one.
func spellOut(summary string, err error) error {
	if !strings.Contains(err.Error(), "\n") {
		return fmt.Errorf("%s: %w", summary, err)
	}
	printLines(err.Error())
	return errors.New(summary)
}

// printLines shows on standard error what a game or the compiler said, as text only.
func printLines(lines string) {
	for line := range strings.SplitSeq(strings.TrimSpace(lines), "\n") {
		fmt.Fprintln(os.Stderr, text.Clean(line))
	}
}
