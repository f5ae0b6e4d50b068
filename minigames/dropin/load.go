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
	"path/filepath"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/remote"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
)

// A loader makes guests of files.
type loader struct {
	fileSize, memory, instances int
	time                        time.Duration
	authoring                   bool
	cache                       cache
	log                         *slog.Logger
}

// A version is one content of a file, ready to play.
type version struct {
	*remote.Guest
	id, hash string
}

func (l *loader) load(ctx context.Context, path string, wasm []byte, hash string) (*version, error) {
	infoPath := filepath.Join(l.cache.folder(hash), "info.json")
	known, _ := os.ReadFile(infoPath)
	guest, err := remote.Open(ctx, remote.Config{
		Program:   sandbox.Program{Wasm: wasm, Cache: l.cache.folder(hash), Memory: l.memory, Time: l.time},
		Instances: l.instances, Authoring: l.authoring, Log: l.log.With("file", filepath.Base(path)), Introduction: known,
	})
	if err != nil {
		return nil, err
	}
	_ = os.WriteFile(infoPath, guest.Introduction(), 0o600) // without it, the next start is only slower
	return &version{guest, guest.Game().Info.ID, hash}, nil
}

// readGuest returns a file's content and its SHA-256.
func readGuest(path string, most int) (wasm []byte, hash string, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, "", fmt.Errorf("it cannot be read: %w", errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, "", errors.New("it is not an ordinary file")
	case info.Size() > int64(most):
		return nil, "", fmt.Errorf("it has %d bytes, and the limit is %d", info.Size(), most)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", fmt.Errorf("it cannot be read: %w", errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }()
	wasm = make([]byte, info.Size())
	if _, err := io.ReadFull(file, wasm); err != nil {
		return nil, "", fmt.Errorf("it cannot be read: %w", err)
	}
	if !bytes.HasPrefix(wasm, []byte("\x00asm")) {
		return nil, "", errors.New("it is not WebAssembly; make it with parlor game build")
	}
	sum := sha256.Sum256(wasm)
	return wasm, hex.EncodeToString(sum[:]), nil
}
