package rules

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"
)

func TestKaylesValuesAreTheKnownSequence(t *testing.T) {
	// OEIS A002186.
	want := []int{0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8, 5, 4, 7, 2, 1, 8, 6, 7}
	if got := Pins.Values(len(want) - 1); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestHeapValuesAreWhatTheRulesSay(t *testing.T) {
	for n := range MaxSize + 1 {
		if heap, capped := Heap.Values(n)[n], Capped.Values(n)[n]; heap != n || capped != n%4 {
			t.Errorf("%d coins are worth %d, or %d if capped", n, heap, capped)
		}
	}
}

// The search knows nothing of values, so the two check each other.
func TestShippedBookAgreesWithTheXorRule(t *testing.T) {
	file, err := os.ReadFile("../../book.txt")
	if err != nil {
		t.Fatal(err)
	}
	book, err := ParseBook(string(file))
	if err != nil || len(book) == 0 {
		t.Fatalf("read %d positions: %v", len(book), err)
	}
	values := map[byte][]int{}
	for _, kind := range []Kind{Heap, Capped, Pins} {
		values[kind[0]] = kind.Values(MaxSize)
	}
	xor := func(key string) (sum int) {
		for i := 0; i+1 < len(key); i += 2 {
			sum ^= values[key[i]][key[i+1]-'0']
		}
		return sum
	}
	for key, entry := range book {
		if entry.Wins() != (xor(key) != 0) || entry.Wins() && xor(entry.Reply) != 0 {
			t.Errorf("%s has xor %d, but the book says %+v", key, xor(key), entry)
		}
		if book[entry.Reply].Length != entry.Length-1 {
			t.Errorf("%s: the reply in %+v does not shorten the game by one", key, entry)
		}
	}
}

func TestLearnStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p, _ := Opening([]Row{{Pins, 9}})
	if _, err := (Book{}).Learn(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
