package main

import (
	"errors"
	"time"
)

// runIdle reports how far idle players grow the server's resident memory.
// Start the server afresh: one that has had players reuses their memory.
func runIdle(o options, players crowd) (report, error) {
	if o.pid == 0 {
		return nil, errors.New("idle needs -pid")
	}
	players.setDeadline(time.Now().Add(o.duration))
	cost, err := measure(o.pid, func() {
		players.each(func(_ int, c *client) error {
			c.discard()
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	after, err := readUsage(o.pid)
	if err != nil {
		return nil, err
	}
	return report{
		"rss_before_kib":     float64(o.residentBefore / 1024),
		"rss_after_kib":      float64(after.rssBytes / 1024),
		"rss_kib_per_client": round(float64(after.rssBytes-o.residentBefore) / 1024 / float64(o.clients)),
		"server_cores":       round(cost.serverCPU.Seconds() / cost.elapsed.Seconds()),
	}, players.catchUp(o)
}
