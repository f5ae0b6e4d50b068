package remote

import (
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestALineThatIsRememberedIsVettedForEachUse(t *testing.T) {
	const line = `[{"Text":"Go","Command":"quit"}]`
	said := []byte(`{"View":{"Next":` + line + `},"Doc":[{"Form":{"Command":"dice roll","Also":` + line + `}}]}`)
	g := dice()
	for _, examined := range []bool{false, true, false} {
		g.examined = examined // which leaves links as they are
		r, err := g.decode(said, rules.OpView)
		if err != nil || (r.View.Next[0].Command == "quit") != examined || (r.Doc[0].(text.Form).Also[0].Command == "quit") != examined {
			t.Errorf("examined %t: got %+v and %+v, %v", examined, r.View, r.Doc, err)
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
