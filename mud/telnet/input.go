package telnet

import "sync"

// An input is a read buffer that is small for someone who types, and borrows a
// large one for as long as a paste lasts.
type input struct {
	unread []byte
	more   bool // the last read filled its buffer, so more is probably waiting
	large  *largeBuffer
	small  [192]byte
}

type largeBuffer [8 << 10]byte

var largeBuffers = sync.Pool{New: func() any { return new(largeBuffer) }}

// space returns where to read more bytes. Call it only when none is unread.
func (in *input) space() []byte {
	buffer := in.small[:]
	switch {
	case in.more:
		if in.large == nil {
			in.large = largeBuffers.Get().(*largeBuffer)
		}
		buffer = in.large[:]
	case in.large != nil:
		largeBuffers.Put(in.large)
		in.large, in.unread = nil, nil
	}
	return buffer
}

// filled takes the first n bytes of the space.
func (in *input) filled(n int) {
	buffer := in.small[:]
	if in.large != nil {
		buffer = in.large[:]
	}
	in.unread, in.more = buffer[:n], n == len(buffer)
}
