package gametest_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/mud/text"
)

// In shed, each seat in turn lays a card, and whoever lays the last one wins. Its Play
// trusts the engine, and it has no Example.
type shed struct{ flaw string }

func (s shed) Info() game.Info {
	info := game.Info{
		ID: "shed", Title: "Shed", Daily: true, Seats: 3, Hidden: true, Abilities: game.Moves,
		Verbs:   []game.Verb{{Name: "lay"}, {Name: "hum", Kind: game.Note}},
		Options: []game.Option{{Name: "cards", Choices: []string{"9", "2", "4"}}},
	}
	info.MinSeats = pick(s.flaw == "party", 2, 0)
	info.Abilities = pick(s.flaw == "undeclared", 0, info.Abilities)
	return info
}

func (s shed) Deal(_ context.Context, deal game.Deal) ([][]int, error) {
	cards, err := strconv.Atoi(deal.Option("cards"))
	if s.flaw == "bad variant" && cards == 4 {
		return nil, errors.New("not four")
	}
	return slices.Collect(slices.Chunk(deal.Rand().Perm(90)[:cards*deal.Seats], max(cards, 1))), err
}

func (s shed) Start(_ context.Context, hands [][]int) (game.Match, error) {
	m := &shedding{flaw: s.flaw}
	for _, hand := range hands {
		m.hands = append(m.hands, slices.Clone(hand))
	}
	m.turn = hands[0][0] % len(hands)
	return m, nil
}

type shedding struct {
	flaw              string
	hands             [][]int
	turn, laid, asked int
}

func (m *shedding) Moves(_ context.Context, seat int) (moves []game.Move, err error) {
	hand := m.hands[seat]
	for _, card := range hand {
		moves = append(moves, game.Move{Verb: "lay", Args: "C" + strconv.Itoa(card)})
	}
	switch last := len(hand) == 1; {
	case m.flaw == "stuck" && last, m.flaw == "stuck at a table" && last && len(m.hands) > 1:
		return nil, nil
	case m.flaw == "lists a note" && last:
		return append(moves, game.Move{Verb: "hum"}), nil
	case m.flaw == "listing fails" && last:
		return nil, errors.New("lost count")
	case m.flaw == "lists too much" && m.laid == 0:
		return append(moves, game.Move{Verb: "lay", Args: "joker"}), nil
	case m.flaw == "listing counts":
		m.asked++
	}
	return moves, nil
}

func (m *shedding) Play(_ context.Context, move game.Move) error {
	if move.Verb != "lay" || move.Args == "joker" {
		return text.Refusef("Not now.")
	}
	card, _ := strconv.Atoi(move.Args[1:])
	if i := slices.Index(m.hands[m.turn], card); m.flaw != "endless" {
		m.hands[m.turn] = slices.Delete(m.hands[m.turn], i, i+1)
	}
	m.turn = (m.turn + 1) % len(m.hands)
	m.laid++
	return nil
}

func (m *shedding) View(_ context.Context, viewer int) (game.View, error) {
	v := game.View{Turn: m.turn, Status: text.Linef("%s, after %d.", pick(viewer == m.turn, "Your turn", "Wait"), m.laid+m.asked)}
	if m.flaw == "party" {
		v.Party = game.Party{Due: []int{m.turn}, Phase: m.laid, Limit: time.Minute}
	}
	watcher := viewer == game.Spectator
	for seat, hand := range m.hands {
		shown, hidden := text.Linef("Seat %d has %v.", seat, hand), text.Linef("Seat %d has %d cards.", seat, len(hand))
		if seat == viewer || m.flaw == "open hands" || watcher && (m.flaw == "shows all" || m.flaw == "shows one" && seat == 0) {
			v.Board = append(v.Board, shown)
		} else {
			said := pick(watcher && m.flaw == "says all", shown, hidden)
			v.Board = append(v.Board, text.Picture{Rows: []text.Line{hidden}, Spoken: []string{said.String()}})
		}
	}
	if len(m.hands[m.turn]) == 0 {
		v.Outcome = pick((viewer+1)%len(m.hands) == m.turn, game.Won, game.Lost)
		if m.flaw == "ending panics" {
			panic("no medal")
		}
	}
	return v, nil
}

// A cheat is a shed whose bot lays a card that it may not hold.
type cheat struct{ shed }

func (c cheat) Info() game.Info {
	info := c.shed.Info()
	info.Abilities |= game.Bots
	return info
}

func (cheat) Choose(context.Context, int, json.RawMessage, *rand.Rand) (game.Move, error) {
	return game.Move{Verb: "lay", Args: "C99"}, nil
}

func TestEachFlawOfAListerIsCaught(t *testing.T) {
	for flaw, want := range map[string]string{
		"undeclared":       "Info lacks the Moves ability",
		"stuck":            "a seat that is due must have a legal move",
		"stuck at a table": "deal: practice at a table",
		"lists a note":     "Moves must list only Turn verbs",
		"listing fails":    "lost count",
		"lists too much":   "every move that Moves lists must be accepted",
		"listing counts":   "which also asks for Moves",
		"ending panics":    "no medal",
		"bad variant":      "not four\n  deal: practice at a table with cards=4",
	} {
		t.Run(flaw, func(t *testing.T) {
			wantFailure(t, want, func(t testing.TB) { gametest.Check(t, shed{flaw}) })
		})
	}
	wantFailure(t, "is not among the Moves", func(t testing.TB) { gametest.Check(t, cheat{}) })
}

func TestWhatOnlyTheAuthorCanJudgeIsWarnedOf(t *testing.T) {
	const leak = "a watcher seems to be shown"
	for quirk, want := range map[string]string{
		"": "", "party": "", "open hands": "", "shows all": leak, "shows one": leak, "says all": leak, "endless": "can it always end?",
	} {
		l := &listener{TB: t}
		gametest.Check(l, shed{quirk})
		if !strings.Contains(l.logged, want) || want == "" && l.logged != "" {
			t.Errorf("%q gave the warning %q, want %q", quirk, l.logged, want)
		}
	}
}

func TestAListerPassesAsAGuest(t *testing.T) {
	if faults := checkAsGuest(t, shed{}) + checkAsGuest(t, shed{"party"}); faults != "[][]" {
		t.Error(faults)
	}
}
