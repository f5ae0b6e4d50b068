package whatevle_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestTranscripts(t *testing.T) {
	config := mudtest.Config{Modules: []mud.Module{minigames.Module(whatevle.New())}}
	mudtest.Transcripts(t, config, "testdata/daily",
		"whatevle help", "whatevle rules", "whatevle start", "whatevle hard",
		"whatevle guess zzzzz", "whatevle guess crane", "whatevle guess moist", "whatevle guess irony",
		"whatevle guess briny", "whatevle share", "whatevle boast",
	)
}
