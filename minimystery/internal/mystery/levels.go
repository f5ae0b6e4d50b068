package mystery

import (
	_ "embed" // for the pack
	"encoding/json"
	"sync"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

//go:embed levels.json
var levelsJSON []byte

// A level is an entry in a pack. Mini Mystery's is only ever appended to.
type level struct {
	ID           string // only in Whodunit
	Group, Label string
	Rules        village.Rules
	Par          int      // only for an open village; the detective rates the rest
	Lesson       []string // paragraphs, with `code` between backquotes; all but the first wait in the briefing
	Try          string   // a first move that uses the lesson
	Begin, Task  string   // the start of that move's program, and what a browser's player is to make of it
	Then         string   // what to do on later days, in a lesson on the language

	isCase bool // one of Whodunit's dailies
}

func (l level) teachesLanguage() bool { return l.Then != "" }

var levels = sync.OnceValue(func() (pack []level) {
	if err := json.Unmarshal(levelsJSON, &pack); err != nil {
		panic("minimystery: levels.json: " + err.Error())
	}
	return pack
})

func levelNumbered(n int) (level, bool) {
	if n < 1 || n > len(levels()) {
		return level{}, false
	}
	return levels()[n-1], true
}
