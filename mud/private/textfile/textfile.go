// Package textfile reads the small files that people write by hand: programs,
// settings and worlds. It also decodes such a file for a door that it is piped to.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Read returns the text of a file in UTF-8, or in UTF-16 with a byte-order mark.
// It has LF line ends, plain spaces for no-break ones, and U+FFFD for bytes of any
// other encoding. The limit, in bytes, applies to that text. An error reads well
// after the file's name: "is a folder, not a file".
func Read(path string, limit int) (string, error) {
	raw, err := readAtMost(path, Enough(limit))
	if err != nil {
		return "", err
	}
	return Decode(raw, limit)
}

// Enough returns how many of a file's bytes show whether its text is within limit.
// The costliest spelling of one byte is CR LF in UTF-16.
func Enough(limit int) int64 { return 4*int64(limit) + 8 }

// Decode is [Read] for a file's bytes, of which it needs no more than [Enough].
func Decode(raw []byte, limit int) (string, error) {
	decoded, err := io.ReadAll(NewReader(bytes.NewReader(raw)))
	if err != nil {
		return "", explain(err)
	}
	content := tidy(string(decoded))
	switch {
	case strings.ContainsFunc(content, isBinary):
		return "", errors.New("is a binary file, not plain text; save it as UTF-8")
	case strings.HasPrefix(content, `{\rtf`):
		return "", errors.New("is rich text; save it as plain text")
	case len(content) > limit || int64(len(raw)) >= Enough(limit):
		return "", fmt.Errorf("is too large: the limit is %d bytes", limit)
	}
	return content, nil
}

func readAtMost(path string, most int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, explain(err)
	case info.IsDir():
		return nil, errors.New("is a folder, not a file")
	case !info.Mode().IsRegular() && path != os.DevNull: // a pipe or device could block for ever
		return nil, errors.New("is not an ordinary file")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, explain(err)
	}
	defer func() { _ = f.Close() }()
	raw, err := io.ReadAll(io.LimitReader(f, most))
	if err != nil {
		return nil, explain(err)
	}
	return raw, nil
}

func explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("is missing: there is no such file")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}

func isBinary(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\v\f", r) }

func tidy(content string) string {
	content = strings.TrimSuffix(content, "\x1a") // the end-of-file mark of DOS tools
	content = strings.ToValidUTF8(content, "\ufffd")
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\u202f", " ").Replace(content)
}
