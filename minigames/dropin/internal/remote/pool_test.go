package remote

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
)

// filled returns a pool whose instances are idle, and have no processes.
func filled(t *testing.T, count int) *pool {
	p := newPool(t.Context(), sandbox.Program{}, count)
	for id := range uint64(count) {
		p.idle = append(p.idle, &instance{Process: &sandbox.Process{}, id: id + 1, expiry: time.NewTimer(time.Hour)})
	}
	return p
}

// queue has a player wait for a turn, and sends the instance that they get.
func queue(ctx context.Context, p *pool, player string, home uint64, served chan<- *instance) {
	go func() {
		if in, err := p.take(ctx, player, home); err == nil {
			served <- in
		}
	}()
	synctest.Wait()
}

func TestAPlayerHasOneInstanceAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, served := filled(t, 2), make(chan *instance, 4)
		for _, player := range []string{"ada", "ada", "ada", "bob"} {
			queue(t.Context(), p, player, 0, served)
		}
		first := <-served
		if len(served) != 1 || first.player != "ada" || (<-served).player != "bob" {
			t.Fatal("Ada's later calls must not take Bob's turn")
		}
		p.give(first)
		synctest.Wait()
		if len(served) != 1 {
			t.Errorf("%d of her calls followed the first", len(served))
		}
	})
}

func TestAMatchWaitsForItsInstanceButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, served := filled(t, 2), make(chan *instance, 100)
		queue(t.Context(), p, "stuck", 1, served)
		queue(t.Context(), p, "brisk", 2, served)
		<-served
		impatient, leave := context.WithCancel(t.Context())
		queue(impatient, p, "gone", 2, served)
		queue(t.Context(), p, "ada", 1, served)
		for i := range 20 {
			queue(t.Context(), p, strconv.Itoa(i), 2, served)
		}
		leave()
		synctest.Wait()
		passed := -1
		for in := <-served; in.player != "ada"; in = <-served {
			passed++
			p.give(in)
		}
		if passed != mostPassed {
			t.Errorf("%d went before her", passed)
		}
	})
}
