package main

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
)

// Listing the armies of 20 is too slow for a test. Ruling out every smaller one
// is not, and the game's own tests play the shipped plans.
const testLimit = 19

func TestShippedPackIsWhatTheSearchFinds(t *testing.T) {
	file, err := os.ReadFile("../../levels.json")
	if err != nil {
		t.Fatal(err)
	}
	var shipped []field.Level
	if err := json.Unmarshal(file, &shipped); err != nil {
		t.Fatal(err)
	}
	want := levels()
	for i, level := range want {
		f, err := field.Parse(level.Map)
		if err != nil {
			t.Fatal(err)
		}
		want[i].Plans, err = f.Smallest(t.Context(), testLimit)
		if errors.Is(err, field.ErrHopeless) && i < len(shipped) && shipped[i].Plans[0].Needs().Len() == testLimit+1 {
			want[i].Plans = shipped[i].Plans
		} else if err != nil {
			t.Fatalf("%s: %v", level.Label, err)
		}
	}
	if diff := cmp.Diff(want, shipped); diff != "" {
		t.Errorf("levels.json is stale: run go generate ./minigames/soldiers (-search +shipped)\n%s", diff)
	}
}
