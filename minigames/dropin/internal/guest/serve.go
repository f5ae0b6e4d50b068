package guest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime/debug"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// slots is how many matches an instance keeps, so that most moves need no replay.
const slots = 64

type reply struct {
	Error     string
	Refusal   text.Doc
	Info      *game.Info
	Slots     int
	Puzzle    json.RawMessage
	Lost      string
	View      *game.View
	Doc       text.Doc
	Hint      *game.Hint
	Frames    []text.Doc
	Solutions [][]game.Move
	Par       int
	Share     text.Doc
	Reveal    text.Doc
	Move      *game.Move
}

// The optional interfaces that the first release did not name.
type (
	namer interface{ SetNames([]string) }
	ender interface {
		End(context.Context, int) (text.Doc, text.Doc, error)
	}
	controller interface {
		Controls(context.Context, int) (text.Doc, error)
	}
	bot interface {
		Choose(context.Context, int, json.RawMessage, *rand.Rand) (game.Move, error)
	}
)

type server[P any] struct {
	game    game.Game[P]
	matches [slots]game.Match
	encoder Encoder
}

// Serve returns a function that answers each request. A reply is good until the
// next request.
func Serve[P any](g game.Game[P]) func(request []byte) []byte {
	return (&server[P]{game: g}).serve
}

func (s *server[P]) serve(request []byte) (encoded []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			encoded = s.encoder.Encode(reply{Error: fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())})
		}
	}()
	var q Request
	var r reply
	err := json.Unmarshal(request, &q)
	if err == nil {
		err = s.onGame(context.Background(), &q, &r)
	}
	if refusal, refused := errors.AsType[text.Refusal](err); refused {
		r = reply{Refusal: append(text.Doc{}, refusal...)}
	} else if err != nil {
		r = reply{Error: fmt.Sprintf("%s: %v", q.Op, err)}
	}
	return s.encoder.Encode(&r)
}

func (s *server[P]) onGame(ctx context.Context, q *Request, r *reply) (err error) {
	switch q.Op {
	case Info:
		r.Info, r.Slots = new(s.game.Info()), slots
	case Deal:
		puzzle, err := s.game.Deal(ctx, *q.Deal)
		if err != nil {
			return err
		}
		if r.Puzzle, err = json.Marshal(puzzle); err != nil {
			return err
		}
		r.Lost = unexported("puzzle", reflect.ValueOf(puzzle))
	case Start:
		var puzzle P
		if err := json.Unmarshal(q.Puzzle, &puzzle); err != nil {
			return fmt.Errorf("reading the stored puzzle: %w", err)
		}
		s.matches[q.Slot], err = s.game.Start(ctx, puzzle)
	case Tool:
		tools, ok := s.game.(game.Answerer)
		if !ok {
			return errors.New("the Game is no game.Answerer")
		}
		r.Doc, err = tools.Answer(ctx, q.Move)
	case Choose:
		chooser, ok := s.game.(bot)
		if !ok {
			return errors.New("the Game is no game.Bot")
		}
		r.Move = &game.Move{}
		*r.Move, err = chooser.Choose(ctx, q.Seat, q.Facts, rand.New(rand.NewChaCha8(*q.Dice)))
	default:
		return onMatch(ctx, s.matches[q.Slot], q, r)
	}
	return err
}

func onMatch(ctx context.Context, match game.Match, q *Request, r *reply) (err error) {
	switch q.Op {
	case Play:
		return match.Play(ctx, q.Move)
	case View:
		r.View = &game.View{}
		*r.View, err = match.View(ctx, q.Seat)
		r.View.Share, r.View.Reveal = nil, nil // a quarter of a view, and wanted only at the end
	case Names:
		if m, ok := match.(namer); ok {
			m.SetNames(q.Names)
		}
	case End:
		return end(ctx, match, q.Seat, r)
	case Controls:
		if m, ok := match.(controller); ok {
			r.Doc, err = m.Controls(ctx, q.Seat)
		}
	case Solutions:
		if m, ok := match.(game.Solver); ok {
			r.Solutions, err = m.Solutions(ctx)
		}
	default:
		return onAbility(ctx, match, q, r)
	}
	return err
}

func end(ctx context.Context, match game.Match, seat int, r *reply) (err error) {
	if m, ok := match.(ender); ok {
		if r.Share, r.Reveal, err = m.End(ctx, seat); err != nil {
			return err
		}
	}
	view, err := match.View(ctx, seat)
	if r.Share == nil {
		r.Share = view.Share
	}
	if r.Reveal == nil {
		r.Reveal = view.Reveal
	}
	return err
}

// onAbility answers what the host asks only if the game's Info promises it.
func onAbility(ctx context.Context, match game.Match, q *Request, r *reply) (err error) {
	switch q.Op {
	case Answer:
		m, ok := match.(game.Answerer)
		if !ok {
			return errors.New("the Match is no game.Answerer")
		}
		r.Doc, err = m.Answer(ctx, q.Move)
	case Hint:
		m, ok := match.(game.Hinter)
		if !ok {
			return errors.New("the Match is no game.Hinter")
		}
		r.Hint = &game.Hint{}
		*r.Hint, err = m.Hint(ctx, q.Tier)
	case Frames:
		m, ok := match.(game.Replayer)
		if !ok {
			return errors.New("the Match is no game.Replayer")
		}
		r.Frames, err = m.Frames(ctx)
	case Par:
		m, ok := match.(game.Rater)
		if !ok {
			return errors.New("the Match is no game.Rater")
		}
		r.Par, err = m.Par(ctx)
	}
	return err
}
