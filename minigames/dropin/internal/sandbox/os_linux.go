package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// executable is this very program, even if an upgrade has replaced its file.
func executable() (string, error) { return "/proc/self/exe", nil }

func dieWithParent(child *exec.Cmd) {
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

// limitMemory lets this process have only so much more than it has.
func limitMemory(more uint64) error {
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
