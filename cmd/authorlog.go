package cmd

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// echoTime covers one command, for which a game's code may be run several times.
	echoTime = 250 * time.Millisecond
	// mostFromOneLine is how many different things a check shows from one console.log.
	mostFromOneLine = 5
)

// An authorLog shows only what a game prints and what goes wrong, with a stack
// trace on lines of its own.
type authorLog struct {
	script scriptName // empty for any other game
	// admits says whether a line is worth showing.
	admits func(line string) bool
	// mistaken, if set, also hears of each mistake that a script makes in play.
	mistaken func(line string)
}

func (authorLog) Enabled(context.Context, slog.Level) bool { return true }
func (l authorLog) WithAttrs([]slog.Attr) slog.Handler     { return l }
func (l authorLog) WithGroup(string) slog.Handler          { return l }

func (l authorLog) Handle(_ context.Context, record slog.Record) error {
	detail := ""
	for attr := range record.Attrs {
		switch attr.Key {
		case "printed":
			l.print(attr.Value.String())
		case "error":
			detail = ": " + attr.Value.String()
		}
	}
	mistake, located := l.script.mistake(detail)
	switch {
	case record.Level < slog.LevelWarn:
	case l.script != "" && strings.HasPrefix(record.Message, "a game file is refused"): // whoever loaded it says why
	case !located:
		printLines(record.Message + detail)
	case l.admits(mistake):
		printLines(mistake)
		if l.mistaken != nil {
			l.mistaken(mistake)
		}
	}
	return nil
}

func (l authorLog) print(printed string) {
	if l.script == "" {
		printLines(printed)
		return
	}
	for _, entry := range l.script.entries(printed) {
		if l.admits(entry) {
			printLines(entry)
		}
	}
}

// echoes holds back a line that has only just been shown.
type echoes struct {
	mu    sync.Mutex
	shown map[string]time.Time
}

func (e *echoes) admits(line string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	maps.DeleteFunc(e.shown, func(_ string, at time.Time) bool { return time.Since(at) > echoTime })
	if _, echo := e.shown[line]; echo {
		return false
	}
	e.shown[line] = time.Now()
	return true
}

// A digest lets through the first few things that each line of a script logs, since a check plays many games.
type digest struct {
	mu      sync.Mutex
	shown   map[string][]string // by "dice.js:12"
	skipped map[string]int
}

func (d *digest) admits(line string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	where, _, _ := strings.Cut(line, ": ")
	if len(d.shown[where]) == mostFromOneLine || slices.Contains(d.shown[where], line) {
		d.skipped[where]++
		return false
	}
	d.shown[where] = append(d.shown[where], line)
	return true
}

func (d *digest) printSkipped() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, where := range slices.Sorted(maps.Keys(d.skipped)) {
		printLines(fmt.Sprintf("%s: (logged %s)", where, text.Count(d.skipped[where], "more time")))
	}
}
