//go:build linux || darwin || dragonfly || freebsd || netbsd || openbsd

package console

import (
	"os"
	"os/signal"
	"sync"

	"golang.org/x/sys/unix"
)

// takeKeys has a terminal send each key and echo none, until restore is called.
// Unlike raw mode it leaves Ctrl-C, Ctrl-Z and the log's line ends working.
// Resumed is called after a suspension.
func takeKeys(in *os.File, resumed func()) (restore func(), err error) {
	fd := int(in.Fd())
	before, err := unix.IoctlGetTermios(fd, getMode)
	if err != nil {
		return nil, err
	}
	keys := *before
	keys.Lflag &^= unix.ICANON | unix.ECHO | unix.IEXTEN
	keys.Iflag &^= unix.ICRNL
	keys.Cc[unix.VMIN], keys.Cc[unix.VTIME] = 1, 0
	if err := unix.IoctlSetTermios(fd, setMode, &keys); err != nil {
		return nil, err
	}
	// A shell puts its own mode back when it suspends a job.
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	var watching sync.WaitGroup
	watching.Go(func() {
		for range continued {
			if unix.IoctlSetTermios(fd, setMode, &keys) == nil {
				resumed()
			}
		}
	})
	return func() {
		signal.Stop(continued)
		close(continued)
		watching.Wait()
		_ = unix.IoctlSetTermios(fd, setMode, before) // if this fails, the terminal has gone
	}, nil
}
