package guest

import (
	"math/big"
	"reflect"
	"testing"
)

func TestUnexportedFindsWhatJSONWouldLose(t *testing.T) {
	type cell struct{ Lit, mine bool }
	type marked struct {
		Size  int
		cache int `json:"-"`
	}
	for _, c := range []struct {
		puzzle any
		want   string
	}{
		{7, ""},
		{cell{Lit: true}, ""},
		{marked{1, 2}, ""},
		{struct{ N *big.Int }{big.NewInt(5)}, ""},
		{struct{ cell }{cell{Lit: true}}, ""},
		{&cell{mine: true}, "puzzle.mine"},
		{struct{ Rows [][]cell }{[][]cell{{{}, {mine: true}}}}, "puzzle.Rows.mine"},
		{map[string]any{"a": cell{mine: true}}, "puzzle.mine"},
	} {
		if got := unexported("puzzle", reflect.ValueOf(c.puzzle)); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.puzzle, got, c.want)
		}
	}
}
