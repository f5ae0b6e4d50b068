package links

import "embed"

// Source is this package, which package rules needs inside a Go game file.
//
//go:embed links.go
var Source embed.FS
