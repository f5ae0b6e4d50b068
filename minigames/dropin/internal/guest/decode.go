package guest

import (
	"encoding/json"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

// A Decoder reads requests. It remembers short ones, which come again and again, since decoding one can
// take longer than answering it. The zero value is ready, and is for one goroutine at a time.
type Decoder struct{ known map[string]*rules.Request }

// Decode returns a request, whose lists must not be changed.
func (d *Decoder) Decode(request []byte) (rules.Request, error) {
	const longest, most = 96, 4096
	q, known := d.known[string(request)]
	if known {
		return *q, nil
	}
	q = &rules.Request{}
	err := json.Unmarshal(request, q)
	if err == nil && len(request) <= longest {
		if len(d.known) == 0 || len(d.known) == most {
			d.known = map[string]*rules.Request{}
		}
		d.known[string(request)] = q
	}
	return *q, err
}
