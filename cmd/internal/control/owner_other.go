//go:build !unix

package control

import "io/fs"

// isTrusted leaves it to the folder's access list, which also guards the database.
func isTrusted(_, _ fs.FileInfo) bool { return true }
