package web

import (
	"io"
	"net/http"
	"strings"

	"github.com/parlor-mud/parlor/mud/private/textfile"
)

const filePath = "/door/file"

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
	raw, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, "it did not arrive whole", http.StatusBadRequest)
		return
	}
	content, err := textfile.Decode(raw, d.longestBody)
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
