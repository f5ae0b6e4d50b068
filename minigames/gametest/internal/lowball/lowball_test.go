package lowball

import (
	"os"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/gametest"
)

func TestContract(t *testing.T) { gametest.Check(t, New()) }

func TestTheGuideShowsThisFile(t *testing.T) {
	read := func(path string) string {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(file), "\r\n", "\n")
	}
	if !strings.Contains(read("../../../../docs/writing-a-party-game.md"), "```go\n"+read("lowball.go")+"```\n") {
		t.Error("the game in docs/writing-a-party-game.md differs from lowball.go")
	}
}
