package dropin

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
)

var hashName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// A cache holds what can be made again from a game file: its compiled code, which the
// sandbox verifies, and its reply to info. Each file's are in a folder named by its
// hash. Whoever can write there can run code, so it is never kept with the games.
type cache struct {
	path      string
	temporary bool
}

func openCache(given, db string, log *slog.Logger) (cache, error) {
	if given != "" {
		if err := os.MkdirAll(given, 0o700); err != nil {
			return cache{}, fmt.Errorf("dropin.cache must be a folder that can be written: %w", err)
		}
		return cache{path: given}, nil
	}
	if db != "" {
		err := os.MkdirAll(db+".cache", 0o700)
		if err == nil {
			return cache{path: db + ".cache"}, nil
		}
		log.Warn("game files will be compiled at every start; set dropin.cache", "error", err.Error())
	}
	path, err := os.MkdirTemp("", "parlor-cache")
	return cache{path, true}, err
}

func (c cache) codeFolder(hash string) string { return filepath.Join(c.path, hash, "code") }

// introduction returns a file's reply to info, or nil. An entry that has none, or a
// damaged one, is deleted whole.
func (c cache) introduction(hash string) []byte {
	entry := filepath.Join(c.path, hash)
	reply, _ := os.ReadFile(filepath.Join(entry, "info.json"))
	seal, _ := os.ReadFile(filepath.Join(entry, "info.sha256"))
	if string(seal) != sealOf(hash, reply) {
		_ = os.RemoveAll(entry)
		return nil
	}
	return reply
}

// putIntroduction passes over errors, which only make the next start slower.
func (c cache) putIntroduction(hash string, reply []byte) {
	entry := filepath.Join(c.path, hash)
	_ = os.WriteFile(filepath.Join(entry, "info.json"), reply, 0o600)
	_ = os.WriteFile(filepath.Join(entry, "info.sha256"), []byte(sealOf(hash, reply)), 0o600)
}

// sealOf covers the hash too, so that one game's reply cannot pass for another's.
func sealOf(hash string, reply []byte) string {
	return fmt.Sprintf("%x\n", sha256.Sum256(append([]byte(hash), reply...)))
}

// sweep deletes the entries that are not in use. It is only tidying, so it passes over errors.
func (c cache) sweep(used map[string]bool) {
	entries, _ := os.ReadDir(c.path)
	for _, entry := range entries {
		if hashName.MatchString(entry.Name()) && !used[entry.Name()] {
			_ = os.RemoveAll(filepath.Join(c.path, entry.Name()))
		}
	}
}

func (c cache) close() {
	if c.temporary {
		_ = os.RemoveAll(c.path)
	}
}
