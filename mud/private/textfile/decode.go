package textfile

import (
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns the text of a file or pipe as UTF-8. A byte-order mark at its
// start names the encoding. With none, the bytes pass as they are.
func NewReader(in io.Reader) io.Reader {
	return transform.NewReader(in, &eager{Transformer: unicode.BOMOverride(transform.Nop)})
}

// An eager decoder does not hold back a first line as short as "n\n", whose sender
// is waiting for a reply. The library alone would wait for three bytes.
type eager struct {
	transform.Transformer
	begun bool
}

// Transform implements [transform.Transformer].
func (e *eager) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	enough := !e.begun && utf8.Valid(src) // so it is not part of a mark
	e.begun = true
	return e.Transformer.Transform(dst, src, atEOF || enough)
}
