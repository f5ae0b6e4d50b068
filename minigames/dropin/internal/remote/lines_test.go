package remote

import (
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestALineThatIsRememberedIsVettedForEachGame(t *testing.T) {
	said := []byte(`{"View":{"Next":[{"Text":"Roll","Command":"dice roll"}]}}`)
	for i, want := range []string{"dice roll", "", "dice roll"} {
		g := &Guest{info: game.Info{ID: []string{"dice", "cards"}[i%2]}}
		if r, err := g.decode(said, rules.OpView); err != nil || r.View.Next[0].Command != want {
			t.Errorf("%s was given %+v, %v", g.info.ID, r.View, err)
		}
	}
}

func TestOnlySoManyLinesAreRemembered(t *testing.T) {
	var memo lineMemo
	for n := range 2000 {
		var line text.Line
		raw := `[{"Text":"` + strconv.Itoa(n) + `"}` + strings.Repeat(",{}", 99) + "]"
		if err := memo.decode(jsontext.NewDecoder(strings.NewReader(raw)), &line); err != nil || line.String() != strconv.Itoa(n) {
			t.Fatalf("line %d is %q, %v", n, line, err)
		}
	}
	if held := len(memo.known); held == 0 || held > mostRemembered/8000 {
		t.Errorf("it holds %d lines of 8 KB", held)
	}
}
