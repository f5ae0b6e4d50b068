package main

import (
	"errors"
	"sync"
	"time"
)

// runFanout has a few clients speak while everyone in the room listens.
func runFanout(o options, players crowd) (report, error) {
	if o.clients < max(2, o.speakers) {
		return nil, errors.New("fanout needs at least two clients, and no fewer than -speakers")
	}
	if o.mixed {
		if err := players.varyTerminals(o); err != nil {
			return nil, err
		}
	}
	room := newRoom(o)
	players.setDeadline(room.end.Add(o.grace))
	var listeners, speakers sync.WaitGroup
	var dropped int
	listeners.Go(func() { dropped = players.each(room.listen) })
	cost, err := measure(o.pid, func() {
		for i, c := range players[:o.speakers] {
			speakers.Go(func() { room.speak(i, c) })
		}
		speakers.Wait()
	})
	players.setDeadline(time.Now())
	listeners.Wait()
	if err != nil {
		return nil, err
	}

	says := room.says.Load()
	r := timedReport(o, "line", &room.latencies, cost)
	r["says"] = float64(says)
	r["lines_lost"] = float64(says*room.audience() - room.latencies.count())
	r["failed_clients"] = float64(dropped)
	return r, nil
}

// varyTerminals leaves a quarter of the crowd plain, and makes the rest colour,
// narrow, or true colour with Unicode. Only Parlor has these commands.
func (players crowd) varyTerminals(o options) error {
	kinds := [][]string{{}, {"set color on"}, {"set width 40"}, {"set color true", "set unicode on"}}
	return players.all(o, func(i int, c *client) error { return c.do(o.profile, kinds[i%len(kinds)]...) })
}
