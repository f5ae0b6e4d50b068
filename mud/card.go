package mud

import (
	"slices"

	"github.com/parlor-mud/parlor/mud/text"
)

// A Card presents a game in the lobby and on the home page.
type Card struct {
	ID      string // the game's command
	Title   string
	Blurb   string
	Credit  string // for a game that has no rules to give it in
	Poster  string // an SVG image, or ""
	Levels  int
	Command string // what to type to begin
	Daily   bool   // it has a new puzzle each day

	// Progress, if set, says in a line or two where a player stands.
	Progress func(player Thing) (text.Doc, error)
	// Ranking, if set, lists today's best few.
	Ranking func() (text.Doc, error)
	// Offers, if set, returns other ways in than Command, such as to watch.
	Offers func() text.Buttons
	// Continue, if set, returns the command that goes on with what a player has
	// under way, or "" if Command will do.
	Continue func(player Thing) (string, error)
}

// CardsChanged is the event of cards going out of date, for whoever shows them.
// A listener must not block.
type CardsChanged struct {
	// Card is the id of the one that changed, or "" if cards have come or gone.
	Card string
	// Player is whose progress changed, or "" if the change is for everyone, as
	// with a ranking.
	Player Thing
}

// AddCard registers a card.
func (h *Host) AddCard(card Card) {
	h.claim("card", card.ID)
	h.server.cards = append(h.server.cards, card)
}

// AddCards registers a source of cards that come and go. It must be quick, and
// its module raises [CardsChanged] when they do.
func (h *Host) AddCards(source func() []Card) {
	h.mustBeInSetup()
	h.server.cardSources = append(h.server.cardSources, source)
}

// Cards returns every module's cards, in the order of the modules, and then those
// that come and go. A panic in one of their functions comes back as its error.
func (h *Host) Cards() []Card {
	cards := slices.Clone(h.server.cards)
	for _, source := range h.server.cardSources {
		cards = append(cards, source()...)
	}
	for i, card := range cards {
		cards[i].Progress, cards[i].Continue = contained(card.Progress), contained(card.Continue)
		if card.Offers != nil {
			offers := contained(func(Thing) (text.Buttons, error) { return card.Offers(), nil })
			cards[i].Offers = func() text.Buttons {
				buttons, _ := offers("") // the card can do without
				return buttons
			}
		}
		if card.Ranking != nil {
			ranking := contained(func(Thing) (text.Doc, error) { return card.Ranking() })
			cards[i].Ranking = func() (text.Doc, error) { return ranking("") }
		}
	}
	return cards
}

func contained[T any](fn func(Thing) (T, error)) func(Thing) (T, error) {
	if fn == nil {
		return nil
	}
	return func(player Thing) (value T, err error) {
		err = Catch(func() (err error) {
			value, err = fn(player)
			return err
		})
		return value, err
	}
}
