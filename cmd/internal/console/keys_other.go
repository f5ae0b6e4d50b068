//go:build !(linux || darwin || dragonfly || freebsd || netbsd || openbsd)

package console

import (
	"errors"
	"os"
)

// takeKeys leaves editing to the system: a Windows console has its own, with history.
func takeKeys(*os.File, func()) (restore func(), err error) { return nil, errors.ErrUnsupported }
