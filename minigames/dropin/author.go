package dropin

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/build"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/remote"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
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

// Check is for package cmd. It makes the checks of package gametest on a game file, under a server's
// default limits. The program must call [Sandbox].
func Check(ctx context.Context, path string) (game.Info, error) {
	file, err := readGame(path, defaultFileSize)
	if err != nil {
		return game.Info{}, err
	}
	log := slog.New(slog.DiscardHandler)
	cache, err := openCache("", "", log)
	if err != nil {
		return game.Info{}, err
	}
	defer cache.close()
	guest, err := remote.Open(ctx, remote.Config{
		Program:   sandbox.Program{Wasm: file.wasm, Cache: cache.codeFolder(file.hash), Memory: defaultMemory, Time: checkTime},
		Instances: 1, Log: log, Examined: true,
	})
	if err != nil {
		return game.Info{}, err
	}
	defer guest.Retire()
	faults := conform.CheckGuest(guest.Game())
	if ctx.Err() != nil {
		return game.Info{}, ctx.Err()
	}
	return guest.Game().Info, errors.Join(faults...)
}

// Warnings is for package cmd. It returns what an author should know of a game that has passed [Check].
func Warnings(info game.Info) []string { return conform.Warnings(info) }
