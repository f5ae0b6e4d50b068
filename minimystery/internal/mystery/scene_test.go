package mystery

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

func sceneOf(t *testing.T, m *match) text.Drawing {
	return must(m.View(t.Context(), 0)).Board[1].(text.Drawing)
}

// labels returns the words that are left on a drawing once it is still.
func labels(d text.Drawing) string {
	var words []string
	for _, s := range d.Shapes {
		if s.Kind == text.Label && s.Points != nil {
			words = append(words, s.Text)
		}
	}
	return strings.Join(words, "|")
}

// calledAt returns the seats at which a figure is seen to stand, in order.
func calledAt(d text.Drawing, s street, figure func(text.Point) []text.Shape) (seats []int) {
	for _, shape := range d.Shapes {
		for _, place := range shape.Via {
			for seat := range village.UpTo(len(s.doors)).All() {
				if want := figure(s.kerb(seat))[1]; shape.Paint == want.Paint && slices.Equal(place, want.Points) {
					seats = append(seats, seat)
				}
			}
		}
	}
	return slices.Compact(seats)
}

func TestAWipedLogLooksTheSameWhereverTheMiniDied(t *testing.T) {
	for _, move := range []string{"scan 3,5,7 detonate 9", "submit 3 set 5 visit if alive { set 7 visit }"} {
		var first text.Drawing
		for i, written := range []string{"NNMNNNNNNNNM", "NNNNMNNNNNNM", "NNNNNNMNNNNM"} {
			m := fixed(t, written)
			play(t, m, typed(move))
			drawn := sceneOf(t, m)
			if i == 0 {
				first = drawn
			}
			if !reflect.DeepEqual(drawn, first) || !strings.Contains(labels(drawn), "log wiped") {
				t.Errorf("%q in %s is drawn otherwise: %s", move, written, labels(drawn))
			}
			if walked := calledAt(drawn, m.street(m.cast), robot); !slices.Equal(walked, []int{3}) {
				t.Errorf("%q is seen to walk to %v", move, walked)
			}
		}
	}
}

func TestTheDayIsShownAsItWasReportedAndReplayedAsItWas(t *testing.T) {
	m := fixed(t, "NNNNMANNSAMS")
	m.rules.Deadline = 6
	street := m.street(m.cast)
	play(t, m, typed("scan 8,1,6 detonate 2"), typed("note 11 suspect"))
	if got := calledAt(sceneOf(t, m), street, robot); !slices.Equal(got, []int{8, 1, 6}) {
		t.Errorf("the mini walks to %v", got)
	}
	for _, want := range []string{
		"Day 2 \u00b7 5 days left \u00b7 2 murderers", "scared off at 6", "Night: 2 died", "8|safe|day 1", "6|afraid|day 1", "|suspect",
	} {
		if got := labels(sceneOf(t, m)); !strings.Contains(got, want) || strings.Contains(got, "killer") {
			t.Errorf("want %q, and no murderer, in %s", want, got)
		}
	}
	play(t, m, typed("scan 3,5,7"), typed("scan 1 detonate 5"), typed("scan 1 detonate 11"))
	if got := labels(sceneOf(t, m)); !strings.Contains(got, "Murderer killed at 11") || !strings.Contains(got, "5|killer") {
		t.Errorf("the end shows %s", got)
	}
	if board := must(m.View(t.Context(), 0)).Board.String(); !strings.Contains(board, "Day 4") {
		t.Errorf("the history lacks the winning day:\n%s", board)
	}
	frames := must(m.Frames(t.Context()))
	if got := calledAt(frames[2][0].(text.Drawing), street, prowler); !slices.Equal(got, []int{5, 4, 5, 11, 10, 11}) {
		t.Errorf("on the first night the murderers go to %v", got)
	}
	if got := calledAt(frames[3][0].(text.Drawing), street, robot); !slices.Equal(got, []int{3, 5}) {
		t.Errorf("the wiped mini is replayed as going to %v", got)
	}
}

func TestHousesAreLargeApartAndOnTheCanvas(t *testing.T) {
	for size := village.MinSeats; size <= village.MaxSeats; size++ {
		for _, round := range []bool{false, true} {
			s := mystery.street(village.Village{Size: size, Twists: village.Twists{Round: round}})
			if len(s.doors) != size || s.houseWidth < 32 {
				t.Fatalf("%d seats, round %t: %d houses %.0f wide", size, round, len(s.doors), s.houseWidth)
			}
			for i, a := range s.doors {
				if a.X < s.houseWidth/2 || a.X > canvasWidth-s.houseWidth/2 || a.Y < skyHeight+houseHeight || a.Y > s.height-roadWidth {
					t.Errorf("%d seats, round %t: house %d is at %v", size, round, i+1, a)
				}
				for _, b := range s.doors[:i] {
					if max(a.X-b.X, b.X-a.X) < s.houseWidth && max(a.Y-b.Y, b.Y-a.Y) < houseHeight {
						t.Errorf("%d seats, round %t: houses at %v and %v overlap", size, round, a, b)
					}
				}
			}
		}
	}
}

func TestNoWordsGiveAwayADayBeforeItIsShown(t *testing.T) {
	m := fixed(t, "NNNNMANNSAMS")
	for _, step := range [][2]string{
		{"scan 1 detonate 5", "Day 1 \u00b7 2 murderers at large"}, {"scan 1 detonate 11", "Day 2 \u00b7 1 murderer at large"},
	} {
		play(t, m, typed(step[0]))
		var atFirst []string
		for _, shape := range sceneOf(t, m).Shapes {
			if len(shape.Text) > len("day 1") && shape.Kind == text.Label && len(append(shape.Via, shape.Points)[0]) > 0 {
				atFirst = append(atFirst, shape.Text)
			}
		}
		atFirst = slices.DeleteFunc(atFirst, func(s string) bool { return !strings.Contains(s, " ") })
		if !slices.Equal(atFirst, step[1:]) {
			t.Errorf("%s begins with %q", step[0], atFirst)
		}
	}
}
