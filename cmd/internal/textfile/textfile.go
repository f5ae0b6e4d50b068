// Package textfile reads small text files however an editor saved them.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Read returns a file's text as UTF-8 with LF line ends, no byte-order mark and
// plain spaces for no-break ones. The limit, in bytes, applies to that text. An
// error reads well after the file's name: "is a folder, not a file".
func Read(path string, limit int) (string, error) {
	// The costliest spelling of one byte is CR LF in UTF-16.
	most := 4*int64(limit) + 4
	raw, err := readAtMost(path, most+4)
	if err != nil {
		return "", err
	}
	content := decode(raw)
	switch {
	case strings.ContainsFunc(content, isBinary):
		return "", errors.New("is a binary file, not plain text")
	case strings.HasPrefix(content, `{\rtf`):
		return "", errors.New("is rich text; save it as plain text")
	case len(content) > limit || int64(len(raw)) > most:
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

func decode(raw []byte) string {
	var content string
	if order := utf16Order(raw); order != nil {
		units := make([]uint16, len(raw)/2)
		for i := range units {
			units[i] = order.Uint16(raw[2*i:])
		}
		content = string(utf16.Decode(units))
	} else {
		content = fromBytes(raw)
	}
	content = strings.TrimSuffix(content, "\x1a") // the end-of-file mark of DOS tools
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\u202f", " ").Replace(content)
}

// utf16Order returns nil for a file that is not UTF-16. With no byte-order mark,
// the sign is that most characters have a zero byte on the same side.
func utf16Order(raw []byte) binary.ByteOrder {
	var zeros [2]int
	for i, b := range raw {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case len(raw)%2 != 0:
		return nil
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		return binary.BigEndian
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}), zeros[1] > len(raw)/4:
		return binary.LittleEndian
	case zeros[0] > len(raw)/4:
		return binary.BigEndian
	}
	return nil
}

// fromBytes reads UTF-8, and any byte that is not valid there as Windows-1252.
func fromBytes(raw []byte) string {
	from0x80 := []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")
	var content strings.Builder
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			if r = rune(raw[0]); r < 0xa0 {
				r = from0x80[r-0x80]
			}
		}
		content.WriteRune(r)
		raw = raw[size:]
	}
	return content.String()
}
