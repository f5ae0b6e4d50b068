package main

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

const prompt = "\n> "

// runPlay has every client play Mini Mystery, and counts moves, each of which is
// on disk before its reply. When a game ends the player opens an earlier day's,
// which takes time but is not counted.
func runPlay(o options, players crowd) (report, error) {
	type progress struct{ games, day int }
	played := make([]progress, len(players))
	return repeat(o, players, "move", func(i int, c *client) error {
		p := &played[i]
		for p.day == 0 { // a game that an earlier run finished is passed over
			date := time.Now().UTC().AddDate(0, 0, -2-p.games).Format(time.DateOnly)
			over, err := c.gameCommand("mystery archive "+date, "archive "+date)
			if err != nil {
				return err
			}
			p.games++
			if !over {
				p.day = 1
			}
		}
		seat := 1 + (i+p.day)%11
		over, err := c.gameCommand(fmt.Sprintf(
			"mystery submit %d post flare set %d visit post register if dead { post flare } set %d detonate",
			seat, seat+1, 1+(seat+4)%12), "Fate: ")
		p.day++
		if over {
			p.day = 0
		}
		return err
	})
}

// gameCommand sends a command whose reply must hold proof, and reports whether
// the game is over.
func (c *client) gameCommand(command, proof string) (over bool, err error) {
	if err := c.send(command); err != nil {
		return false, err
	}
	if _, _, err := c.expect(proof); err != nil {
		return false, err
	}
	which, _, err := c.expect(prompt, "Result: ")
	over = which == 1
	if over {
		_, _, err = c.expect(prompt)
	}
	return over, err
}

// runRush has every client start the daily puzzle at the same moment.
func runRush(o options, players crowd) (report, error) {
	var latencies histogram
	var rushErr error
	start := time.Now()
	cost, err := measure(o.pid, func() {
		rushErr = players.all(o, func(_ int, c *client) error {
			_, err := c.gameCommand("mystery start", "Mini Mystery 2")
			latencies.add(time.Since(start))
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return timedReport(o, "start", &latencies, cost), rushErr
}

// runBoast has one client boast, each time that everyone has heard the last.
func runBoast(o options, players crowd) (report, error) {
	err := players[:1].all(o, func(_ int, c *client) error {
		return c.do(o.profile, "mystery practice", "mystery scan 5-6 detonate 7", "mystery giveup")
	})
	if err != nil {
		return nil, err
	}
	return repeat(o, players[:1], "boast", func(_ int, c *client) error {
		if err := c.send("mystery boast"); err != nil {
			return err
		}
		return players.all(o, func(_ int, c *client) error {
			_, _, err := c.expect("practice")
			return err
		})
	})
}

// runHints times one client's talk, first in quiet and then while all the others
// ask for hints as fast as they get them.
func runHints(o options, players crowd) (report, error) {
	askers := players[1:]
	err := askers.all(o, func(_ int, c *client) error {
		return c.do(o.profile, "mystery practice", "mystery scan 5-6 detonate 7")
	})
	if err != nil {
		return nil, err
	}
	paced := o
	paced.pause = min(10*time.Millisecond, o.duration)
	talk := func() (report, error) {
		return repeat(paced, players[:1], "say", func(_ int, c *client) error { return c.do(o.profile, "say hello") })
	}
	quiet, quietErr := talk()
	var busy report
	var busyErr error
	var talker sync.WaitGroup
	talker.Go(func() { busy, busyErr = talk() })
	r, err := repeat(o, askers, "hint", func(_ int, c *client) error { return c.do(o.profile, "mystery hint") })
	talker.Wait()
	if err := errors.Join(err, quietErr, busyErr); err != nil {
		return nil, err
	}
	r["quiet_say_p99_ms"], r["busy_say_p99_ms"] = quiet["p99_ms"], busy["p99_ms"]
	r["failed_clients"] += quiet["failed_clients"] + busy["failed_clients"]
	return r, nil
}
