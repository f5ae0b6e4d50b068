package markup

import (
	"fmt"
	"strings"

	qr "github.com/piglig/go-qr"
)

// quietZone is the white margin that a scanner needs, in squares.
const quietZone = 4

// QR returns a link's QR code as SVG, or "" if the link is too long for one. It is
// black on white in any theme, since not every scanner reads the reverse.
func QR(link string) string {
	code, err := qr.EncodeText(link, qr.Medium)
	if err != nil {
		return ""
	}
	var path strings.Builder
	for y := range code.Size() {
		for x := range code.Size() {
			if code.Module(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	return fmt.Sprintf(`<svg viewBox="0 0 %[1]d %[1]d" role="img" aria-label="QR code of the link" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path fill="#000" d="%[2]s"/></svg>`, code.Size()+2*quietZone, path.String())
}
