// Command mkpack writes flow's level pack to levels.json in the current
// directory. Run it with "go generate ./minigames/flow".
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/parlor-mud/parlor/minigames/flow/internal/design"
)

func main() {
	pack, err := design.Pack(context.Background())
	if err == nil {
		err = os.WriteFile("levels.json", pack, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "mkpack:", err)
		os.Exit(1)
	}
}
