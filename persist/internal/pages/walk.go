package pages

import (
	"bytes"
	"fmt"
)

const (
	bucketFlag       = 0x01
	bucketHeaderSize = 16
	deepest          = 64
)

// A Fault is damage to the structure of a tree, to which bbolt must not write.
type Fault struct {
	page uint64 // 0 for a bucket that is small enough to have none of its own
	what string
	// Tangled means that bbolt must not even search the tree: it may never end or, in a
	// small bucket, may read memory that is not the file's.
	Tangled bool
	// Free means that the page is listed as free, so any write may land on it.
	Free bool
}

func (f Fault) Error() string {
	if f.page == 0 {
		return "its page " + f.what
	}
	return fmt.Sprintf("page %d %s", f.page, f.what)
}

// A Bucket is a tree of keys and values.
type Bucket struct {
	Name     string
	Sequence uint64
	root     uint64
	inline   []byte
}

// A Visitor is given each key and value, which last until it returns. Its error
// ends the walk.
type Visitor func(key, value []byte) error

// A Walker reads trees, and keeps account of the pages that it has met.
type Walker struct {
	// Astray means that a pointer was in doubt, so some live pages may be strays.
	Astray bool
	// Sound, if set, knows a whole value when it sees one, and so lets a bad table
	// of contents be read past.
	Sound func(key, value []byte) bool

	file                *File
	inTree, once, twice set
	buffers             [deepest][]byte
}

// Walker returns one that has met no page.
func (f *File) Walker() *Walker {
	return &Walker{file: f, inTree: newSet(f.count), once: newSet(f.count), twice: newSet(f.count)}
}

// Buckets returns the file's buckets.
func (w *Walker) Buckets(report func(Fault)) (buckets []Bucket) {
	_ = w.newWalk(bucketFlag, report, collect(&buckets, report)).page(w.file.root, 0, nil, nil)
	return buckets
}

func collect(buckets *[]Bucket, report func(Fault)) Visitor {
	return func(name, value []byte) error {
		if len(value) < bucketHeaderSize {
			report(Fault{what: fmt.Sprintf("has lost %.60q", name)})
		} else {
			*buckets = append(*buckets, Bucket{string(name), u64(value[8:]), u64(value), bytes.Clone(value[bucketHeaderSize:])})
		}
		return nil
	}
}

// Values visits what a bucket holds, in order unless there is a fault.
func (w *Walker) Values(b Bucket, report func(Fault), visit Visitor) error {
	t := w.newWalk(0, report, visit)
	if b.root != 0 && len(b.inline) > 0 || b.root == 0 && len(b.inline) < headerSize {
		t.lose(Fault{what: "is in doubt", Tangled: true})
	}
	if len(b.inline) < headerSize {
		return t.page(b.root, 0, nil, nil)
	}
	n, end := parse(bytes.Clone(b.inline))
	if !n.isLeaf || end != uint64(len(b.inline)) && n.flaw == "" {
		n.isLeaf, n.flaw, n.count = true, "has a bad table of contents", min(n.count, uint64(len(b.inline)-headerSize)/elementSize)
	}
	return t.node(0, &n, 0, nil)
}

// Unmet counts the pages that are neither free nor in a tree that was walked.
func (w *Walker) Unmet() (pages int) {
	for range w.unmet {
		pages++
	}
	return pages
}

func (w *Walker) unmet(yield func(id uint64) bool) {
	if w.file.BadFreeList != nil {
		return // a page that is out of date would pass for a live one
	}
	for id := uint64(firstDataPage); id < w.file.count; id++ {
		if !w.once.has(id) && !w.file.free.has(id) && !yield(id) {
			return
		}
	}
}

// StrayBuckets returns the buckets that are listed in unmet pages.
func (w *Walker) StrayBuckets() (buckets []Bucket) {
	_ = w.strays(bucketFlag, collect(&buckets, func(Fault) {}))
	return buckets
}

// StrayValues visits the values in unmet pages, whose bucket is unknown.
func (w *Walker) StrayValues(visit Visitor) error { return w.strays(0, visit) }

