package sandbox

import (
	"fmt"

	"github.com/tetratelabs/wazero/experimental"
)

// A memory is the guest's own. It notes a refusal to grow, which is then the
// likely cause of a crash.
type memory struct {
	bytes  []byte
	most   uint64
	denied bool
}

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *memory) Reallocate(size uint64) []byte {
	if size > m.most {
		m.denied = true
		return nil
	}
	m.bytes = append(m.bytes, make([]byte, int(size)-len(m.bytes))...)
	return m.bytes
}

func (m *memory) Free() {}

func (m *memory) fault() *Fault {
	return &Fault{"ran out of memory", fmt.Sprintf("the limit is %d bytes", m.most)}
}

// A clock is a fake monotonic one, in nanoseconds. wazero's own gains a millisecond
// at each reading. Go's collector, which does most of the reading, then believes
// that it is taking all the time, and holds back until memory runs out.
type clock int64

func (c *clock) read() int64 {
	*c++
	return int64(*c)
}

func (c *clock) sleep(nanoseconds int64) { *c += clock(nanoseconds) }
