package minigames_test

import (
	"regexp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/parlor-mud/parlor/mud"
)

// A reader is a script that keeps the codes that it is shown.
type reader struct {
	script
	codes []string
}

func (r *reader) Write(drawn []byte, _ mud.Prompt) error {
	for _, found := range regexp.MustCompile(`Code: (\w+)`).FindAllSubmatch(drawn, -1) {
		r.codes = append(r.codes, string(found[1]))
	}
	return nil
}

// club returns a server on which each pair of players has 20 finished games and 2 slow ones open.
func club(b *testing.B, pairs int) *aged {
	a := newAged(b, duel{}.module())
	var begun atomic.Int64
	var crowd sync.WaitGroup
	for range 400 {
		crowd.Go(func() {
			for n := int(begun.Add(1)); n <= pairs; n = int(begun.Add(1)) {
				first, second := playerName(2*n), playerName(2*n+1)
				if n == 1 {
					first = "Veteran"
				}
				a.server.Play(&script{next: lines()}, second)
				for _, move := range append(slices.Repeat([]string{"drop win"}, 10), "drop a") {
					asker := &reader{script: script{next: lines(slices.Repeat([]string{"challenge " + second + " duel"}, 2)...)}}
					a.server.Play(asker, first)
					a.server.Play(&script{next: lines("sit "+asker.codes[0], move, "sit "+asker.codes[1], move)}, second)
				}
			}
		})
	}
	crowd.Wait()
	return a
}

// BenchmarkMatches compares 100,000 stored matches and 10,000 open slow games with a
// hundredth of that, and weighs what is left in memory once a slow game has been looked at.
func BenchmarkMatches(b *testing.B) {
	servers := []*aged{club(b, 50), club(b, 5000)}
	compare(b, servers, "start-up", repeated((*aged).restart))
	compare(b, servers, "login", repeated(func(a *aged) { a.play("") }))
	compare(b, servers, "matches", each("And 12 more", "matches"))
	b.Run("memory", func(b *testing.B) {
		held := func() (bytes, goroutines float64) {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			return float64(stats.HeapAlloc), float64(runtime.NumGoroutine())
		}
		const visited = 1000
		for b.Loop() {
			bytes, goroutines := held()
			for n := range visited {
				servers[1].server.Play(&script{b: b, want: "Dropped: [a]", next: lines("duel board")}, playerName(2*n+5))
			}
			moreBytes, moreGoroutines := held()
			b.ReportMetric((moreBytes-bytes)/visited, "bytes/game")
			b.ReportMetric((moreGoroutines-goroutines)/visited, "goroutines/game")
		}
	})
}
