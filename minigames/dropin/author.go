package dropin

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/build"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/conform"
)

// checkTime is the default of the setting "limits.game_time".
const checkTime = 10 * time.Second

// Build is for package cmd. It returns the content of a game file, for the Go package in dir that has a
// func New. It needs the go command, and writes nothing into dir. Checkout, which
// may be empty, is Parlor's source for a module whose go.mod does not lead to it.
func Build(ctx context.Context, dir, checkout string) ([]byte, error) {
	return build.Guest(ctx, dir, checkout)
}

// Check is for package cmd. It makes the checks of package gametest on a game file, under a
// server's default limits. What the game prints goes to log. The program must call [Sandbox].
func Check(ctx context.Context, path string, log *slog.Logger) (info game.Info, warnings []string, err error) {
	file, err := readGame(path, defaultFileSize)
	if err != nil {
		return info, nil, err
	}
	l := loader{fileSize: defaultFileSize, memory: defaultMemory, instances: 1, time: checkTime, examining: true, log: log}
	l.cache, err = openCache("", "", log)
	if err != nil {
		return info, nil, err
	}
	defer l.cache.close()
	v, err := l.open(ctx, filepath.Base(path), file, nil)
	if err != nil {
		return info, nil, err
	}
	defer v.Retire()
	found := conform.ExamineGuest(v.Game())
	if ctx.Err() != nil {
		return info, nil, ctx.Err()
	}
	return v.Game().Info, found.Warnings, errors.Join(found.Faults...)
}
