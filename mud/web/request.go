package web

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/parlor-mud/parlor/mud"
)

const longestHeading = 512

// A request is one message from the script; static/session.js has its twin. It comes as a
// heading in JSON on one line, its text on the next, and then any body.
type request struct {
	// ID comes back with each answer. The first is 2, since 1 stands for logging in.
	ID   uint64      `json:"id"`
	Kind requestKind `json:"kind"`
	// Position is that of the stage on which a click was drawn.
	Position string `json:"position"`
	// Sure says that the player has confirmed a click.
	Sure bool `json:"sure"`
	// InRoom says that no table is in view.
	InRoom bool `json:"inRoom"`

	text, body string
	hasBody    bool
}

const loggingIn = 1

type requestKind string

const (
	typed     requestKind = "type"     // the text is a command
	clicked   requestKind = "click"    // likewise
	opened    requestKind = "open"     // it is the word of a card or a link that the player has asked for
	returned  requestKind = "return"   // it is the word of an address that the page is back at
	seen      requestKind = "seen"     // it is the ids of some notices
	switching requestKind = "switches" // there is none: the page wants the settings for its form
)

var errNoRequest = errors.New("the message is not one that the page sends")

// readRequest takes a whole message. It keeps one byte more than a limit, so that the core can refuse it.
func readRequest(message io.Reader, longestLine, longestBody int) (q request, err error) {
	in := bufio.NewReaderSize(message, longestHeading)
	heading, err := in.ReadSlice('\n')
	if err != nil || json.Unmarshal(heading, &q) != nil {
		return q, errNoRequest
	}
	rest, err := io.ReadAll(io.LimitReader(in, int64(longestLine+longestBody)+2))
	if err == nil {
		_, err = io.Copy(io.Discard, in)
	}
	q.text, q.body, q.hasBody = strings.Cut(string(rest), "\n")
	if err == nil && len(q.text) > longestLine {
		err = mud.ErrLineTooLong
	}
	q.text = strings.ReplaceAll(q.text, "\r", " ")
	return q, err
}
