package remote

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor-mud/parlor/mud/text"
)

// mostRemembered is the bytes that a lineMemo may hold before it begins again.
const mostRemembered = 2 << 20

// A lineMemo has what lines of JSON have decoded to. Most of a board is the same for each
// seat and from move to move, and decoding it again would be a fifth of a move's cost to the server.
type lineMemo struct {
	once    sync.Once
	reading json.Options

	mu    sync.Mutex
	known map[string]text.Line
	size  int
}

// options returns those by which a reply is read.
func (m *lineMemo) options() json.Options {
	m.once.Do(func() {
		own := json.JoinUnmarshalers(json.UnmarshalFromFunc(decodeDoc), json.UnmarshalFromFunc(m.decode))
		m.reading = json.JoinOptions(lenient, json.WithUnmarshalers(own))
	})
	return m.reading
}

// decode gives a copy, since a reply is vetted in place.
func (m *lineMemo) decode(from *jsontext.Decoder, line *text.Line) error {
	raw, err := from.ReadValue()
	if err != nil {
		return err
	}
	m.mu.Lock()
	spans, known := m.known[string(raw)]
	m.mu.Unlock()
	if !known {
		if err := json.Unmarshal(raw, (*[]text.Span)(&spans), lenient); err != nil {
			return err
		}
		m.remember(string(raw), spans)
	}
	*line = slices.Clone(spans)
	return nil
}

func (m *lineMemo) remember(raw string, line text.Line) {
	const eachLine = 64
	size := eachLine + 2*len(raw) + cap(line)*int(unsafe.Sizeof(text.Span{}))
	if size > mostRemembered/64 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.size += size
	if m.known == nil || m.size > mostRemembered {
		m.known, m.size = map[string]text.Line{}, size
	}
	m.known[raw] = line
}
