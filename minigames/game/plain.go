package game

import "context"

type plainKey struct{}

// Plain reports, to [Match.View], that only terminals will show this view. A game whose
// [text.Drawing] is costly may then give just its Picture. Nothing else may differ.
func Plain(ctx context.Context) bool { return ctx.Value(plainKey{}) != nil }

// WithPlain returns a context of which [Plain] is true.
func WithPlain(ctx context.Context) context.Context { return context.WithValue(ctx, plainKey{}, true) }
