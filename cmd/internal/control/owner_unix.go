//go:build unix

package control

import (
	"io/fs"
	"os"
	"syscall"
)

func isTrusted(socket, database fs.FileInfo) bool {
	owner := socket.Sys().(*syscall.Stat_t).Uid
	return owner == 0 || int(owner) == os.Geteuid() || owner == database.Sys().(*syscall.Stat_t).Uid
}
