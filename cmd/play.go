package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/parlor-mud/parlor/cmd/internal/console"
	"github.com/parlor-mud/parlor/cmd/internal/control"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

func (p *program) play([]string) error {
	interrupted, stop := untilInterrupted()
	defer stop()
	if _, given := p.values["log-level"]; !given {
		p.override("log-level", "warn") // the log shares the player's screen
	}
	p.override("limits.stall", "8760h") // a pager may wait as long as it likes
	h, err := p.open(interrupted, true, os.Stderr, p.tryPlaying)
	switch {
	case errors.Is(err, errInterrupted):
		return nil
	case errors.Is(err, persist.ErrLocked):
		return fmt.Errorf("%w; %s, or play apart with --db other.db", err, p.howToJoin(interrupted))
	case err != nil:
		return err
	}
	if clock := p.setting("clock"); clock != "" && term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprintln(os.Stderr, "The clock is pretended, from", text.Clean(clock))
	}
	ctx, finish := context.WithCancel(interrupted)
	var running sync.WaitGroup
	running.Go(func() { h.server.Run(ctx) })
	err = p.playOn(h, os.Stdin, os.Stdout)
	finish()
	running.Wait()
	if interrupted.Err() != nil {
		err = nil
	}
	return errors.Join(err, h.db.Err(), h.db.Close())
}

// playOn returns when the player leaves, or the input ends.
func (p *program) playOn(h *host, in, out *os.File) error {
	limit, _ := strconv.Atoi(p.setting("limits.line")) // the core has vetted it
	conn := console.New(in, out, limit)
	h.server.Play(conn, p.own["name"])
	conn.Release()
	if !conn.Admitted() {
		return fmt.Errorf("cannot play as %q", p.own["name"])
	}
	return nil
}

// tryPlaying comes in and leaves, unseen.
func (p *program) tryPlaying(h *host) error {
	nothing, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { _ = nothing.Close() }()
	return p.playOn(h, nothing, nothing)
}

func (p *program) howToJoin(ctx context.Context) string {
	var command strings.Builder
	if control.Call(ctx, p.setting("db"), control.Request{Verb: "join"}, &command) != nil || command.Len() == 0 {
		return "stop that one first"
	}
	return fmt.Sprintf("join that server with %q", command.String())
}
