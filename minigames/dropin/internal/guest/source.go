package guest

import "embed"

// Source is the rest of this package, so that the binary alone can build a guest.
//
//go:embed encode.go serve.go unexported.go
var Source embed.FS
