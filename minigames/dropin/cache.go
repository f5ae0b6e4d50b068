package dropin

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// spares is how many unused guests keep their compiled code, so that going back to
// the last version is quick.
const spares = 4

var hashName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// A cache holds a folder of compiled code for each guest, named by its hash. That
// code is run unchecked, so it is kept with the database and never with the games.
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

func (c cache) folder(hash string) string { return filepath.Join(c.path, hash) }

// sweep deletes what no guest uses, but for the latest few. It is only tidying, so
// it passes over errors.
func (c cache) sweep(used map[string]bool) {
	entries, _ := os.ReadDir(c.path)
	made := map[string]time.Time{}
	var unused []string
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && hashName.MatchString(entry.Name()) && !used[entry.Name()] {
			unused, made[entry.Name()] = append(unused, entry.Name()), info.ModTime()
		}
	}
	slices.SortFunc(unused, func(a, b string) int { return made[b].Compare(made[a]) })
	for _, hash := range unused[min(spares, len(unused)):] {
		_ = os.RemoveAll(c.folder(hash))
	}
}

func (c cache) close() {
	if c.temporary {
		_ = os.RemoveAll(c.path)
	}
}
