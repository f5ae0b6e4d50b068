package kit_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/internal/kit"
)

func TestHand(t *testing.T) {
	h := hand(thirteen, "D")
	h.Cards[0].Lit = true
	wantShown(t, plain, h.Draw(), "Your hand", "   2C  3C  9C", "  [4D][JD][AD]", "   5S  QS* AS", "   2H  7H  10H  KH", "  [ ] may be played")
	wantShown(t, spoken, h.Draw(),
		"Your hand: two, three and nine of clubs; four, jack and ace of diamonds; five, queen and ace of spades; "+
			"two, seven, ten and king of hearts.",
		"Marked: queen of spades.", "You may play: four, jack and ace of diamonds.")
	if h.Cards[0].Name != "QS" {
		t.Error("drawing sorted the caller's cards")
	}
}

func TestTrick(t *testing.T) {
	wantShown(t, plain, trick().Draw(),
		"On the table", "   10D  Guest12 26", "   KS*  Bartholomewsmith 100", "   ##   Ann 0", "   --   You 3")
	wantShown(t, spoken, trick().Draw(),
		"On the table: Guest12 26, ten of diamonds; Bartholomewsmith 100, king of spades; Ann 0, a card face down; You 3, no card.",
		"Marked: Bartholomewsmith 100, king of spades.")
}

func TestCardsFaceDownAreCounted(t *testing.T) {
	wantShown(t, spoken, hand("? ? AS ?", "").Draw(), "Your hand: ace of spades; 3 cards face down.")
}

func TestAHandKeepsItsSizeAndItsCardsCanBeTapped(t *testing.T) {
	const phoneBoard = 344 // pixels
	none := drawing(t, hand("", "").Draw())
	for n := 1; n <= 26; n++ {
		d := drawing(t, hand(strings.Join(pack()[:n], " "), "CDSH").Draw())
		if d.Width != none.Width || d.Height != none.Height || len(targets(d)) != n {
			t.Errorf("%d cards are %v by %v, with %d targets", n, d.Width, d.Height, len(targets(d)))
		}
		for _, card := range targets(d) {
			if w, _ := size(card); w*phoneBoard/d.Width < 32 {
				t.Errorf("among %d cards, the %s is %v wide", n, card.Text, w)
			}
		}
	}
}

func TestReadCards(t *testing.T) {
	for want, ways := range map[string][]string{
		"QS":       {"qs", "Q♠", "♠Q", "Q♠\ufe0f", "sq", "q s", "queen of spades", "queen spades", " The Queen of Spades. ", "spade queen"},
		"10H":      {"10h", "th", "h10", "ten of hearts", "10♡"},
		"2C":       {"2 clubs", "two of clubs", "2clubs"},
		"QS 2H AD": {"qs, 2h and ad", "qs 2h ad", "Q♠2♥A♦", "queen of spades, two hearts & ace of diamonds"},
		"AS AS":    {"as as"},
		"":         {"", "and", "q", "spades", "1h", "11h", "qq", "qs 2", "qs please", "qsx", "\xff"},
	} {
		for _, typed := range ways {
			if got, ok := kit.ReadCards(typed); strings.Join(got, " ") != want || ok != (want != "") {
				t.Errorf("%q is read as %q, %v; want %q", typed, got, ok, want)
			}
		}
	}
	for _, name := range pack() {
		if got, _ := kit.ReadCards(name); len(got) != 1 || got[0] != name {
			t.Errorf("%s is read as %q", name, got)
		}
	}
}
