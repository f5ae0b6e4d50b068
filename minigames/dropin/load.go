package dropin

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/remote"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
)

// A content is what a game file held when it was read.
type content struct {
	wasm []byte
	hash string // SHA-256, in hex
}

// A version is one content of a file, ready to play.
type version struct {
	*remote.Guest
	content
	id string
}

// A loader makes guests of files.
type loader struct {
	fileSize, memory, instances int
	time                        time.Duration
	authoring                   bool
	cache                       cache
	log                         *slog.Logger
}

// load returns a version whose instances live no longer than ctx.
func (l *loader) load(ctx context.Context, name string, c content) (*version, error) {
	known := l.cache.introduction(c.hash)
	guest, err := remote.Open(ctx, remote.Config{
		Program:      sandbox.Program{Wasm: c.wasm, Cache: l.cache.codeFolder(c.hash), Memory: l.memory, Time: l.time},
		Instances:    l.instances,
		Log:          l.log.With("file", name),
		Introduction: known,
		Authoring:    l.authoring,
	})
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(known, guest.Introduction()) {
		l.cache.putIntroduction(c.hash, guest.Introduction())
	}
	return &version{guest, c, guest.Game().Info.ID}, nil
}

// readGame reads a file of at most so many bytes.
func readGame(path string, most int) (content, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return content{}, fmt.Errorf("it cannot be read: %w", errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return content{}, errors.New("it is not an ordinary file")
	case info.Size() > int64(most):
		return content{}, fmt.Errorf("it has %d bytes, and the limit is %d", info.Size(), most)
	}
	file, err := os.Open(path)
	if err != nil {
		return content{}, fmt.Errorf("it cannot be read: %w", errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }()
	wasm := make([]byte, info.Size())
	if _, err := io.ReadFull(file, wasm); err != nil {
		return content{}, fmt.Errorf("it cannot be read: %w", err)
	}
	if !bytes.HasPrefix(wasm, []byte("\x00asm")) {
		return content{}, errors.New("it is not WebAssembly; make it with parlor game build")
	}
	sum := sha256.Sum256(wasm)
	return content{wasm, hex.EncodeToString(sum[:])}, nil
}
