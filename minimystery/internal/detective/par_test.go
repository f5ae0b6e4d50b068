package detective

import (
	"fmt"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

// Players have been ranked against these. Each digit is the days that one of
// the nine detectives took, on two puzzles or more.
func TestMiniMysterysParsNeverChange(t *testing.T) {
	for _, c := range []struct {
		rules village.Rules
		want  string
	}{
		{
			village.Rules{Cast: village.DailyCast},
			"564655565343425554523344345333345353334545454544345444545464575345345444444644444333344334654564555434343433",
		},
		{village.Rules{Cast: "NNNNNNnnM", Named: true}, "222222222332322123"},
		{village.Rules{Cast: "NNNNNSSAAEMM"}, "435443556465544445"},
		{village.Rules{Cast: "NNNNSATWMM"}, "542444544445463544"},
		{village.Rules{Cast: "NNNNNWWM"}, "332222213222322122"},
		{village.Rules{Cast: "NNNNNNNSSSAMMM"}, "666665666644545464"},
		{village.Rules{Cast: "NNNNNNAM", LogOnly: true}, "522232123333233231"},
	} {
		got, puzzles := "", 2
		if c.rules.Cast == village.DailyCast {
			puzzles = 12
		}
		for seed := range puzzles {
			b := must(Deduce(t.Context(), c.rules, nil))
			for _, opening := range b.openings() {
				send := sender(must(village.NewCase(village.Deal(c.rules, minitest.Dice(seed)))))
				days, _, err := b.solve(t.Context(), opening, (*Belief).best, send)
				got += fmt.Sprintf("%x", days)
				if err != nil {
					t.Fatal(err)
				}
			}
		}
		if got != c.want {
			t.Errorf("%+v: got %s, want %s", c.rules, got, c.want)
		}
	}
}
