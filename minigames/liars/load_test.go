package liars

import (
	"fmt"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

const loadTables, loadSeats, loadMoves = 200, 4, 20

// BenchmarkTables has 200 tables of four make a move a second each, through real
// sockets and a real file. It times each from its sending to its reply.
func BenchmarkTables(b *testing.B) {
	var waits []time.Duration
	for b.Loop() {
		server := mudtest.Start(b, behaviors.Module(), minigames.Module(New()))
		tables := make([]loadTable, loadTables)
		for n := range tables {
			tables[n] = seatTable(server, n)
		}
		results, start := make([][]time.Duration, loadTables), time.Now()
		var playing sync.WaitGroup
		for n, table := range tables {
			playing.Go(func() { results[n] = table.play(start.Add(time.Duration(n) * time.Second / loadTables)) })
		}
		playing.Wait()
		waits = append(waits, slices.Concat(results...)...)
		server.Stop()
	}
	slices.Sort(waits)
	for _, percentile := range []int{50, 99} {
		b.ReportMetric(waits[len(waits)*percentile/100].Seconds()*1000, fmt.Sprintf("p%d-ms", percentile))
	}
}

type loadTable struct {
	clients map[string]*mudtest.Client
	due     string
}

func seatTable(server *mudtest.Server, n int) loadTable {
	t := loadTable{clients: map[string]*mudtest.Client{}}
	for seat := range loadSeats {
		name := fmt.Sprintf("P%c%c%c", 'a'+n/26, 'a'+n%26, 'a'+seat)
		t.clients[name] = server.Join(name, "sit liars")
		if seat == 0 {
			t.due = name
		}
	}
	t.clients[t.due].Want("liars start", "20 dice", "It is your turn.")
	return t
}

// play makes rounds of four bids and a call.
func (t loadTable) play(first time.Time) (waits []time.Duration) {
	turn := regexp.MustCompile(`It is (\w+)'s turn`)
	for n := range loadMoves {
		command, reply := bid{n%5 + 4, 3}.command(), "You bid"
		if n%5 == 4 {
			command, reply = "liars call", "You call"
		}
		time.Sleep(time.Until(first.Add(time.Duration(n) * time.Second)))
		client, sent := t.clients[t.due], time.Now()
		client.Send(command)
		client.Expect(reply)
		screen := client.Expect("left)")
		waits = append(waits, time.Since(sent))
		if next := turn.FindStringSubmatch(screen); next != nil {
			t.due = next[1]
		}
	}
	return waits
}
