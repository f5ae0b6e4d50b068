package persist

import (
	"bytes"
	"errors"
	"runtime"
)

var errNested = errors.New("persist: Update was called from inside an update or an After function, " +
	"and would wait for itself; use the Tx at hand, or another goroutine")

// A goroutine is told from others by its number, which only a slow stack trace
// gives. Where its stack starts is quick to find, and rules out nearly all others.
type goroutine struct {
	start  uintptr
	number string
}

// currentGoroutine's answer holds until the goroutine's first function makes another call.
func currentGoroutine() goroutine { return goroutine{stackStart(), goroutineNumber()} }

func (g goroutine) isCurrent() bool { return stackStart() == g.start && goroutineNumber() == g.number }

// stackStart returns the outermost return address but the runtime's own.
func stackStart() uintptr {
	var room [48]uintptr
	for callers := room[:]; ; callers = make([]uintptr, 4*len(callers)) {
		if n := runtime.Callers(0, callers); n < len(callers) {
			return callers[n-2]
		}
	}
}

func goroutineNumber() string {
	trace := make([]byte, 40)
	number, _, _ := bytes.Cut(trace[:runtime.Stack(trace, false)], []byte(" [")) // "goroutine 7 [running]:"
	return string(number)
}
