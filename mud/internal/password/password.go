// Package password hashes passwords with argon2id, a few at a time.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/crypto/argon2"
)

const (
	memoryKiB = 19 * 1024
	passes    = 2
	lanes     = 1
	saltSize  = 16
	keySize   = 32
	// mostAtOnce bounds the memory that a crowd logging in can take.
	mostAtOnce = 4
	// quietTime is how long after the last hash its memory goes back to the system.
	quietTime = 2 * time.Second
)

// A Hash is stored with its parameters, so that they can be raised later. The
// zero Hash matches no password.
type Hash struct {
	MemoryKiB uint32 `json:"memory"`
	Passes    uint32 `json:"passes"`
	Lanes     uint8  `json:"lanes"`
	Salt      []byte `json:"salt"`
	Key       []byte `json:"key"`
}

// A Hasher makes and checks hashes, at most one for each core at a time.
type Hasher struct {
	turns   chan struct{}
	release *time.Timer
}

// NewHasher returns a Hasher.
func NewHasher() *Hasher {
	h := &Hasher{turns: make(chan struct{}, min(runtime.GOMAXPROCS(0), mostAtOnce))}
	// An idle server collects too seldom to give back 19 MiB blocks by itself.
	h.release = time.AfterFunc(quietTime, debug.FreeOSMemory)
	h.release.Stop()
	return h
}

// Close stops the Hasher's timer.
func (h *Hasher) Close() { h.release.Stop() }

// Hash hashes a new password. It fails only if ctx ends while it waits its turn.
func (h *Hasher) Hash(ctx context.Context, password string) (hash Hash, err error) {
	hash = Hash{MemoryKiB: memoryKiB, Passes: passes, Lanes: lanes, Salt: make([]byte, saltSize)}
	_, _ = rand.Read(hash.Salt) // documented never to fail
	hash.Key, err = h.derive(ctx, password, hash)
	return hash, err
}

// Matches reports whether hash was made from password.
func (h *Hasher) Matches(ctx context.Context, password string, hash Hash) (bool, error) {
	if len(hash.Key) == 0 {
		return false, nil
	}
	key, err := h.derive(ctx, password, hash)
	return subtle.ConstantTimeCompare(key, hash.Key) == 1, err
}

func (h *Hasher) derive(ctx context.Context, password string, like Hash) ([]byte, error) {
	select {
	case h.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		<-h.turns
		h.release.Reset(quietTime)
	}()
	return argon2.IDKey([]byte(password), like.Salt, like.Passes, like.MemoryKiB, like.Lanes, keySize), nil
}
