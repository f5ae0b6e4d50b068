package run

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor-mud/parlor/mud"
)

// The clock here is synctest's, so the waits are exact and take no time.
func TestABystanderWaitsForOneJobAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const job = 120 * time.Millisecond
		turns := &Turns{free: 1}
		ctx, stop := context.WithCancel(t.Context())
		jobs := make([]int, 9)
		for i := range jobs {
			go func() {
				for ctx.Err() == nil {
					if release, err := turns.take(Caller{ctx, mud.Thing(fmt.Sprint("hog", i))}, true); err == nil {
						time.Sleep(job)
						jobs[i]++
						release()
					}
				}
			}()
		}
		for range 100 {
			time.Sleep(777 * time.Millisecond)
			asked := time.Now()
			release, err := turns.take(Caller{ctx, "bystander"}, true)
			if waited := time.Since(asked); err != nil || waited > job {
				t.Fatalf("waited %v for a turn (%v), and one job takes %v", waited, err, job)
			}
			time.Sleep(2 * time.Millisecond)
			release()
		}
		stop()
		time.Sleep(job)
		synctest.Wait()
		for _, n := range jobs {
			if n < jobs[0]-2 || n > jobs[0]+2 || turns.free != 1 || turns.Crowded() {
				t.Fatalf("jobs done: %v; turns free: %d", jobs, turns.free)
			}
		}
	})
}

func TestATurnEndsAtTheTimeLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Runner{Turns: Turns{free: 1}, deadline: time.Second}
		late, err := r.Take(Caller{Ctx: t.Context()})
		if err != nil {
			t.Fatal(err)
		}
		asked := time.Now()
		release, err := r.Take(Caller{t.Context(), "bystander"})
		if err != nil || time.Since(asked) != time.Second {
			t.Fatalf("waited %v (%v)", time.Since(asked), err)
		}
		late()
		release()
		if r.free != 1 {
			t.Errorf("%d turns are free, of 1", r.free)
		}
	})
}
