// Package pages reads a bbolt file without trusting it. bbolt believes every
// count and pointer, so one flipped bit can make it loop or allocate without end.
// Here time and memory are bounded by the file's size, and reading goes on past
// damage.
package pages

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
)

// The layout of a page, in the machine's own byte order: a header, a table of
// elements, and then their keys and values with no gaps.
const (
	headerSize, elementSize = 16, 16
	branchPage, leafPage    = 0x01, 0x02
	freeListPage            = 0x10
	firstDataPage           = 2 // after the two copies of the file's header
)

func u16(b []byte) uint64 { return uint64(binary.NativeEndian.Uint16(b)) }
func u32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.NativeEndian.Uint64(b) }

type pageHeader struct{ id, kind, count, overflow uint64 }

func headerOf(page []byte) pageHeader {
	return pageHeader{u64(page), u16(page[8:]), u16(page[10:]), u32(page[12:])}
}

// A File is the last commit of a bbolt file, whose pages must not change while
// they are read. It is safe for concurrent use.
type File struct {
	// Torn means that one of the two headers is bad. If that was the newer, this
	// is the commit before the last.
	Torn bool
	// Size is how long the file should be, at least.
	Size int64
	// BadFreeList says what is wrong with the list of free pages, if anything.
	BadFreeList error

	source   io.ReaderAt
	pageSize uint64
	count    uint64 // pages that are in the commit and also in the file
	root     uint64
	free     set // with the list's own pages; empty if the list is bad

	headers            []byte // both pages, since a later commit overwrites one
	newer              uint64 // which of them is this commit's
	freeList, listSpan uint64
}

// Open reads the headers and the free list of a file of that size.
func Open(source io.ReaderAt, size int64) (*File, error) {
	newest, whole := readCommit(source, 0)
	var newer uint64
	for at := uint64(1 << 10); at <= 1<<24; at *= 2 { // the second header is one page in
		if second, ok := readCommit(source, at); ok == 1 && second.pageSize == at {
			whole++
			if whole == 1 || second.number > newest.number {
				newest, newer = second, 1
			}
			break
		}
	}
	if whole == 0 {
		return nil, errors.New("both headers are bad")
	}
	f := &File{
		Torn: whole == 1, Size: int64(newest.count * newest.pageSize),
		source: source, pageSize: newest.pageSize, count: min(newest.count, uint64(size)/newest.pageSize), root: newest.root,
	}
	f.headers, f.newer = make([]byte, firstDataPage*f.pageSize), newer
	if _, err := source.ReadAt(f.headers, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	f.free = newSet(f.count)
	if err := f.readFreeList(newest); err != nil {
		f.BadFreeList = fmt.Errorf("the list of free pages, at page %d, %w", newest.freeList, err)
		clear(f.free)
	}
	return f, nil
}

// A commit is what one of the file's headers says.
type commit struct{ pageSize, root, freeList, count, number uint64 }

// readCommit returns a header and how many whole ones it found: 1 or 0.
func readCommit(source io.ReaderAt, at uint64) (commit, int) {
	const summed = 56
	var raw [summed + 8]byte
	_, err := source.ReadAt(raw[:], int64(at+headerSize))
	sum := fnv.New64a()
	_, _ = sum.Write(raw[:summed])
	c := commit{u32(raw[8:]), u64(raw[16:]), u64(raw[32:]), u64(raw[40:]), u64(raw[48:])}
	if err != nil || sum.Sum64() != u64(raw[summed:]) || c.pageSize < 1<<10 || c.pageSize > 1<<24 {
		return commit{}, 0
	}
	return c, 1
}

func (f *File) readFreeList(c commit) error {
	list, err := f.read(nil, c.freeList, 1)
	if err != nil {
		return err
	}
	header, start := headerOf(list), uint64(headerSize)
	if header.count == 0xffff { // too many for the header
		header.count, start = u64(list[start:]), start+8
	}
	// bbolt sizes the list before it takes the list's own pages out of it.
	span, end := header.overflow+1, start+8*header.count
	if header.id != c.freeList || header.kind != freeListPage || header.count > c.count || span > c.count ||
		end > span*f.pageSize || span > (end+8*span+8)/f.pageSize+1 {
		return errors.New("has a bad header")
	}
	list, err = f.read(list, c.freeList, span)
	if err != nil {
		return err
	}
	last := uint64(firstDataPage - 1)
	for at := start; at < end; at += 8 {
		id := u64(list[at:])
		if id <= last || id >= c.count || id >= c.freeList && id < c.freeList+span {
			return errors.New("has a bad entry")
		}
		last = id
		if id < f.count {
			f.free.add(id)
		}
	}
	for id := range span {
		f.free.add(c.freeList + id)
	}
	f.freeList, f.listSpan = c.freeList, span
	return nil
}

// read returns a run of pages, in buffer if that has room.
func (f *File) read(buffer []byte, id, span uint64) ([]byte, error) {
	if id < firstDataPage || id >= f.count || span > f.count-id {
		return nil, errors.New("is outside the file")
	}
	if size := span * f.pageSize; uint64(cap(buffer)) < size {
		buffer = make([]byte, size)
	} else {
		buffer = buffer[:size]
	}
	if _, err := f.source.ReadAt(buffer, int64(id*f.pageSize)); err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	return buffer, nil
}

// A set holds page numbers.
type set []uint64

func newSet(pages uint64) set    { return make(set, pages/64+1) }
func (s set) add(id uint64)      { s[id/64] |= 1 << (id % 64) }
func (s set) has(id uint64) bool { return id/64 < uint64(len(s)) && s[id/64]&(1<<(id%64)) != 0 }
