package minigames_test

import (
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// ageAYear returns a server on which a fiftieth of the accounts have won on each day of a year,
// and all of them on the last three. Veteran follows twenty.
func ageAYear(b *testing.B, accounts int) *aged {
	a := newAged(b, minigames.Season(), newToy(b).module())
	const days = 370 // which ends on a Wednesday
	for day := 1; day <= days; day++ {
		a.day.Add(1)
		step := 50
		if day > days-3 {
			step = 1
		}
		var turn atomic.Int64
		var crowd sync.WaitGroup
		for range 200 {
			crowd.Go(func() {
				for n := day%step + step*int(turn.Add(1)-1); n < accounts; n = day%step + step*int(turn.Add(1)-1) {
					a.server.Play(&script{next: lines("toy start", "toy do win")}, playerName(n))
				}
			})
		}
		crowd.Wait()
	}
	for n := range 20 {
		a.play("You follow", "follow "+playerName(n))
	}
	a.server.Play(&script{next: lines("toy start", "toy do win")}, "Veteran")
	a.restart()
	return a
}

// BenchmarkSeason times what a club looks at every day, with 100 accounts and with 10,000.
func BenchmarkSeason(b *testing.B) {
	servers := []*aged{ageAYear(b, 100), ageAYear(b, 10_000)}
	for _, a := range servers {
		a.play("30 points", "league") // the first adds the week up
	}
	compare(b, servers, "today", each(playerName(19), "today"))
	compare(b, servers, "league", each(playerName(19), "league"))
	compare(b, servers, "login", repeated(func(a *aged) { a.play("") }))
}

func TestFinishingADailyIsOneCommit(t *testing.T) {
	db, err := persist.Open(filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	server, err := mud.New(mud.Options{DB: db, Offline: true}, minigames.Season(), newToy(t).module())
	if err != nil {
		t.Fatal(err)
	}
	server.Play(&script{next: lines("toy start", "toy do win")}, "Bob") // the first may also store the day's par
	var commits []uint64                                                // before each line
	next := lines("toy start", "toy do win", "league", "today", "toy top all")
	server.Play(&script{next: func() string {
		commits = append(commits, db.Commits())
		return next()
	}}, "Ada")
	if made := commits[5] - commits[1]; made != 1 {
		t.Errorf("a win and a look at the rankings made %d commits", made)
	}
}
