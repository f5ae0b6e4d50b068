package sandbox

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"
)

func started(t *testing.T, program Program) *Process {
	t.Helper()
	p, err := Start(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// A pacedContext runs a function each time that Call looks at it, which is before each request.
type pacedContext struct {
	context.Context
	beforeRequest func()
}

func (c pacedContext) Err() error {
	c.beforeRequest()
	return c.Context.Err()
}

func TestEachRequestHasTheWholeTimeLimit(t *testing.T) {
	t.Parallel()
	p := started(t, program(module{call: branch}))
	p.limit = 2 * time.Second
	// Each request is far within the limit, and there are enough to pass it together.
	request := make([]byte, 22)
	for count := 25; ; count *= 2 {
		began := time.Now()
		replies, _, err := p.Call(t.Context(), Batch{Requests: slices.Repeat([][]byte{request}, count)})
		if err != nil || len(replies) != count {
			t.Fatalf("got %d replies of %d, and %v", len(replies), count, err)
		}
		if time.Since(began) > p.limit {
			return
		}
	}
}

func TestEachRequestHasTheWholeOutputLimit(t *testing.T) {
	p := started(t, program(module{call: echo, pages: 16}))
	requests := slices.Repeat([][]byte{make([]byte, MostOutput)}, 3)
	replies, _, err := p.Call(t.Context(), Batch{Requests: requests})
	if err != nil || !slices.EqualFunc(replies, requests, slices.Equal) {
		t.Fatalf("got %d replies, and %v", len(replies), err)
	}
}

func TestTheRepliesShowWhichRequestFailed(t *testing.T) {
	p := started(t, program(module{call: echo}))
	tooLong := make([]byte, 2*pageSize)
	replies, _, err := p.Call(t.Context(), Batch{Requests: [][]byte{[]byte("a"), []byte("b"), tooLong, []byte("d")}})
	wantFault(t, err, "crashed")
	if got := string(slices.Concat(replies...)); got != "ab" {
		t.Errorf("got %q", got)
	}
}

func TestACancelledCallStopsBetweenRequests(t *testing.T) {
	p := started(t, program(module{call: echo}))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	requests := 0
	cancelBeforeThird := pacedContext{ctx, func() {
		requests++
		if requests == 3 {
			cancel()
		}
	}}
	batch := Batch{Requests: [][]byte{[]byte("a"), []byte("b"), []byte("c")}}
	replies, _, err := p.Call(cancelBeforeThird, batch)
	if got := string(slices.Concat(replies...)); got != "ab" || !errors.Is(err, context.Canceled) {
		t.Fatalf("got %q, %v", got, err)
	}
	replies, _, err = p.Call(t.Context(), batch)
	if got := string(slices.Concat(replies...)); got != "abc" || err != nil {
		t.Fatalf("the same process then gave %q, %v", got, err)
	}
}
