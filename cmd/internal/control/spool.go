package control

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const spoolMemory = 64 << 10

// A spool keeps a reply: its start in memory, so that short ones work on a full
// disk, and the rest in a file with no name.
type spool struct {
	beside string
	start  bytes.Buffer
	rest   *os.File
	size   int64
}

func (s *spool) Write(p []byte) (n int, err error) {
	defer func() { s.size += int64(n) }()
	if s.rest == nil && s.start.Len()+len(p) <= spoolMemory {
		return s.start.Write(p)
	}
	if s.rest == nil {
		// The database's own disk comes second: filling it would stop all saving.
		s.rest, err = os.CreateTemp("", "parlor-spool")
		if err != nil {
			s.rest, err = os.CreateTemp(filepath.Dir(s.beside), ".parlor-spool")
		}
		if err == nil {
			_ = os.Remove(s.rest.Name()) // Windows refuses until it is closed
		}
	}
	if err == nil {
		n, err = s.rest.Write(p)
	}
	if err != nil {
		return n, fmt.Errorf("the server needs room for a working copy in its TMPDIR: %w", err)
	}
	return n, nil
}

func (s *spool) reader() io.Reader {
	if s.rest == nil {
		return &s.start
	}
	return io.MultiReader(&s.start, io.NewSectionReader(s.rest, 0, s.size))
}

func (s *spool) discard() {
	if s.rest != nil {
		_ = s.rest.Close()
		_ = os.Remove(s.rest.Name())
	}
}
