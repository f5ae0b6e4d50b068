package rules

import "embed"

// Source is the part of this package that a Go game file needs, so that the binary
// alone can build one.
//
//go:embed rules.go request.go step.go legal.go compiled.go caller.go
var Source embed.FS
