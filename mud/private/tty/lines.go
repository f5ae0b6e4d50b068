package tty

import (
	"bufio"
	"io"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/textfile"
)

// Lines returns a [mud.Conn.ReadLine] for a pipe. It decodes input as a file is,
// splits it at LF, CR LF or CR, and takes lines of at most limit bytes. A last line
// needs no ending.
func Lines(in io.Reader, limit int) func() (string, error) {
	return (&lineReader{in: bufio.NewReader(textfile.NewReader(in)), limit: limit}).next
}

type lineReader struct {
	in      *bufio.Reader
	limit   int
	afterCR bool
	err     error
}

func (r *lineReader) next() (string, error) {
	var line []byte
	for r.err == nil {
		var b byte
		b, r.err = r.in.ReadByte()
		if r.err != nil {
			break
		}
		endsCRLF := b == '\n' && r.afterCR
		r.afterCR = b == '\r'
		switch {
		case endsCRLF:
		case b == '\n' || b == '\r':
			return r.finish(line)
		case len(line) <= r.limit:
			line = append(line, b)
		}
	}
	if len(line) == 0 {
		return "", r.err
	}
	return r.finish(line)
}

func (r *lineReader) finish(line []byte) (string, error) {
	if len(line) > r.limit {
		return "", mud.ErrLineTooLong
	}
	return string(line), nil
}
