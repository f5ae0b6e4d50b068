//go:build !unix

package cmd

import "io/fs"

// fileNumber has none to give, so a file is known by its path alone.
func fileNumber(fs.FileInfo) string { return "" }
