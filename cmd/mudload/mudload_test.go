package main

import (
	"net"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/cmd/mudload/four"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestOnlyLoopbackIsAccepted(t *testing.T) {
	for addr, want := range map[string]bool{
		"127.0.0.1:1": true, "[::1]:1": true,
		"": false, ":1": false, "0.0.0.0:1": false, "192.0.2.1:1": false, "localhost:1": false,
	} {
		if _, err := parseLoopback(addr); (err == nil) != want {
			t.Errorf("parseLoopback(%q): error %v, want accepted=%v", addr, err, want)
		}
	}
}

func TestTelnetFilterAtEverySplit(t *testing.T) {
	const stream = "a\xff\xfb\x01b\xff\xfa\x18\xff\xff\x01\xff\xf0c\xff\xffd\xff\xf9e"
	for split := range len(stream) {
		var f telnetFilter
		got := string(f.strip([]byte(stream[:split])))
		got += string(f.strip([]byte(stream[split:])))
		if got != "abc\xffde" {
			t.Errorf("split at %d: got %q", split, got)
		}
	}
}

func TestScenariosCountExactly(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() { _ = serveFloor(listener) }() // ends with the listener
	o, err := parseOptions("test", []string{
		"-addr", listener.Addr().String(), "-profile", "floor", "-clients", "10", "-count", "50",
	})
	if err != nil {
		t.Fatal(err)
	}
	if r, err := runAlone(runRTT, o); err != nil || r["commands"] != 50 {
		t.Errorf("rtt: %v, %v", r, err)
	}
	if r, err := runAlone(runFanout, o); err != nil || r["lines"] != 450 || r["lines_lost"] != 0 {
		t.Errorf("fanout: %v, %v", r, err)
	}
}

func TestScenariosOnParlor(t *testing.T) {
	server := mudtest.Start(t, minimystery.Module())
	server.SetTime(time.Now())
	o, err := parseOptions("test", []string{
		"-addr", server.MUD().Addr("listen").String(), "-clients", "4", "-count", "60", "-duration", "5m", "-grace", "1m", "-mixed",
	})
	if err != nil {
		t.Fatal(err)
	}
	players, err := join(o)
	if err != nil {
		t.Fatal(err)
	}
	defer players.close()
	for _, c := range []struct {
		run  scenario
		key  string
		want float64
	}{{runRush, "starts", 4}, {runPlay, "moves", 60}, {runBoast, "boasts", 60}, {runFanout, "lines", 180}, {runHints, "hints", 60}} {
		if r, err := c.run(o, players); err != nil || r[c.key] != c.want || r["failed_clients"] != 0 {
			t.Errorf("want %v %s: %v, %v", c.want, c.key, r, err)
		}
	}
}

func TestMedian(t *testing.T) {
	if odd, even := median([]float64{9, 1, 2}), median([]float64{4, 1, 2, 9}); odd != 2 || even != 3 {
		t.Errorf("got %v and %v", odd, even)
	}
}

func TestTablesArePlayedOut(t *testing.T) {
	server := mudtest.Start(t, minigames.Module(four.New()))
	o, err := parseOptions("test", []string{"-addr", server.MUD().Addr("listen").String(), "-clients", "4", "-game", "gofour"})
	if err != nil {
		t.Fatal(err)
	}
	if r, err := runAlone(runTables, o); err != nil || r["moves"] != 360 {
		t.Errorf("%v, %v", r, err)
	}
}
