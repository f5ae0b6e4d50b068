package guest

import "embed"

// Source is the rest of this package, so that the binary alone can build a guest.
//
//go:embed decode.go encode.go reply.go serve.go unexported.go
var Source embed.FS
