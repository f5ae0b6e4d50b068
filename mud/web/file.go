package web

import (
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/parlor-mud/parlor/mud/textfile"
)

const filePath = "/door/file"

// longestFile is how much of a file the page sends. The costliest spelling of a
// byte is CR LF in UTF-16, so this much is always over the limit for a body.
func (d *door) longestFile() int { return 4*d.longestBody + 8 }

// loadFile answers a file's bytes with its text, or with why it has none, so that
// the page reads a file exactly as "parlor play" does.
func (d *door) loadFile(w http.ResponseWriter, r *http.Request) {
	if _, ok := d.admit(w, r); !ok {
		return
	}
	if d.playerOf(r).Thing == "" {
		http.Error(w, "you are logged out", http.StatusForbidden)
		return
	}
	path, err := saveTemporarily(r.Body)
	if err != nil {
		d.fail(w, r, err)
		return
	}
	defer func() { _ = os.Remove(path) }()
	content, err := textfile.Read(path, d.longestBody)
	switch {
	case err != nil:
		http.Error(w, "it "+err.Error(), http.StatusUnprocessableEntity)
	case strings.TrimSpace(content) == "":
		http.Error(w, "it is empty", http.StatusUnprocessableEntity)
	default:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, content) // the page notices a broken link
	}
}

// saveTemporarily puts content where textfile can read it, and only its owner.
func saveTemporarily(content io.Reader) (path string, err error) {
	file, err := os.CreateTemp("", "parlor-file")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}
