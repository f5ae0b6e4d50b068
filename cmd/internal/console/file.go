package console

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/parlor-mud/parlor/mud/private/textfile"
	"github.com/parlor-mud/parlor/mud/text"
)

// ReadFile implements [mud.FileReader].
func (*Conn) ReadFile(name string, limit int) (string, error) {
	path := pathOf(name)
	if path == "" {
		return "", text.Refusef("Put a file's name after the @.")
	}
	content, err := textfile.Read(path, limit)
	if err != nil {
		return "", text.Refuse(text.Str("The file "), text.Quote.Str(path), text.Strf(" %v.", err))
	}
	if strings.TrimSpace(content) == "" {
		return "", text.Refuse(text.Str("The file "), text.Quote.Str(path), text.Str(" is empty."))
	}
	return content, nil
}

// pathOf undoes what a shell would: quotes, a leading ~, and the backslashes
// that a terminal adds to a file dropped on it.
func pathOf(typed string) string {
	path := strings.TrimSpace(typed)
	if _, err := os.Lstat(path); err == nil {
		return path
	}
	if len(path) >= 2 && (path[0] == '"' || path[0] == '\'') && path[len(path)-1] == path[0] {
		path = path[1 : len(path)-1]
	} else if runtime.GOOS != "windows" {
		path = strings.ReplaceAll(path, `\ `, " ")
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
