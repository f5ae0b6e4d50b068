package sandbox

import (
	"fmt"

	"github.com/tetratelabs/wazero/experimental"
)

const pageSize = 64 << 10

// MostMemory is the largest limit on a guest's memory. WebAssembly addresses twice as much,
// but wazero refuses a step past that without a word, so a limit near it could not be named.
const MostMemory int64 = 2 << 30

// A memory is the guest's own. All of it is reserved at the start, as growing it by
// copying would need twice the limit. It notes a refusal to grow, which is then the
// likely cause of a crash.
type memory struct {
	reserved []byte
	denied   bool
}

// newMemory rounds the limit up to whole pages, by which a guest grows.
func newMemory(limit int) (*memory, error) {
	pages := (limit + pageSize - 1) / pageSize
	reserved, err := reserve(pages * pageSize)
	if err != nil {
		return nil, fmt.Errorf("reserving %d bytes: %w", limit, err)
	}
	return &memory{reserved: reserved}, nil
}

func (m *memory) limit() uint64 { return uint64(len(m.reserved)) }

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *memory) Reallocate(size uint64) []byte {
	if size > m.limit() {
		m.denied = true
		return nil
	}
	return m.reserved[:size:size]
}

func (m *memory) Free() {}

func (m *memory) fault() *Fault { return memoryFault(m.limit()) }

func memoryFault(limit uint64) *Fault {
	return &Fault{What: "ran out of memory at its limit of " + inUnits(limit), Detail: "the setting is dropin.memory"}
}

// inUnits writes a whole number of pages in the largest unit that fits it exactly.
func inUnits(bytes uint64) string {
	switch {
	case bytes%(1<<30) == 0:
		return fmt.Sprintf("%d GiB", bytes>>30)
	case bytes%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
