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
	"strings"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/remote"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/script"
	"github.com/parlor-mud/parlor/mud/private/textfile"
)

// A content is what a game file held when it was read.
type content struct {
	code []byte
	hash string // SHA-256, in hex
}

// A version is one content of a file, ready to play.
type version struct {
	*remote.Guest
	content
	id string
	// poster, if set, is shown in place of the game's own.
	poster string
}

// A loader makes guests of files.
type loader struct {
	fileSize, memory, instances int
	time                        time.Duration
	authoring, examining        bool
	cache                       cache
	log                         *slog.Logger
}

// load returns a version whose instances live no longer than ctx.
func (l *loader) load(ctx context.Context, name string, c content) (*version, error) {
	if isScript(name) { // which loads at once, and which a later release may read otherwise
		return l.open(ctx, name, c, nil)
	}
	known := l.cache.introduction(c.hash)
	v, err := l.open(ctx, name, c, known)
	if err == nil && !bytes.Equal(known, v.Introduction()) {
		l.cache.putIntroduction(c.hash, v.Introduction())
	}
	return v, err
}

// open is load, for a file whose reply to info may be known.
func (l *loader) open(ctx context.Context, name string, c content, introduction []byte) (*version, error) {
	program := sandbox.Program{Memory: l.memory, Time: l.time}
	var err error
	switch {
	case isScript(name):
		program.Script = script.Config{Name: name, Strict: l.authoring || l.examining, Hasty: l.examining}
		program.Source, err = textfile.Decode(c.code, l.fileSize)
		if err != nil {
			return nil, fmt.Errorf("it %w", err)
		}
	case bytes.HasPrefix(c.code, []byte("\x00asm")):
		program.Wasm, program.Cache = c.code, l.cache.codeFolder(c.hash)
	default:
		return nil, errors.New("it is not WebAssembly; make it with parlor game build")
	}
	guest, err := remote.Open(ctx, remote.Config{
		Program: program, Instances: l.instances, Log: l.log.With("file", name),
		Introduction: introduction, Authoring: l.authoring, Examined: l.examining,
	})
	if err != nil {
		return nil, err
	}
	return &version{Guest: guest, content: c, id: guest.Game().Info.ID}, nil
}

func isScript(name string) bool { return strings.EqualFold(filepath.Ext(name), ".js") }

func isGame(name string) bool {
	return isScript(name) || strings.EqualFold(filepath.Ext(name), ".wasm")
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
	code := make([]byte, info.Size())
	if _, err := io.ReadFull(file, code); err != nil {
		return content{}, fmt.Errorf("it cannot be read: %w", err)
	}
	sum := sha256.Sum256(code)
	return content{code, hex.EncodeToString(sum[:])}, nil
}
