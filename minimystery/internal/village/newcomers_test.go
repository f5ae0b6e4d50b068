package village_test

import (
	"fmt"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/minitest"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
)

func twisted(t *testing.T, written string, twists village.Twists) village.Village {
	t.Helper()
	v, err := village.Rules{Cast: written, Twists: twists}.Roster()
	if err != nil || v.String() != written {
		t.Fatalf("%s is read as %s: %v", written, v, err)
	}
	return v
}

func TestNewcomersAndTwistsByDay(t *testing.T) {
	none, round := village.Twists{}, village.Twists{Round: true}
	for _, c := range []struct {
		village string
		twists  village.Twists
		program string // from seat 1
		want    string // the log, the fate and the village after
	}{
		{"PNNNNN", none, "if dead { set 1 detonate }", "[] detonated pNNNNN"},
		{"CNNNNM", none, "if alive { post flare }", "[flare finished] finished CNNNNM"},
		{"CNNNNm", none, "post flare", "[] murdered CNNNNm"},
		{"CcNNNM", none, "post flare", "[flare finished] finished CcNNNM"},
		{"WPNNNN", none, "incr", "[alarm finished] finished WPNNNN"},
		{"WCNNNM", none, "incr", "[finished] finished WCNNNM"},
		{"WCNNNM", round, "incr", "[alarm finished] finished WCNNNM"},
		{"GnPNNN", none, "incr", "[gossip says possum finished] finished GnPNNN"},
		{"GANNMG", none, "set 6 visit", "[gossip says normal finished] finished GANNMG"},
		{"NANNMG", round, "set 6 visit", "[gossip says normal finished] finished NANNMG"},
		{"KPCTNM", none, "post register detonate", "[register 4] detonated KPCtNM"},
		{"KNNMNM", round, "detonate", "[] detonated KNNMNm"},
		{"NMKMNN", none, "set 3 visit detonate", "[] detonated NmKMNN"},
		{"KNNPNN", none, "post register", "[register 0 finished] finished KNNPNN"},
		{"kNNMNN", none, "post register", "[register 0 finished] finished kNNMNN"},
		{"KNBMBD", none, "detonate", "[] detonated KNbMBD"},
		{"NBBMNN", none, "set 2 detonate", "[] detonated NbBMNN"},
		{"NBnMNN", none, "set 3 detonate", "[] detonated NBnMNN"},
		{"BNNNNM", round, "set 6 detonate", "[] detonated bNNNNM"},
		{"NNNNNM", village.Twists{Fuse: 2}, "set 6 detonate", "[] detonated NNNNNm"},
		{"NNNNNM", village.Twists{Fuse: 2}, "post flare set 6 detonate", "[flare] exhausted NNNNNM"},
		{"NNNNNM", village.Twists{Room: 2}, "post flare post register post flare", "[flare register 0] finished NNNNNM"},
	} {
		v := twisted(t, c.village, c.twists)
		var mini village.Mini
		mini.Run(minitest.Parse(t, c.program), v.Scene(), 1)
		v.Blast(mini.Target)
		if got := fmt.Sprintf("%v %s %s", mini.Log, mini.Fate, v); got != c.want {
			t.Errorf("%s %+v, %s: got %s, want %s", c.village, c.twists, c.program, got, c.want)
		}
	}
}

func TestNewcomersAndTwistsByNight(t *testing.T) {
	for _, c := range []struct {
		before string
		round  bool
		after  string // every murderer goes up
	}{
		{"MSDNNN", false, "MSDNNN"},
		{"MNdNNN", false, "MndNNN"},
		{"MDNNNN", false, "MdNNNN"},
		{"MNBNNN", false, "MNbNNN"},
		{"MNBDNN", false, "MNBDNN"},
		{"MCNNNN", false, "MCnNNN"},
		{"mCNNNN", false, "mCnNNN"},
		{"PNNMNN", false, "PnNMnN"},
		{"NNNNNM", false, "NNNNNM"},
		{"nNNNNM", true, "nnNNNM"},
		{"DNNNMN", true, "DNNNMN"},
	} {
		v := twisted(t, c.before, village.Twists{Round: c.round})
		v.Night(v.Murderers)
		if v.String() != c.after {
			t.Errorf("%s became %s, want %s", c.before, v, c.after)
		}
	}
}
