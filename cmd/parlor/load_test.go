//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// corridor is a world of rooms in a row, with a thing in each. The exits and
// things spell "room" as they are told to.
func corridor(rooms int, spelling string) []byte {
	const room = `
[rooms.room%[2]d]
name = "Room %[2]d"
description = "It is much like the last."
exits = { east = "%[1]s%[3]d", west = "%[1]s%[4]d" }

[things.lamp%[2]d]
room = "%[1]s%[2]d"
name = "a lamp"
portable = %[5]t
`
	source := []byte(`start = "room0"`)
	for i := range rooms {
		source = fmt.Appendf(source, room, spelling, i, (i+1)%rooms, (i+rooms-1)%rooms, i%2 == 0)
	}
	return source
}

// BenchmarkLoadWorld times a real process, from its launch until it is open or has listed every mistake.
func BenchmarkLoadWorld(b *testing.B) {
	for _, rooms := range []int{1000, 10000} {
		b.Run(fmt.Sprint(rooms, " rooms"), func(b *testing.B) {
			source := corridor(rooms, "room")
			for b.Loop() {
				launchUntil(b, source, "Parlor is open")
			}
		})
		b.Run(fmt.Sprint(rooms, " rooms all misspelt"), func(b *testing.B) {
			source := corridor(rooms, "rom")
			lastMistake := fmt.Sprintf(`world.toml:%d: there is no room "rom%d"`, 10*rooms-2, rooms-1)
			for b.Loop() {
				launchUntil(b, source, lastMistake)
			}
		})
	}
}

// launchUntil serves a world from a new database, and kills the process once it prints want.
func launchUntil(b *testing.B, world []byte, want string) {
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	c := exec.CommandContext(b.Context(), self, "--world", "world.toml", "--listen", "127.0.0.1:0", "--web", "off")
	c.Dir, c.Env = b.TempDir(), []string{"RUN_AS_PARLOR=1"}
	if err := os.WriteFile(filepath.Join(c.Dir, "world.toml"), world, 0o600); err != nil {
		b.Fatal(err)
	}
	output, err := c.StdoutPipe()
	if err != nil {
		b.Fatal(err)
	}
	c.Stderr = c.Stdout
	if err := c.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() {
		_ = c.Process.Kill()
		_ = c.Wait()
	}()
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadString('\n')
		if strings.Contains(line, want) {
			return
		}
		if err != nil {
			b.Fatalf("it ended without printing %q", want)
		}
	}
}
