package cmd

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func touch(t *testing.T, path string) {
	t.Helper()
	must(t, os.WriteFile(path, nil, 0o600))
}

func filesIn(t *testing.T, dir string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	return paths
}

func TestPruningOverAYearWithGaps(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		folder := backupFolder{dir: t.TempDir(), db: "parlor.db"}
		day := time.Date(2026, 7, 1+int(seed), 0, 0, 0, 0, time.UTC)
		var made []time.Time
		for range 365 {
			day = day.AddDate(0, 0, 1)
			if random.Uint64N(40) < seed { // so seed 0 has no gaps
				day = day.AddDate(0, 0, 1<<random.IntN(7))
			}
			made = append(made, day)
			touch(t, folder.path(day))
			must(t, folder.prune(day))

			// What to keep is worked out from all that was ever made, as pruning cannot.
			older := max(0, len(made)-7)
			want := slices.Clone(made[older:])
			for i := older - 1; i >= 0 && len(want) < 11; i-- {
				if monday := made[i].AddDate(0, 0, -int(made[i].Weekday()+6)%7); i == 0 || made[i-1].Before(monday) {
					want = append(want, made[i])
				}
			}
			kept := filesIn(t, folder.dir)
			lost := slices.ContainsFunc(want, func(day time.Time) bool { return !slices.Contains(kept, folder.path(day)) })
			if lost || len(kept) != min(len(made), 11) {
				t.Fatalf("seed %d, %s: kept %q, want %v", seed, day, kept, want)
			}
		}
	}
}

func TestPruningUnderAClockThatJumps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	folder := backupFolder{dir: t.TempDir(), db: "parlor.db"}
	day := time.Date(2027, 1, 15, 0, 0, 0, 0, time.UTC)
	for range 365 {
		day = day.AddDate(0, 0, 1)
		if random.IntN(15) == 0 {
			day = day.AddDate(0, 0, random.IntN(2000)-1000)
		}
		touch(t, folder.path(day))
		before := len(filesIn(t, folder.dir))
		must(t, folder.prune(day))
		if kept := filesIn(t, folder.dir); len(kept) < min(before, 11) || !exists(folder.path(day)) {
			t.Fatalf("%s: of %d, kept %q", day, before, kept)
		}
	}
}
