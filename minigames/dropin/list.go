package dropin

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// listGames also returns the other names there, in order. It leaves out hidden files, since
// editors and copying programs make those.
func listGames(path string) (found map[string]fs.FileInfo, strays []string, err error) {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	found = map[string]fs.FileInfo{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") {
			continue
		}
		if !isGame(name) {
			strays = append(strays, name)
			continue
		}
		if info, err := os.Stat(filepath.Join(path, name)); err == nil {
			found[name] = info
		} else if info, err := entry.Info(); err == nil { // a broken link, which loading reports
			found[name] = info
		}
	}
	return found, strays, nil
}

// unchanged compares two readings of a file, where nil is one that did not find it.
func unchanged(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}
