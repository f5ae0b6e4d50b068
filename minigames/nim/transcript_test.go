package nim_test

import (
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestTranscripts(t *testing.T) {
	config := mudtest.Config{Modules: []mud.Module{minigames.Module(nim.New())}}
	mudtest.Transcripts(t, config, "testdata/play",
		"nim rules", "nim levels", "nim level 19", "nim take A 4", "nim take B 1", "nim hint", "nim undo",
		"nim hint", "nim hint", "nim hint", "nim take B 2-3", "nim hint", "nim take B 1",
		"nim level 1", "nim take B 1", "nim take B 1", "nim take B 1",
	)
}
