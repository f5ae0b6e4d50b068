package tty

import (
	"slices"
	"strings"
)

const (
	mostRecalled      = 100
	mostRecalledBytes = 32 << 10
)

// A history holds the latest commands, oldest first.
type history struct {
	lines  []string
	size   int
	back   int   // how many lines ago the one that is showing was typed
	unsent draft // what was being typed before going back
}

func (h *history) add(line string) {
	if strings.TrimSpace(line) == "" || len(h.lines) > 0 && h.lines[len(h.lines)-1] == line {
		return
	}
	h.lines, h.size = append(h.lines, line), h.size+len(line)
	for len(h.lines) > mostRecalled || len(h.lines) > 1 && h.size > mostRecalledBytes {
		h.size -= len(h.lines[0])
		h.lines = slices.Delete(h.lines, 0, 1)
	}
}

// recall returns the line that is steps further back than the one showing.
func (h *history) recall(showing draft, steps int) draft {
	back := h.back + steps
	if back < 0 || back > len(h.lines) {
		return showing
	}
	if h.back == 0 {
		h.unsent = showing
	}
	h.back = back
	if back == 0 {
		return h.unsent
	}
	return draftOf(h.lines[len(h.lines)-back])
}

func (h *history) rewind() { h.back, h.unsent = 0, draft{} }
