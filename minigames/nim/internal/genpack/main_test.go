package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestShippedPackIsWhatTheSearchFinds(t *testing.T) {
	files, err := generate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"levels.json", "book.txt"} {
		shipped, err := os.ReadFile(filepath.Join("..", "..", name))
		if err != nil {
			t.Fatal(err)
		}
		if string(shipped) != files[name] {
			t.Errorf("%s is stale: run go generate ./minigames/nim", name)
		}
	}
}
