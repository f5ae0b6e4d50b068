package minigames_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/flow"
	"github.com/parlor-mud/parlor/minimystery"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// inProcess returns a running server with no doors, on a real file.
func inProcess(b *testing.B, modules ...mud.Module) *mud.Server {
	db, err := persist.Open(filepath.Join(b.TempDir(), "db"))
	if err != nil {
		b.Fatal(err)
	}
	server, err := mud.New(mud.Options{DB: db, Offline: true, Settings: roomForACrowd()}, modules...)
	if err != nil {
		b.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { server.Run(b.Context()) })
	b.Cleanup(func() { running.Wait(); _ = db.Close() })
	return server
}

// plainUpdate returns what a program with no engine would do for each move.
func plainUpdate(b *testing.B) func() {
	db, err := bolt.Open(filepath.Join(b.TempDir(), "plain"), 0o600, nil)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = db.Close() })
	n, value := 0, make([]byte, 1024)
	return func() {
		err := db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte("moves"))
			if n++; err != nil {
				return err
			}
			return bucket.Put(fmt.Append(nil, n%200), value)
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}

// A sleuth plays three days of each archive mystery, which seldom ends it.
type sleuth struct{ sent int }

func (s *sleuth) next() (line string, isMove bool) {
	puzzle, step := s.sent/4, s.sent%4
	if s.sent++; step == 0 {
		return "mystery archive " + time.Now().AddDate(0, 0, -2-puzzle%990).Format(time.DateOnly), false
	}
	return fmt.Sprintf("mystery submit %d post flare set %d visit post register if dead { post flare }", step, step+1), true
}

// BenchmarkDurableMoves plays Mini Mystery, in turns with plain bbolt updates so
// that noise slows both alike. Opening puzzles takes time but is not counted.
func BenchmarkDurableMoves(b *testing.B) {
	for _, players := range []int{1, 200} {
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			const updates, linesEach = 200, 40
			server, update := inProcess(b, minimystery.Module()), plainUpdate(b)
			sleuths := make([]sleuth, players)
			var moves atomic.Int64
			var playing, moving, updating time.Duration
			for b.Loop() {
				began := time.Now()
				for range updates {
					update()
				}
				updating, began = updating+time.Since(began), time.Now()
				var crowd sync.WaitGroup
				for i := range sleuths {
					crowd.Go(func() {
						left, wasMove, asked := linesEach, false, time.Now()
						server.Play(&script{b: b, next: func() (line string) {
							if wasMove && players == 1 {
								moving += time.Since(asked)
							}
							if left--; left < 0 {
								return ""
							}
							line, wasMove = sleuths[i].next()
							if wasMove {
								moves.Add(1)
							}
							asked = time.Now()
							return line
						}, unwanted: "is over"}, playerName(i))
					})
				}
				crowd.Wait()
				playing += time.Since(began)
			}
			one := updating.Seconds() / float64(b.N*updates)
			b.ReportMetric(1/one, "updates/s")
			if players == 1 {
				b.ReportMetric(moving.Seconds()/float64(moves.Load())/one, "updates/move")
			} else {
				b.ReportMetric(float64(moves.Load())/playing.Seconds(), "moves/s")
				b.ReportMetric(float64(moves.Load())/playing.Seconds()*one, "times-bbolt")
			}
		})
	}
}

// BenchmarkLateMove times a hundred moves from the first, and from the 1,500th.
func BenchmarkLateMove(b *testing.B) {
	const batch, late = 100, 1500
	server := inProcess(b, minigames.Module(flow.New()))
	var took [2]time.Duration
	for b.Loop() {
		sent, began := -2, time.Now()
		server.Play(&script{b: b, want: "ed AB", skip: 2, next: func() string {
			switch sent++; sent {
			case -1:
				return "flow level 15"
			case 0:
				return "flow clear"
			case 1, late:
				began = time.Now()
			case 1 + batch:
				took[0] += time.Since(began)
			case late + batch:
				took[1] += time.Since(began)
				return ""
			}
			return []string{"flow open AB", "flow close AB"}[sent%2]
		}}, "Alice")
	}
	b.ReportMetric(float64(took[0].Microseconds())/float64(b.N*batch), "early-µs")
	b.ReportMetric(float64(took[1].Microseconds())/float64(b.N*batch), "late-µs")
	b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
}
