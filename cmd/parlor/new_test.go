//go:build unix

package main

import (
	"go/format"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// goTool runs the go command with no network.
func goTool(t *testing.T, dir string, args ...string) {
	t.Helper()
	c := exec.Command("go", args...)
	c.Dir, c.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false")
	if out, err := c.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args, err, out)
	}
}

func TestANewGameBuildsAndPlaysOverTelnet(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two hosts")
	}
	s := newSite(t)
	here, err := os.Getwd()
	must(t, err)
	has(t, s.ok("new", "hilo", "my game", "--checkout", here+"/../.."),
		"cd 'my game'", "go run ./cmd/parlor dev .", "game build . -o hilo.wasm", "hilo start")
	if lines := strings.Count(s.read("my game/hilo.go"), "\n"); lines > 60 {
		t.Errorf("the game has %d lines", lines)
	}
	for _, name := range []string{"hilo.go", "hilo_test.go", "cmd/parlor/main.go"} {
		source := s.read("my game/" + name)
		if tidy, err := format.Source([]byte(source)); err != nil || string(tidy) != source {
			t.Errorf("%s is not as gofmt leaves it: %v", name, err)
		}
	}
	has(t, s.read("my game/cmd/parlor/main.go"), "minigames.Module(hilo.New()),\n\t\tdropin.Module(),\n")
	goTool(t, s.path("my game"), "test", ".")
	goTool(t, s.path("my game"), "build", "-o", s.path("host"), "./cmd/parlor")
	s.program = []string{s.path("host")}

	v := s.serve()
	ada := v.join("Ada")
	has(t, ada.do("games"), "Hilo", "Mini Mystery")
	reply := ada.do("hilo start")
	for low, high := 1, 100; low <= high && !strings.Contains(reply, "Result:"); {
		guess := (low + high) / 2
		reply = ada.do("hilo guess " + strconv.Itoa(guess))
		if strings.Contains(reply, "too high") {
			high = guess - 1
		} else {
			low = guess + 1
		}
	}
	has(t, reply, "Result: won")
	v.stop()

	t.Run("and without Mini Mystery", func(t *testing.T) {
		const host = "my game/cmd/parlor/main.go"
		s.write(host, regexp.MustCompile(`.*minimystery.*\n`).ReplaceAllString(s.read(host), ""))
		goTool(t, s.path("my game"), "build", "-o", s.path("host"), "./cmd/parlor")
		ada := s.serve().join("Ada")
		lacks(t, ada.do("games"), "Mystery")
		has(t, ada.do("mystery start"), "no such command")
		has(t, ada.do("hilo stats"), "Won: 1")
	})
}

func TestNewRefusesWhatCannotWork(t *testing.T) {
	s := newSite(t)
	for name, want := range map[string]string{
		"x": "lower-case letters", "My-Game": "lower-case letters", "../up": "lower-case letters", "func": "in Go", "main": "in Go",
		"aux": "Windows", "say": "taken", "nim": "taken", "mystery": "taken", "mud": "taken", "cmd": "taken", "games": "taken",
		"chat": "taken", "ignor": "taken",
	} {
		s.fails(want, "new", name, "game")
	}
	s.write("notes.txt", "mine")
	s.fails("not empty", "new", "hilo", ".")
	s.fails("not a directory", "new", "hilo", "notes.txt")
	s.fails("not Parlor's source", "new", "hilo", "game", "--checkout", ".")
	s.holdsOnly("notes.txt")
}