func (w *Walker) strays(flags uint64, visit Visitor) error {
	t := w.newWalk(flags, func(Fault) {}, visit)
	for id := range w.unmet {
		if n, err := w.file.node(nil, id); err == nil && n.isLeaf && n.count > 0 && n.element(0).flags == flags {
			if err := t.page(id, 0, nil, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// A walk is the reading of one tree.
type walk struct {
	*Walker
	flags  uint64 // what its leaves' elements should have
	sound  func(key, value []byte) bool
	report func(Fault)
	visit  Visitor
}

func (w *Walker) newWalk(flags uint64, report func(Fault), visit Visitor) walk {
	clear(w.inTree)
	if flags == bucketFlag {
		return walk{w, flags, w.isBucket, report, visit}
	}
	return walk{w, flags, w.Sound, report, visit}
}

// isBucket wants the number of a page, or else a small page and nothing more.
func (w *Walker) isBucket(_, value []byte) bool {
	if len(value) < bucketHeaderSize+headerSize {
		return len(value) == bucketHeaderSize && u64(value) >= firstDataPage && u64(value) < w.file.count
	}
	n, end := parse(value[bucketHeaderSize:])
	return u64(value) == 0 && n.flaw == "" && bucketHeaderSize+end == uint64(len(value))
}

func (t walk) lose(fault Fault) {
	t.Astray = true
	t.report(fault)
}

// page reads a subtree whose keys should start at first and stay below limit. A
// page is read for two trees at most, since either may be the one that is wrong.
func (t walk) page(id uint64, depth int, first, limit []byte) error {
	if t.inTree.has(id) || t.twice.has(id) || depth == deepest {
		t.lose(Fault{page: id, what: "is reached twice", Tangled: true})
		return nil
	}
	n, err := t.file.node(t.buffers[depth], id)
	if err != nil {
		t.lose(Fault{page: id, what: err.Error() + ", so its values may be lost", Tangled: t.file.free.has(id)})
		return nil
	}
	t.buffers[depth] = n.raw
	fits := first == nil || bytes.Equal(first, n.firstKey())
	switch isFree := t.file.free.has(id); {
	case isFree && !fits:
		t.lose(Fault{page: id, what: "is not in use, but is pointed to", Tangled: true})
		return nil
	case isFree:
		t.report(Fault{page: id, what: "is both in use and free, so its values may be out of date", Tangled: true, Free: true})
	case t.once.has(id):
		t.twice.add(id)
		t.lose(Fault{page: id, what: "is in two buckets", Tangled: true})
	case !fits:
		t.lose(Fault{page: id, what: "starts with the wrong key"})
	}
	t.inTree.add(id)
	for i := range n.span {
		if i > 0 && t.file.free.has(id+i) {
			t.report(Fault{page: id + i, what: "is both in use and free", Free: true})
		}
		t.once.add(id + i)
	}
	return t.node(id, &n, depth, limit)
}

func (t walk) node(id uint64, n *node, depth int, limit []byte) error {
	var last []byte
	for i := range n.count {
		if n.isLeaf && t.sound != nil && n.mend(i, t.sound) {
			n.flaw = "has a bad table of contents"
		}
		e := n.element(i)
		key, value := n.contents(e)
		switch {
		case n.flaw != "":
		case key == nil || n.isLeaf && e.flags != t.flags:
			n.flaw = "has a bad table of contents"
		case bytes.Compare(key, last) <= 0 || limit != nil && bytes.Compare(key, limit) >= 0:
			n.flaw = "has keys out of order"
		}
		var err error
		last = key
		if !n.isLeaf {
			next := limit
			if i+1 < n.count {
				next, _ = n.contents(n.element(i + 1))
			}
			err = t.page(e.child, depth+1, key, next)
		} else if key != nil {
			err = t.visit(key, value)
		} else {
			t.report(Fault{page: id, what: "has lost a value and its key", Tangled: id == 0})
		}
		if err != nil {
			return err
		}
	}
	if n.flaw != "" {
		header := headerOf(n.raw)
		t.report(Fault{page: id, what: n.flaw, Tangled: id == 0 && (header.kind != leafPage || header.count != n.count)})
	}
	return nil
}
