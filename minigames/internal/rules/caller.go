package rules

import "context"

// ReplayAllowance is how many time limits a step gets when it is replayed, since
// the machine may be busier than it was when the step was accepted.
const ReplayAllowance = 2

// A Caller is what a game's [Code] may know of whoever runs it.
type Caller struct {
	// Player is on whose behalf it runs, or "" for the engine's own work.
	Player string
	// Renew starts the caller's deadline again, at so many time limits from now.
	Renew func(limits int)
}

type callerKey struct{}

// WithCaller returns a context that names its caller.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf returns a context's caller, or one with no player and no deadline.
func CallerOf(ctx context.Context) Caller {
	if caller, ok := ctx.Value(callerKey{}).(Caller); ok {
		return caller
	}
	return Caller{Renew: func(int) {}}
}
