package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// executable is this very program, even if an upgrade has replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

func dieWithParent(child *exec.Cmd) {
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

// reserve returns zeroed memory that takes up no room until it is written. It is
// outside Go's heap, so that its size does not put off the collector.
func reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
}

// confine lets this process have only so much more memory than it has, and has the
// kernel kill it before the server if the machine runs short.
func confine(more uint64) error {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) // a container may forbid it, and the game should still run
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var other, dataPages uint64
	if _, err := fmt.Sscan(string(statm), &other, &other, &other, &other, &other, &dataPages); err != nil {
		return err
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, dataPages*uint64(os.Getpagesize())+more)
	return syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
}

// useOneCore spares the spinning of a second thread between requests. No timer can then fire while a guest loops.
func useOneCore() { runtime.GOMAXPROCS(1) }

// input is the child's standard input. When the next request comes soon, as it does on a busy server, it
// is read without telling Go's scheduler, which would otherwise wake a thread or two for each.
type input struct{}

func (input) Read(p []byte) (int, error) {
	ready, soon := unix.PollFd{Events: unix.POLLIN}, unix.NsecToTimespec(int64(5*time.Millisecond))
	if n, _, _ := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&ready)), 1, uintptr(unsafe.Pointer(&soon)), 0, 0, 0); n == 1 {
		n, _, failure := unix.RawSyscall(unix.SYS_READ, 0, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
		if failure == 0 && n > 0 {
			return int(n), nil
		}
	}
	return os.Stdin.Read(p)
}
