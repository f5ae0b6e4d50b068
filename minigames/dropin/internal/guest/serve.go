// Package guest is the Go side of docs/guest-abi.md: it answers a host's requests
// from a game.Game. Its source is compiled into each guest, with that of package rules.
package guest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// slots is how many matches an instance keeps, so that most moves need no replay.
const slots = 128

type server struct {
	game    rules.Game
	matches [slots]*rules.Match
	encoder Encoder
	decoder Decoder
}

// Serve returns a function that answers each request. A reply is good until the
// next request.
func Serve[P any](g game.Game[P]) func(request []byte) []byte {
	lost := func(puzzle P) string { return unexported("puzzle", reflect.ValueOf(puzzle)) }
	return (&server{game: rules.Game{Code: rules.Compile(g, lost)}}).serve
}

func (s *server) serve(request []byte) (encoded []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			encoded = s.encoder.Encode(rules.Reply{Error: fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())})
		}
	}()
	var r rules.Reply
	q, err := s.decoder.Decode(request)
	if err == nil {
		r, err = s.ask(context.Background(), q)
	}
	if refusal, refused := errors.AsType[text.Refusal](err); refused {
		r = rules.Reply{Refusal: append(text.Doc{}, refusal...)}
	} else if err != nil {
		r = rules.Reply{Error: fmt.Sprintf("%s: %v", q.Op, err)}
	}
	return s.encoder.Reply(q.Op, &r)
}

func (s *server) ask(ctx context.Context, q rules.Request) (r rules.Reply, err error) {
	match := s.matches[q.Slot]
	switch q.Op {
	case rules.OpInfo, rules.OpDeal, rules.OpTool, rules.OpChoose:
		r, err = s.game.Ask(ctx, q)
	case rules.OpStart:
		if s.game.Info.ID == "" {
			r, _ = s.game.Ask(ctx, rules.Request{Op: rules.OpInfo}) // which cannot fail
			s.game.Info, r = *r.Info, rules.Reply{}
		}
		s.matches[q.Slot], err = s.game.Replay(ctx, q.Puzzle, nil, nil)
	case rules.OpEnd:
		views, err := match.Step(ctx, nil, []rules.Viewer{{Seat: q.Seat, Plain: true}}, true)
		return rules.Reply{Share: views[q.Seat].Share, Reveal: views[q.Seat].Reveal}, err
	default:
		r, err = match.Ask(ctx, q)
	}
	if r.Info != nil {
		r.Slots = slots
	}
	if r.View != nil && err == nil {
		match.Foresee(ctx, q, &r)
		if q.Plain {
			*r.View = rules.Plainly(*r.View) // which is far less to send
		}
	}
	return r, err
}
