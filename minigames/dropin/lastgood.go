package dropin

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// A lastGood keeps a copy of the version of each file that last played, as NAME/HASH,
// so that it outlasts a restart when the file itself has been spoiled. It is apart from
// the cache, which may be deleted at any time.
type lastGood struct{ path string }

// hash returns that of a file's copy, or "" if it has none. A crash may leave two.
func (l lastGood) hash(name string) string {
	entries, _ := os.ReadDir(filepath.Join(l.path, name))
	var newest string
	var newestTime time.Time
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && hashName.MatchString(entry.Name()) && info.ModTime().After(newestTime) {
			newest, newestTime = entry.Name(), info.ModTime()
		}
	}
	return newest
}

func (l lastGood) read(name, hash string, most int) (content, error) {
	c, err := readGame(filepath.Join(l.path, name, hash), most)
	if err == nil && c.hash != hash {
		return content{}, errors.New("its copy is damaged")
	}
	return c, err
}

// save makes c a file's only copy.
func (l lastGood) save(name string, c content) error {
	folder := filepath.Join(l.path, name)
	path := filepath.Join(folder, c.hash)
	if saved, _ := os.ReadFile(path); !bytes.Equal(saved, c.code) {
		if err := writeWhole(path, c.code); err != nil {
			return err
		}
	}
	return removeAllBut(folder, func(entry string) bool { return entry == c.hash })
}

func (l lastGood) forget(name string) error { return os.RemoveAll(filepath.Join(l.path, name)) }

// writeWhole leaves either all of data at path, or what was there before.
func writeWhole(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path+".part", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}

// removeAllBut empties a folder, if there is one, of all that is not wanted.
func removeAllBut(folder string, wanted func(name string) bool) error {
	entries, _ := os.ReadDir(folder)
	var failures []error
	for _, entry := range entries {
		if !wanted(entry.Name()) {
			failures = append(failures, os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	return errors.Join(failures...)
}
