package main

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A crowd is a set of logged-in clients.
type crowd []*client

// join logs in o.clients players. It returns once each has answered a command,
// so that arrival notices are out of the way before anything is timed.
func join(o options) (crowd, error) {
	deadline := time.Now().Add(o.joinTimeout)
	players, err := logInAll(o, deadline)
	if err == nil {
		err = players.catchUp(o)
	}
	if err != nil {
		players.close()
		return nil, fmt.Errorf("%d of %d clients got in: %w", len(players), o.clients, err)
	}
	return players, nil
}

// logInAll stops at the first failure. Early arrivals keep reading meanwhile,
// lest the server take them for stalled.
func logInAll(o options, deadline time.Time) (crowd, error) {
	var (
		players          = make(crowd, o.clients)
		next             atomic.Int64
		failure          atomic.Pointer[error]
		joiners, readers sync.WaitGroup
	)
	for range o.joiners {
		joiners.Go(func() {
			for failure.Load() == nil {
				n := int(next.Add(1)) - 1
				if n >= len(players) {
					return
				}
				c, err := connect(o, playerName(n), deadline)
				if err != nil {
					failure.CompareAndSwap(nil, &err)
					return
				}
				players[n] = c
				readers.Go(c.discard)
			}
		})
	}
	joiners.Wait()
	players = slices.DeleteFunc(players, func(c *client) bool { return c == nil })
	players.setDeadline(time.Now())
	readers.Wait()
	if err := failure.Load(); err != nil {
		return players, *err
	}
	return players, nil
}

// each runs f on all clients at once and returns how many failed.
func (players crowd) each(f func(i int, c *client) error) int {
	var failed atomic.Int64
	var wg sync.WaitGroup
	for i, c := range players {
		wg.Go(func() {
			if f(i, c) != nil {
				failed.Add(1)
			}
		})
	}
	wg.Wait()
	return int(failed.Load())
}

// all is each for steps that are not timed, and that every client must get through.
func (players crowd) all(o options, f func(i int, c *client) error) error {
	players.setDeadline(time.Now().Add(o.joinTimeout))
	if failed := players.each(f); failed > 0 {
		return fmt.Errorf("%d of %d clients did not answer", failed, len(players))
	}
	return nil
}

// catchUp reads all that has been sent to each client so far.
func (players crowd) catchUp(o options) error {
	return players.all(o, func(_ int, c *client) error { return c.do(o.profile) })
}

func (players crowd) setDeadline(t time.Time) {
	for _, c := range players {
		_ = c.SetDeadline(t) // a closed connection fails its next read anyway
	}
}

func (players crowd) close() {
	for _, c := range players {
		c.Close()
	}
}
