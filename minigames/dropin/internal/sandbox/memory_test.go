package sandbox

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	// fill grows a page at a time until it is refused.
	fill = "\x03\x40\x41\x01\x40\x00\x41\x7f\x47\x0d\x00\x0b"
	// lastWord is the address of the last four bytes of memory.
	lastWord = "\x3f\x00\x41\x10\x74\x41\x04\x6b"
	// tellPages stores the number of pages in the last word, and replies with that word.
	tellPages = lastWord + "\x3f\x00\x36\x02\x00" + lastWord + "\x41\x04\x10\x01"
)

func TestAnyMemoryLimitIsReachedAndNamed(t *testing.T) {
	for _, c := range []struct {
		limit int64
		pages uint32
		name  string
	}{
		{1, 1, "64 KiB"},
		{100_000_000, 1526, "97664 KiB"},
		{1 << 30, 16384, "1 GiB"},
		{MostMemory, 32768, "2 GiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := program(module{call: fill + tellPages})
			p.Memory = int(c.limit)
			reply, err := ask(started(t, p), nil)
			must(t, err)
			if pages := binary.LittleEndian.Uint32(reply); pages != c.pages {
				t.Errorf("it reached %d pages of %d", pages, c.pages)
			}

			p.Wasm = module{call: hoard}.wasm()
			_, err = ask(started(t, p), nil)
			wantFault(t, err, "ran out of memory at its limit of "+c.name)
		})
	}
}

func TestTheKernelKillsAGuestBeforeTheServer(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	started(t, program(module{call: echo}))
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	children := 0
	for _, path := range statuses {
		status, _ := os.ReadFile(path)
		if !strings.Contains(string(status), fmt.Sprintf("PPid:\t%d\n", os.Getpid())) {
			continue
		}
		children++
		if score, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "oom_score_adj")); string(score) != "1000\n" {
			t.Errorf("its oom_score_adj is %q", score)
		}
	}
	if children != 1 {
		t.Errorf("found %d sandboxes", children)
	}
}
