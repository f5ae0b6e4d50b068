package pages

import (
	"errors"
	"math/bits"
)

const (
	longestKey = 1 << 15
	// largestGuess is the most that is read for a page whose length is in doubt.
	largestGuess = 4 << 20
)

// A node is a branch or leaf page, as far as it can be made out.
type node struct {
	raw    []byte
	isLeaf bool
	count  uint64
	span   uint64 // pages that are surely its own
	flaw   string // why bbolt must not rewrite it, if so
}

// An element is a key with its value, or with the page below it.
type element struct {
	flags, child    uint64
	start, mid, end uint64 // where its key starts, its value starts, and that ends
}

func (n *node) element(i uint64) element {
	at := headerSize + i*elementSize
	raw := n.raw[at : at+elementSize]
	if !n.isLeaf {
		start := at + u32(raw)
		return element{child: u64(raw[8:]), start: start, mid: start + u32(raw[4:]), end: start + u32(raw[4:])}
	}
	start := at + u32(raw[4:])
	mid := start + u32(raw[8:])
	return element{flags: u32(raw), start: start, mid: mid, end: mid + u32(raw[12:])}
}

// contents returns no key for an element that points outside the node.
func (n *node) contents(e element) (key, value []byte) {
	if e.end > uint64(len(n.raw)) || e.mid == e.start || e.mid-e.start > longestKey {
		return nil, nil
	}
	return n.raw[e.start:e.mid], n.raw[e.mid:e.end]
}

// mend corrects one flipped bit in the place or sizes of a leaf's element, if that
// makes it sound, and reports whether it did.
func (n *node) mend(i uint64, sound func(key, value []byte) bool) bool {
	isSound := func() bool {
		key, value := n.contents(n.element(i))
		return key != nil && sound(key, value)
	}
	if isSound() {
		return false
	}
	fields := n.raw[headerSize+i*elementSize:][4:elementSize]
	if n.element(i).start == n.dueStart(i) {
		fields = fields[4:] // its place is right, and moving it could make up for a wrong size
	}
	for bit := range 8 * len(fields) {
		fields[bit/8] ^= 1 << (bit % 8)
		if isSound() {
			return true
		}
		fields[bit/8] ^= 1 << (bit % 8)
	}
	return false
}

// dueStart returns where an element's data should start: straight after what comes before.
func (n *node) dueStart(i uint64) uint64 {
	if i == 0 {
		return headerSize + n.count*elementSize
	}
	return n.element(i - 1).end
}

func (n *node) firstKey() []byte {
	if n.count == 0 {
		return nil
	}
	key, _ := n.contents(n.element(0))
	return key
}

// packed returns where the data of count elements ends, and whether each
// element's data follows the one before.
func (n *node) packed(count uint64) (end uint64, ok bool) {
	end = headerSize + count*elementSize
	if end > uint64(len(n.raw)) {
		return 0, false
	}
	ok = count > 0 || len(n.raw) < headerSize+elementSize || n.element(0).mid == headerSize
	for i := range count {
		e := n.element(i)
		end, ok = e.end, ok && e.start == end
	}
	return end, ok
}

func (n *node) secondBearsOutCount() bool {
	table := headerSize + n.count*elementSize
	if n.count < 2 || table > uint64(len(n.raw)) {
		return false
	}
	first := n.element(0)
	return n.element(1).start == table+first.end-first.start
}

// parse makes out a node from its start, and returns where it ends. The header
// says little that the elements do not, so they can stand in for a bad one.
func parse(raw []byte) (n node, end uint64) {
	header := headerOf(raw)
	n = node{raw: raw, isLeaf: header.kind != branchPage, count: header.count, span: 1}
	hasElement := len(raw) >= headerSize+elementSize
	if header.kind != branchPage && header.kind != leafPage {
		n.flaw, n.isLeaf = "is of no known kind", !hasElement || u32(raw[headerSize:]) < elementSize
	}
	end, ok := n.packed(n.count)
	if ok {
		return n, end
	}
	if hasElement && !n.secondBearsOutCount() {
		implied := (n.element(0).start - headerSize) / elementSize
		if end, ok := n.packed(implied); ok {
			n.count, n.flaw = implied, "has a wrong count"
			return n, end
		}
	}
	n.count, n.flaw = min(n.count, uint64(len(raw)-headerSize)/elementSize), "has a bad table of contents"
	return n, end
}

// node reads the page with that number, and those that it runs on into.
func (f *File) node(buffer []byte, id uint64) (node, error) {
	raw, err := f.read(buffer, id, 1)
	if err != nil {
		return node{}, err
	}
	header := headerOf(raw)
	if header.id != id && (bits.OnesCount64(header.id^id) > 1 || header.kind != branchPage && header.kind != leafPage) {
		return node{}, errors.New("is unreadable")
	}
	n, end := parse(raw)
	if table := headerSize + header.count*elementSize; n.flaw != "" && table > f.pageSize && table <= (header.overflow+1)*f.pageSize {
		// The elements themselves run on.
		if more, err := f.read(nil, id, (table+f.pageSize-1)/f.pageSize); err == nil {
			raw = more
			n, end = parse(raw)
		}
	}
	said, needed := header.overflow+1, max((end+f.pageSize-1)/f.pageSize, 1)
	span := said
	if said != needed {
		span = 1
		for _, guess := range []uint64{said, needed} {
			if guess <= f.count-id && guess*f.pageSize <= largestGuess {
				span = max(span, guess)
			}
		}
	}
	if span*f.pageSize > uint64(len(raw)) {
		raw, err = f.read(raw, id, min(span, f.count-id))
		if err != nil {
			return node{}, err
		}
		n.raw = raw
	}
	n.span = min(said, needed, f.count-id)
	switch {
	case header.id != id:
		n.flaw = "has a wrong number"
	case said != needed && n.flaw == "":
		n.flaw = "has a wrong length"
	}
	return n, nil
}
