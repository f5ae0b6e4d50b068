// Command mkpack writes Pinning's level pack to levels.json in the current
// directory. Run it with "go generate ./minigames/pinning".
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/design"
)

func main() {
	log.SetFlags(0)
	if err := write(); err != nil {
		log.Fatal("mkpack: ", err)
	}
}

func write() error {
	// The search for a recipe that no loop suits would never end.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	pack, err := design.Pack(ctx)
	if err != nil {
		return err
	}
	return os.WriteFile("levels.json", pack, 0o644)
}
