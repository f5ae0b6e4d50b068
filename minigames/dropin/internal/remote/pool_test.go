package remote

import (
	"testing"
	"testing/synctest"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
)

func TestAPlayerHasOneInstanceAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(t.Context(), sandbox.Program{}, 2)
		served := make(chan string, 4)
		for _, player := range []string{"ada", "ada", "ada", "bob"} {
			go func() {
				if p.awaitTurn(t.Context(), player) == nil {
					served <- player
				}
			}()
			synctest.Wait()
		}
		if len(served) != 2 || <-served != "ada" || <-served != "bob" {
			t.Fatal("Ada's later calls must not take Bob's turn")
		}
		<-p.turns
		p.release("ada")
		synctest.Wait()
		if len(served) != 1 {
			t.Errorf("%d of her calls followed the first", len(served))
		}
	})
}
