package worldfile_test

import (
	"fmt"
	"os"
	"path/filepath"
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
behavior = "music.paly"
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

func TestLineEndsAndEncodings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "w.toml")
	want := worldfile.World{
		Start: "hall",
		Rooms: map[string]worldfile.Room{"hall": {Name: "Hall", Description: "Two lines.", Exits: map[string]string{"up": "hall"}}},
		Things: []worldfile.Thing{
			{ID: "zither", Room: "hall", Name: "a zither", Behavior: "music.play"},
			{ID: "absent", Room: "hall", Name: "a table", Behavior: "music.paly", Optional: true},
		},
		Warnings: []string{
			path + `:18: "absent" is left out: no installed module has the behavior "music.paly"; did you mean "music.play"?`,
		},
	}
	utf16 := "\xff\xfe" + strings.Join(strings.Split(good, ""), "\x00") + "\x00"
	for _, source := range []string{good, "\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"), strings.ReplaceAll(good, "\n", "\r"), utf16} {
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := worldfile.Read(path, behaviors)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, odd := range []string{"plain", "a.b", `"quoted" \ 'single' # = [x]`, "ünï 🎲", "del\x7f"} {
		want := worldfile.World{
			Start: odd,
			Rooms: map[string]worldfile.Room{odd: {Name: odd, Description: odd, Exits: map[string]string{"up": odd, "northwest": odd}}},
			Things: []worldfile.Thing{
				{ID: "z" + odd, Room: odd, Name: odd, Portable: true},
				{ID: odd, Room: odd, Name: odd, Description: odd, Behavior: "music.play", Optional: true},
			},
		}
		var source strings.Builder
		if err := worldfile.Write(&source, want); err != nil {
			t.Fatal(err)
		}
		got, err := worldfile.Parse("w", source.String(), behaviors)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%v\n%s\n%s", err, diff, &source)
		}
	}
}

func TestWhatIsWrittenIsInDoubleQuotes(t *testing.T) {
	const want = `start = "a.b"

[rooms."a.b"]
name = "\"é\" \\ \t\u001b\u007f"
exits = { north = "a.b", up = "a.b" }

[things.Plain_id-1]
room = "a.b"
portable = true
`
	room := worldfile.Room{Name: "\"é\" \\ \t\x1b\x7f", Exits: map[string]string{"up": "a.b", "north": "a.b"}}
	var got strings.Builder
	err := worldfile.Write(&got, worldfile.World{
		Start:  "a.b",
		Rooms:  map[string]worldfile.Room{"a.b": room},
		Things: []worldfile.Thing{{ID: "Plain_id-1", Room: "a.b", Portable: true}},
	})
	if diff := cmp.Diff(want, got.String()); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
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
		good + "[rooms.hall]": `w.toml:20: "hall" is already defined, on line 3`,
	} {
		if _, err := worldfile.Parse("w.toml", source, behaviors); err == nil || err.Error() != want {
			t.Errorf("got:\n%v\nwant:\n%s", err, want)
		}
	}
}

func TestEveryMistakeIsListedButOnlyTheFirstAreGuessedAt(t *testing.T) {
	source := "start = 'room0'\n"
	for i := range 100 {
		source += fmt.Sprintf("rooms.room%d = { name = 'A Room', exits.up = 'rom%[1]d', exits.down = 'rom0' }\n", i)
	}
	_, err := worldfile.Parse("w", source, behaviors)
	for want, count := range map[string]int{"there is no room": 200, `did you mean "room0"?`: 101, "did you mean": 120, "w:101: ": 2} {
		if got := strings.Count(fmt.Sprint(err), want); got != count {
			t.Errorf("%q comes %d times, want %d", want, got, count)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(good))
	f.Add([]byte(bad))
	located := regexp.MustCompile(`^(w:[1-9]\d*: \PC+\n)+$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		world, err := worldfile.Parse("w", string(data), behaviors)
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
