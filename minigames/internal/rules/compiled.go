package rules

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// compiled answers requests by calling a Go game's methods. Each match has one of its own.
type compiled[P any] struct {
	game  game.Game[P]
	match game.Match
	lost  func(P) string
}

// Compile returns the code of a Go game. Lost, if set, finds [Reply.Lost] for each puzzle.
func Compile[P any](g game.Game[P], lost func(P) string) Code {
	return &compiled[P]{game: g, lost: lost}
}

// Open gives each step a time limit of its own, so that whatever was accepted can be replayed.
func (c *compiled[P]) Open(ctx context.Context, steps []Request) (Asker, error) {
	opened, caller := &compiled[P]{game: c.game}, CallerOf(ctx)
	for _, step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		caller.Renew(ReplayAllowance)
		if _, err := opened.Ask(ctx, step); err != nil {
			return nil, step.Failed(err)
		}
	}
	caller.Renew(1)
	return opened, nil
}

// Failed words the error of a step that is being replayed.
func (q Request) Failed(cause error) error {
	if q.Op != OpPlay {
		return cause
	}
	return fmt.Errorf("the recorded move %.60q no longer plays: %w", q.Move.Verb+" "+q.Move.Args, cause)
}

func (c *compiled[P]) native() game.Match { return c.match }

func (c *compiled[P]) Ask(ctx context.Context, q Request) (r Reply, err error) {
	switch q.Op {
	case OpInfo:
		r.Info = new(c.game.Info())
	case OpDeal:
		return c.deal(ctx, *q.Deal)
	case OpTool:
		tools, ok := c.game.(game.Answerer)
		if !ok {
			return r, errors.New("the Game is no game.Answerer")
		}
		r.Doc, err = tools.Answer(ctx, q.Move)
	case OpChoose:
		bot, ok := c.game.(game.Bot)
		if !ok {
			return r, errors.New("the Game is no game.Bot")
		}
		r.Move, err = bot.Choose(ctx, q.Seat, q.Facts, rand.New(rand.NewChaCha8(*q.Dice)))
	case OpStart:
		err = c.start(ctx, q.Puzzle)
	default:
		return askMatch(ctx, c.match, q)
	}
	return r, err
}

func (c *compiled[P]) deal(ctx context.Context, deal game.Deal) (r Reply, err error) {
	puzzle, err := c.game.Deal(ctx, deal)
	if err != nil {
		return r, err
	}
	if c.lost != nil {
		r.Lost = c.lost(puzzle)
	}
	r.Puzzle, err = json.Marshal(puzzle)
	return r, err
}

func (c *compiled[P]) start(ctx context.Context, stored json.RawMessage) (err error) {
	var puzzle P
	if err := json.Unmarshal(stored, &puzzle); err != nil {
		return fmt.Errorf("reading the stored puzzle: %w", err)
	}
	c.match, err = c.game.Start(ctx, puzzle)
	if err == nil && c.match == nil {
		return errors.New("the game started no match")
	}
	return err
}

// askMatch answers what any game may be asked. Without the method, the reply is empty.
func askMatch(ctx context.Context, match game.Match, q Request) (r Reply, err error) {
	switch q.Op {
	case OpPlay:
		err = match.Play(ctx, q.Move)
	case OpView:
		if q.Plain {
			ctx = game.WithPlain(ctx)
		}
		r.View = &game.View{}
		*r.View, err = match.View(ctx, q.Seat)
	case OpNames:
		if namer, ok := match.(game.Namer); ok {
			namer.SetNames(slices.Clone(q.Names))
		}
	case OpEnd:
		if ender, ok := match.(game.Ender); ok {
			r.Share, r.Reveal, err = ender.End(ctx, q.Seat)
		}
	case OpControls:
		if controller, ok := match.(game.Controller); ok {
			r.Doc, err = controller.Controls(ctx, q.Seat)
		}
	case OpSolutions:
		if solver, ok := match.(game.Solver); ok {
			r.Solutions, err = solver.Solutions(ctx)
		}
	default:
		return askPromised(ctx, match, q)
	}
	return r, err
}

// askPromised answers what a game is asked only if its Info promises the method.
func askPromised(ctx context.Context, match game.Match, q Request) (r Reply, err error) {
	missing := func(name string) error {
		return fmt.Errorf("the game's Info needs its Match, a %T, to be a game.%s", match, name)
	}
	switch q.Op {
	case OpAnswer:
		answerer, ok := match.(game.Answerer)
		if !ok {
			return r, missing("Answerer")
		}
		r.Doc, err = answerer.Answer(ctx, q.Move)
	case OpHint:
		hinter, ok := match.(game.Hinter)
		if !ok {
			return r, missing("Hinter")
		}
		r.Hint, err = hinter.Hint(ctx, q.Tier)
	case OpFrames:
		replayer, ok := match.(game.Replayer)
		if !ok {
			return r, missing("Replayer")
		}
		r.Frames, err = replayer.Frames(ctx)
	case OpMoves:
		lister, ok := match.(game.Lister)
		if !ok {
			return r, missing("Lister")
		}
		r.Moves, err = lister.Moves(ctx, q.Seat)
	case OpPar:
		rater, ok := match.(game.Rater)
		if !ok {
			return r, missing("Rater")
		}
		r.Par, err = rater.Par(ctx)
	case OpSkill:
		judge, ok := match.(game.Judge)
		if !ok {
			return r, missing("Judge")
		}
		r.Skill, err = judge.Skill(ctx)
	}
	return r, err
}
