package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEmbeddedListsAreCurrent(t *testing.T) {
	files, err := generate(debianSCOWL)
	if err != nil {
		if os.Getenv("CI") == "" {
			t.Skip(err)
		}
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("..", "..", name))
		if err != nil || string(got) != want {
			t.Errorf("%s is out of date (read error: %v): run go generate", name, err)
		}
	}
}
