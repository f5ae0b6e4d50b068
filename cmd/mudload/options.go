package main

import (
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"time"
)

// options are a scenario's settings, all within fixed bounds.
type options struct {
	addr           netip.AddrPort
	profileName    string
	profile        profile
	clients        int
	count          int
	duration       time.Duration
	joinTimeout    time.Duration
	joiners        int
	grace          time.Duration
	pause          time.Duration
	speakers       int
	rate           int
	window         int
	pid            int
	mixed          bool
	game           string
	residentBefore int64 // the server's memory before anyone joined
}

func parseOptions(scenario string, args []string) (options, error) {
	var o options
	fs := flag.NewFlagSet(scenario, flag.ExitOnError)
	addr := fs.String("addr", "", "server's loopback `IP:PORT`")
	fs.StringVar(&o.profileName, "profile", "parlor", "server dialect: tinymux, floor or parlor")
	fs.IntVar(&o.clients, "clients", 100, "players to log in")
	fs.IntVar(&o.count, "count", 5_000_000, "most commands to send")
	fs.DurationVar(&o.duration, "duration", 5*time.Second, "how long to send commands, or to stay idle")
	fs.DurationVar(&o.joinTimeout, "join-timeout", 2*time.Minute, "time allowed for all logins together")
	fs.IntVar(&o.joiners, "joiners", 4, "logins in progress at once")
	fs.DurationVar(&o.grace, "grace", 3*time.Second, "how long to wait for a late reply")
	fs.DurationVar(&o.pause, "pause", 0, "rtt: wait between a reply and the next command")
	fs.IntVar(&o.speakers, "speakers", 4, "fanout: how many of the clients speak")
	fs.IntVar(&o.rate, "rate", 0, "fanout: says per second in all; 0 goes as fast as -window allows")
	fs.IntVar(&o.window, "window", 1, "fanout: says a speaker may have in flight when -rate is 0")
	fs.IntVar(&o.pid, "pid", 0, "server's process id, for CPU and memory figures")
	fs.BoolVar(&o.mixed, "mixed", false, "fanout: mix colour, plain and narrow listeners (parlor only)")
	fs.StringVar(&o.game, "game", "four", "tables: the `id` of a game that plays as Four in a Row does")
	_ = fs.Parse(args) // exits on error

	var err error
	o.addr, err = parseLoopback(*addr)
	if err != nil {
		return o, err
	}
	var known bool
	o.profile, known = profiles[o.profileName]
	if !known {
		return o, fmt.Errorf("unknown profile %q", o.profileName)
	}
	return o, errors.Join(
		within("clients", o.clients, 1, 19_000),
		within("count", o.count, 1, 50_000_000),
		within("duration", o.duration, time.Millisecond, 5*time.Minute),
		within("join-timeout", o.joinTimeout, time.Second, 10*time.Minute),
		within("joiners", o.joiners, 1, 1000),
		within("grace", o.grace, time.Millisecond, time.Minute),
		within("pause", o.pause, 0, o.duration),
		within("speakers", o.speakers, 1, 1000),
		within("rate", o.rate, 0, 100_000),
		within("window", o.window, 1, 1000),
	)
}

func within[T int | time.Duration](name string, value, low, high T) error {
	if value < low || value > high {
		return fmt.Errorf("-%s must be between %v and %v", name, low, high)
	}
	return nil
}
