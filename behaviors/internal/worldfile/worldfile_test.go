package worldfile_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
)

const good = `start = "hall"

[rooms.hall]
name = "Hall"
description = """
Two
lines."""
exits = { up = "hall" }

[things.zither]
room = "hall"
name = "a zither"
behavior = "music.play"

[things.absent]
room = "hall"
name = "a table"
behavior = "gone.table"
optional = true
`

const bad = `start = "hal"
colour = "red"
[rooms.hall]
namy = "Hall"
exits = { north = "attic", s = "hall" }
[rooms.den]
name = 5
exits = "north"
[things.zither]
room = "hall"
name = "a zither"
behavior = "music.paly"
`

var behaviors = []string{"music.play"}

func TestLineEndsAndByteOrderMark(t *testing.T) {
	want := worldfile.World{
		Start:  "hall",
		Rooms:  map[string]worldfile.Room{"hall": {Name: "Hall", Description: "Two lines.", Exits: map[string]string{"up": "hall"}}},
		Things: []worldfile.Thing{{ID: "zither", Room: "hall", Name: "a zither", Behavior: "music.play"}},
	}
	for _, source := range []string{good, "\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"), strings.ReplaceAll(good, "\n", "\r")} {
		got, err := worldfile.Parse("w.toml", []byte(source), behaviors)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

func TestEachMistakeHasFileLineAndCause(t *testing.T) {
	for source, want := range map[string]string{
		bad: `w.toml:1: there is no room "hal"; did you mean "hall"?
w.toml:2: unknown key "colour"
w.toml:3: "hall" needs name = "..."
w.toml:4: unknown key "namy"; did you mean "name"?
w.toml:5: unknown direction "s"; did you mean "south"?
w.toml:5: there is no room "attic"
w.toml:7: "name" must be text in quotes
w.toml:8: "exits" must be a table
w.toml:12: no installed module has the behavior "music.paly"; did you mean "music.play"?`,
		"":                    `w.toml:1: the file needs start = "..."`,
		"\xff\xfes\x00":       "w.toml:1: the file is UTF-16; save it as UTF-8",
		good + "[rooms.hall]": "w.toml:20: Key 'rooms.hall' has already been defined.",
	} {
		if _, err := worldfile.Parse("w.toml", []byte(source), behaviors); err == nil || err.Error() != want {
			t.Errorf("got:\n%v\nwant:\n%s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(good))
	f.Add([]byte(bad))
	located := regexp.MustCompile(`^(w:[1-9]\d*: \PC+\n)+$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		world, err := worldfile.Parse("w", data, behaviors)
		if err != nil {
			if !located.MatchString(strings.Map(func(r rune) rune { return min(r, '~') }, err.Error()) + "\n") {
				t.Fatalf("a mistake lacks its place: %q", err)
			}
			return
		}
		used := []string{world.Start}
		for _, room := range world.Rooms {
			for _, to := range room.Exits {
				used = append(used, to)
			}
		}
		for _, thing := range world.Things {
			used = append(used, thing.Room)
		}
		for _, id := range used {
			if world.Rooms[id].Name == "" {
				t.Fatalf("the room %q is used but missing", id)
			}
		}
	})
}
