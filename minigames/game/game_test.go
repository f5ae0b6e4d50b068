package game_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
)

func picks(n, firstDay int) (picked []int) {
	for day := range n {
		picked = append(picked, game.Deal{Day: firstDay + day, Series: [32]byte{9: 1}}.Pick(n))
	}
	return picked
}

func TestPickUsesAllBeforeRepeating(t *testing.T) {
	for n, firstDay := range map[int]int{50: 20000, 1001: 20345} {
		if distinct := slices.Compact(slices.Sorted(slices.Values(picks(n, firstDay)))); len(distinct) != n {
			t.Errorf("%d of %d things came up in one round", len(distinct), n)
		}
	}
	if slices.Equal(picks(50, 20000), picks(50, 20050)) {
		t.Error("a short list keeps its order, so the archive gives today away")
	}
}

// A game takes all its chance from the deal, so equal deals give equal puzzles.
func ExampleDeal_Rand() {
	deal := game.Deal{Level: 1, Seats: 1, Seed: [32]byte{1, 2, 3}}
	fmt.Println(deal.Rand().Perm(5))
	fmt.Println(deal.Rand().Perm(5))
	// Output:
	// [1 3 0 2 4]
	// [1 3 0 2 4]
}
