package main

import (
	"sync/atomic"
	"time"
)

// runRTT has every client repeat the cheap command, one at a time.
func runRTT(o options, players crowd) (report, error) {
	return repeat(o, players, "command", func(_ int, c *client) error { return c.do(o.profile) })
}

// repeat has every client take a step again and again, until the time or the
// count runs out, and reports on the steps.
func repeat(o options, players crowd, unit string, step func(i int, c *client) error) (report, error) {
	var (
		latencies histogram
		sent      atomic.Int64
		failed    int
	)
	end := time.Now().Add(o.duration)
	players.setDeadline(end.Add(o.grace))
	cost, err := measure(o.pid, func() {
		failed = players.each(func(i int, c *client) error {
			time.Sleep(o.pause * time.Duration(i) / time.Duration(len(players))) // so they do not march in step
			for {
				start := time.Now()
				if start.After(end) || sent.Add(1) > int64(o.count) {
					return nil
				}
				if err := step(i, c); err != nil {
					return err
				}
				latencies.add(time.Since(start))
				if o.pause > 0 {
					time.Sleep(min(o.pause, time.Until(end)))
				}
			}
		})
	})
	if err != nil {
		return nil, err
	}
	r := timedReport(o, unit, &latencies, cost)
	r["failed_clients"] = float64(failed)
	return r, nil
}
