//go:build unix

package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// The bound on memory is there to show that the server keeps none of the paste, hashes
// only a few passwords at once, and queues little for the deaf. Left alone, the peak is
// mostly garbage, which varies with the cores and the collector's timing. So the server
// gets two cores and a soft limit, which it can pass only by what it really holds.
const (
	neededMiB = 2*19 + 100/4 + 17 // two hashes, a hundred full queues, and the rest
	pasteMiB  = 100
	mostMiB   = neededMiB + pasteMiB // keeping the paste, or five more hashes, would pass it
)

// Loopback is trusted here, so neither pacing nor a per-address limit helps the server.
func TestARoughCrowdDisturbsNobody(t *testing.T) {
	if testing.Short() {
		t.Skip("it hashes 300 passwords")
	}
	hundred := 100
	if raceDetectorIsOn() {
		hundred = 10 // it multiplies both time and memory
	}
	s := newSite(t)
	s.env = []string{"GOMAXPROCS=2", fmt.Sprintf("GOMEMLIMIT=%dMiB", neededMiB)}
	v := s.serve("--metrics", "127.0.0.1:0")
	ada, paster := v.join("Ada"), v.join("Paster")
	ada.do("north")
	baseline := v.metric("go_goroutines")

	deaf := v.joinAll("Deaf", hundred, nil)
	var crowd sync.WaitGroup
	for _, c := range deaf {
		crowd.Go(func() { fmt.Fprint(c, strings.Repeat("help\r\n", 300)) })
	}
	slow := make([]*client, hundred)
	for i := range slow {
		var err error
		slow[i], err = v.dial()
		must(t, err)
	}
	over := make(chan struct{})
	crowd.Go(func() { drip(slow, over) })
	crowd.Go(func() {
		piece := strings.Repeat("x", pasteMiB<<20/100)
		for range hundred {
			fmt.Fprint(paster, piece)
		}
		if reply, err := paster.try(""); err != nil || !strings.Contains(reply, "too long") {
			t.Errorf("after the paste: %v\n%s", err, reply)
		}
	})
	served := 0
	rush := v.joinAll("Rush", 2*hundred, func() {
		served++
		has(t, ada.do(fmt.Sprint("say number ", served)), fmt.Sprint("number ", served))
	})
	close(over)
	crowd.Wait()
	for _, c := range rush {
		c.Close()
	}
	// Talk fills what the kernel holds for the deaf, and then their queues.
	for round := 0; v.metric("parlor_dropped_clients_total") < float64(len(deaf)); round++ {
		if round == 1000 {
			t.Fatal("48 MB of talk did not get every deaf client dropped")
		}
		paster.do(strings.Repeat("say "+strings.Repeat("chatter ", 120)+"\r\n", 50))
	}
	has(t, ada.do("set width 60"), "60")

	for _, c := range slices.Concat(deaf, slow) {
		c.Close()
	}
	eventually(t, "every goroutine ended with its connection", func() bool {
		return v.metric("parlor_connections") == 2 && v.metric("go_goroutines") <= baseline
	})
	if runtime.GOOS == "linux" && !raceDetectorIsOn() {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", v.cmd.Process.Pid))
		must(t, err)
		peak, _ := strconv.Atoi(find(t, string(status), `VmHWM:\s*(\d+) kB`))
		t.Logf("peak memory %d MiB; a bystander had %d replies during the rush", peak>>10, served)
		if peak > mostMiB<<10 {
			t.Errorf("that is over %d MiB", mostMiB)
		}
	}
	v.stop()
}

// joinAll logs in many players at once, and calls meanwhile, if set, as each gets in.
func (v *server) joinAll(prefix string, count int, meanwhile func()) []*client {
	v.t.Helper()
	clients, done := make([]*client, count), make(chan error, count)
	for i := range clients {
		c, err := v.dial()
		must(v.t, err)
		clients[i] = c
		go func() { done <- c.logIn(playerName(prefix, i), password) }()
	}
	for range clients {
		must(v.t, <-done)
		if meanwhile != nil {
			meanwhile()
		}
	}
	return clients
}

// drip sends each client's next byte once a second.
func drip(clients []*client, over <-chan struct{}) {
	for tick := time.Tick(time.Second); ; {
		for _, c := range clients {
			fmt.Fprint(c, "a")
		}
		select {
		case <-tick:
		case <-over:
			return
		}
	}
}

func raceDetectorIsOn() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
