package conform

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// handDeals is how many openings are compared, and leastTelling how many must show a leak.
const handDeals, leastTelling = 8, 3

// A bag counts the words of a view.
type bag map[string]int

// An opening is what each seat, and then a watcher, is first shown of a deal.
type opening struct {
	due   string
	views []bag
}

// checkHands warns if watchers are shown what a seat is dealt and its rivals are not
// shown. Only the author knows whether that is a secret.
func (s *subject) checkHands(r request) error {
	screens := []mud.Terminal{{Width: wide}, {Width: wide, ScreenReader: true}}
	openings := make([][]opening, len(screens))
	for n := range handDeals {
		other := r
		other.name = fmt.Sprintf("%s, deal %d", r.name, n+1)
		other.Seed = sha256.Sum256([]byte(other.name))
		p, err := s.deal(other)
		if err != nil {
			return err
		}
		a, err := p.open(nil)
		if err != nil {
			return err
		}
		for i, screen := range screens {
			openings[i] = append(openings[i], a.opening(screen))
		}
	}
	for _, seen := range openings {
		for seat := range r.Seats {
			if words := overheard(seen, seat); words != nil {
				s.warn("a watcher seems to be shown what is dealt to seat %d and hidden from another seat, such as %.60q; "+
					"anyone may watch, so show a watcher no hand", seat, strings.Join(words, " "))
				return nil
			}
		}
	}
	return nil
}

func (a *attempt) opening(screen mud.Terminal) opening {
	o := opening{due: fmt.Sprint(a.due())}
	for _, v := range a.views {
		words, drawn := bag{}, screen.Draw(nil, slices.Concat(text.Doc{v.Goal, v.Status}, v.Report, v.Board))
		for word := range strings.FieldsFuncSeq(string(drawn), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
			words[word]++
		}
		o.views = append(o.views, words)
	}
	return o
}

// overheard returns some words of a seat's hand, if in every deal the watcher has them all.
// A hand is what the seat has more of than a rival, and that comes and goes with the deal.
func overheard(openings []opening, seat int) (example []string) {
	telling := 0
	for _, o := range openings {
		var hand []string
		for _, word := range slices.Sorted(maps.Keys(o.views[seat])) {
			lead := o.lead(seat, word)
			// Words such as "your turn" go with who is due, and not with what was dealt.
			dealt := slices.ContainsFunc(openings, func(other opening) bool { return other.due == o.due && other.lead(seat, word) < lead })
			if !dealt {
				continue
			}
			if o.lead(len(o.views)-1, word) <= 0 {
				return nil
			}
			hand = append(hand, word)
		}
		if hand != nil {
			example = hand
			telling++
		}
	}
	if telling < leastTelling {
		return nil
	}
	return example
}

// lead is how much more often a viewer is shown a word than the seat that is shown it least.
func (o opening) lead(viewer int, word string) int {
	least := o.views[0][word]
	for _, words := range o.views[:len(o.views)-1] {
		least = min(least, words[word])
	}
	return o.views[viewer][word] - least
}
