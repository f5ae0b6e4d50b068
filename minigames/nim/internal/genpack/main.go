// Command genpack solves Nim's levels, and writes levels.json and book.txt to
// the current directory.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/parlor-mud/parlor/minigames/nim/internal/rules"
)

func main() {
	files, err := generate(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the pack's files, by name.
func generate(ctx context.Context) (map[string]string, error) {
	book := rules.Book{}
	var lines []string
	for _, level := range levels() {
		opening, ok := rules.Opening(level.Rows)
		if !ok {
			return nil, fmt.Errorf("level %q does not fit the board", level.Label)
		}
		entry, err := book.Learn(ctx, opening)
		if err != nil {
			return nil, err
		}
		if !entry.Wins() {
			return nil, fmt.Errorf("level %q cannot be won", level.Label)
		}
		level.Par = entry.Par()
		line, err := json.Marshal(level)
		if err != nil {
			return nil, err
		}
		lines = append(lines, string(line))
	}
	return map[string]string{
		"levels.json": "[\n" + strings.Join(lines, ",\n") + "\n]\n",
		"book.txt":    book.String(),
	}, nil
}
