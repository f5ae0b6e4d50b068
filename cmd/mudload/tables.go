package main

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Every table is played several times. The first rounds let a server warm up, and do not count.
const warmRounds, countedRounds = 2, 5

// drawnOut returns 36 columns, from 0, with which nobody wins at Four in a Row.
func drawnOut() (columns []int) {
	for _, left := range []int{0, 2, 4} {
		for _, right := range []int{0, 1, 0, 1, 0, 1, 1, 0, 1, 0, 1, 0} {
			columns = append(columns, left+right)
		}
	}
	return columns
}

// A table has two players, on any server.
type table interface {
	// drop makes the nth move, and waits until both players have been shown it.
	drop(n, column int) error
	close() error
}

// playTables plays at many tables at once, and reports what a move costs the server and its children.
func playTables(pid, count int, open func(round, i int) (table, error)) (report, error) {
	columns := drawnOut()
	var total cost
	for round := range warmRounds + countedRounds {
		tables := make([]table, count)
		if err := atOnce(count, func(i int) (err error) { tables[i], err = open(round, i); return err }); err != nil {
			return nil, fmt.Errorf("sitting down: %w", err)
		}
		var playErr error
		spent, err := measure(pid, func() {
			playErr = atOnce(count, func(i int) error {
				for n, column := range columns {
					if err := tables[i].drop(n, column); err != nil {
						return fmt.Errorf("move %d: %w", n+1, err)
					}
				}
				return nil
			})
		})
		if err := errors.Join(err, playErr, atOnce(count, func(i int) error { return tables[i].close() })); err != nil {
			return nil, err
		}
		if round >= warmRounds {
			total = cost{total.elapsed + spent.elapsed, total.serverCPU + spent.serverCPU}
		}
	}
	return total.perMove(countedRounds * count * len(columns)), nil
}

func (c cost) perMove(moves int) report {
	return report{
		"moves": float64(moves), "moves_per_s": round(float64(moves) / c.elapsed.Seconds()),
		"cpu_us_per_move": round(float64(c.serverCPU.Microseconds()) / float64(moves)),
	}
}

// atOnce returns the first failure of so many jobs.
func atOnce(count int, job func(i int) error) (first error) {
	failures := make(chan error, count)
	for i := range count {
		go func() { failures <- job(i) }()
	}
	for range count {
		if err := <-failures; first == nil {
			first = err
		}
	}
	return first
}

// runTables seats the clients in pairs at the game that -game names, which must play as Four in a Row does.
func runTables(o options, players crowd) (report, error) {
	players.setDeadline(time.Now().Add(o.joinTimeout))
	return playTables(o.pid, len(players)/2, func(_, i int) (table, error) {
		t := parlorTable{o, [2]*client{players[2*i], players[2*i+1]}}
		return t, t.sit()
	})
}

type parlorTable struct {
	options
	seats [2]*client
}

const yourTurn, theirTurn = "It is your turn.", "'s turn."

func (t parlorTable) sit() error {
	host := t.seats[0]
	if err := host.send("sit " + t.game + " private"); err != nil {
		return err
	}
	if _, _, err := host.expect("Code: "); err != nil {
		return err
	}
	_, code, err := host.expect("\n")
	if err != nil {
		return err
	}
	return errors.Join(t.seats[1].send("sit "+strings.TrimSpace(string(code))), t.await(0))
}

func (t parlorTable) await(due int) error {
	_, _, err := t.seats[due].expect(yourTurn)
	if err == nil {
		_, _, err = t.seats[1-due].expect(theirTurn)
	}
	return err
}

func (t parlorTable) drop(n, column int) error {
	return errors.Join(t.seats[n%2].send(fmt.Sprint(t.game, " drop ", column+1)), t.await(1-n%2))
}

func (t parlorTable) close() error {
	return errors.Join(t.seats[0].do(t.profile, "stand"), t.seats[1].do(t.profile, "stand"))
}
