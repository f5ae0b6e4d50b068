package mathevle_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/mathevle"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestTranscripts(t *testing.T) {
	config := mudtest.Config{Modules: []mud.Module{minigames.Module(mathevle.New())}}
	mudtest.Transcripts(t, config, "testdata/daily",
		"mathevle help", "mathevle rules", "mathevle start",
		"mathevle guess 2+3*4=20", "mathevle guess 12/0+1=1", "mathevle guess 48-32=16", "mathevle guess 18-7-9=2",
		"mathevle share", "mathevle boast",
	)
}
