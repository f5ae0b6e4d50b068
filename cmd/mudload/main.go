// Mudload measures a telnet MUD server on this machine's loopback interface.
//
//	mudload compare                    Parlor against its peers, as in docs/performance.md
//	mudload SCENARIO -addr 127.0.0.1:4000 [-clients 100] [-pid PID]
//	mudload floor -addr 127.0.0.1:4001 a bare chat server to compare against
//
// The scenarios are rtt, fanout and idle for any server, and play, rush, boast,
// hints and tables for Parlor; each prints a line of JSON. Every run stops by itself.
// Add -h after a subcommand to list its flags.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// A scenario measures something with a crowd that has logged in.
type scenario func(options, crowd) (report, error)

var errUsage = errors.New("usage: mudload compare, or " +
	"mudload rtt|fanout|idle|play|rush|boast|hints|tables|floor -addr 127.0.0.1:PORT [flags]")

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "mudload:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	name, flags := args[0], args[1:]
	switch name {
	case "floor":
		return runFloor(flags)
	case "compare":
		return runCompare(flags)
	}
	chosen, ok := map[string]scenario{
		"rtt": runRTT, "fanout": runFanout, "idle": runIdle, "play": runPlay, "rush": runRush, "boast": runBoast, "hints": runHints,
		"tables": runTables,
	}[name]
	if !ok {
		return errUsage
	}
	o, err := parseOptions(name, flags)
	if err != nil {
		return err
	}
	result, err := runAlone(chosen, o)
	if err != nil {
		return err
	}
	result["clients"] = float64(o.clients)
	return json.NewEncoder(os.Stdout).Encode(result)
}

// runAlone runs a scenario with a crowd of its own.
func runAlone(chosen scenario, o options) (r report, err error) {
	err = withCrowd(o, func(o options, players crowd) error {
		r, err = chosen(o, players)
		return err
	})
	return r, err
}

// withCrowd logs in a crowd for the length of fn.
func withCrowd(o options, fn func(options, crowd) error) error {
	before, err := readUsage(o.pid)
	if err != nil {
		return err
	}
	o.residentBefore = before.rssBytes
	players, err := join(o)
	if err != nil {
		return err
	}
	defer players.close()
	return fn(o, players)
}
