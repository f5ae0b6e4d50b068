// Command genpack finds the smallest armies for each level of Conway's soldiers,
// and writes levels.json to the current directory.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/parlor-mud/parlor/minigames/soldiers/internal/field"
)

func main() {
	if err := write(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func write(ctx context.Context) error {
	var lines []string
	for _, level := range levels() {
		f, err := field.Parse(level.Map)
		if err == nil {
			level.Plans, err = f.Smallest(ctx, f.Camp.Len())
		}
		if err != nil {
			return fmt.Errorf("level %q: %w", level.Label, err)
		}
		line, err := json.Marshal(level)
		if err != nil {
			return err
		}
		lines = append(lines, string(line))
	}
	return os.WriteFile("levels.json", []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o644)
}
