package pages

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// Copy writes the commit as a file of its own, byte for byte.
func (f *File) Copy(w io.Writer) error {
	return f.copy(w, f.headers, func(uint64) bool { return false })
}

// CopyLive is Copy with nothing of earlier commits: free pages, which bbolt does not
// wipe, are blank, and both headers are this commit's. It trusts the list of free
// pages, so it is only for a file with no damage.
func (f *File) CopyLive(w io.Writer) error {
	headers := bytes.Repeat(f.headers[f.newer*f.pageSize:][:f.pageSize], firstDataPage)
	for id := range uint64(firstDataPage) {
		binary.NativeEndian.PutUint64(headers[id*f.pageSize:], id)
	}
	return f.copy(w, headers, func(id uint64) bool {
		return f.free.has(id) && (id < f.freeList || id >= f.freeList+f.listSpan)
	})
}

func (f *File) copy(w io.Writer, headers []byte, blank func(id uint64) bool) error {
	const pagesAtOnce = 64
	if _, err := w.Write(headers); err != nil {
		return err
	}
	var run []byte
	for first := uint64(firstDataPage); first < f.count; first += pagesAtOnce {
		span := min(pagesAtOnce, f.count-first)
		var err error
		run, err = f.read(run, first, span)
		if err != nil {
			return fmt.Errorf("page %d %w", first, err)
		}
		for i := range span {
			if blank(first + i) {
				clear(run[i*f.pageSize:][:f.pageSize])
			}
		}
		if _, err := w.Write(run); err != nil {
			return err
		}
	}
	return nil
}
