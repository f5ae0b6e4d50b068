package soldiers_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/soldiers"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestTranscripts(t *testing.T) {
	config := mudtest.Config{Modules: []mud.Module{minigames.Module(soldiers.New())}}
	mudtest.Transcripts(t, config, "testdata/play",
		"soldiers rules", "soldiers levels", "soldiers level 2", "soldiers place c2 c3-e3", "soldiers jump c3 down", "soldiers hint",
		"soldiers regroup", "soldiers jump c2", "soldiers jump e3-c3-c5", "soldiers solutions",
		"soldiers level 11", "soldiers place d3 d4 a1", "soldiers place e4", "soldiers hint", "soldiers hint", "soldiers hint",
		"soldiers jump d3", "soldiers clear",
	)
}
