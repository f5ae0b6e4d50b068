//go:build unix

package cmd

import (
	"fmt"
	"io/fs"
	"syscall"
)

func fileNumber(info fs.FileInfo) string {
	stat := info.Sys().(*syscall.Stat_t)
	return fmt.Sprintf("%d:%d", stat.Dev, stat.Ino)
}
