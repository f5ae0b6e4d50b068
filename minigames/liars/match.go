package liars

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

type player struct {
	name string
	dice []int // sorted; none once out
	bid  bid   // their latest in this round
	// lastRound is the round in which they went out.
	lastRound int
}

// An event is a move as the table hears of it: a bid, a call or else a leaving.
type event struct {
	seat int
	late bool // the clock made it
	bid  bid
	call *showdown
}

// A showdown is a round's end, with every cup lifted.
type showdown struct {
	counting
	players              []player
	bid                  bid
	found, bidder, loser int
}

type match struct {
	counting
	diceEach int

	cup     *rand.Rand
	players []player
	round   int
	moves   int
	turn    int
	bid     bid
	bidder  int
	last    event
	ended   *showdown // the round before this one, if a call ended it
}

func newMatch(p puzzle) *match {
	m := &match{cup: rand.New(rand.NewPCG(p.Seed[0], p.Seed[1])), players: make([]player, p.Seats)}
	m.counting, m.diceEach = p.counting, cmp.Or(p.Dice, usualDice)
	for seat := range m.players {
		m.players[seat] = player{name: fmt.Sprintf("Seat%d", seat+1), dice: make([]int, m.diceEach)}
	}
	m.roll(0)
	return m
}

func (m *match) SetNames(names []string) {
	for seat, name := range names {
		m.players[seat].name = name
	}
}

// roll begins a round, which the first seat with dice from opener on opens.
func (m *match) roll(opener int) {
	m.turn, m.bid = m.seatFrom(opener), bid{}
	if m.over() {
		return
	}
	m.round++
	for seat := range m.players {
		p := &m.players[seat]
		p.bid, p.dice = bid{}, make([]int, len(p.dice))
		for i := range p.dice {
			p.dice[i] = 1 + m.cup.IntN(faces)
		}
		slices.Sort(p.dice)
	}
}

func (m *match) seatFrom(seat int) int {
	for len(m.players[seat%len(m.players)].dice) == 0 {
		seat++
	}
	return seat % len(m.players)
}

func (m *match) total() (dice int) {
	for _, p := range m.players {
		dice += len(p.dice)
	}
	return dice
}

func (m *match) over() bool { return len(m.players[m.turn].dice) == m.total() }

func (m *match) Play(_ context.Context, move game.Move) error {
	switch move.Verb {
	case bidVerb:
		b, err := m.readBid(move.Args)
		if err != nil {
			return err
		}
		m.raise(b)
	case callVerb:
		if m.bid == (bid{}) {
			return text.Refuse(text.Str("There is no bid to call. Open with one, as in "), m.example(), text.Str("."))
		}
		if move.Args != "" {
			return text.Refuse(text.Str("A call is always of the last bid, so type just "), text.Example(id+" "+callVerb), text.Str("."))
		}
		m.call()
	case game.Timeout:
		if m.bid == (bid{}) {
			m.raise(bid{1, 2})
		} else {
			m.call()
		}
		m.last.late = true
	case game.Leave:
		m.last, m.ended = event{seat: move.Seat}, nil
		m.takeDice(move.Seat, len(m.players[move.Seat].dice))
		m.roll(m.turn)
	default:
		return text.Refusef("Either bid or call.")
	}
	m.moves++
	return nil
}

func (m *match) readBid(args string) (bid, error) {
	b, ok := parseBid(args)
	switch {
	case m.bid == bid{m.total(), faces}:
		return b, text.Refuse(text.Str("No bid is higher. All that is left is "), text.Example(id+" "+callVerb), text.Str("."))
	case !ok || b.Count < 1:
		return b, text.Refuse(text.Str("Say how many, then which face, as in "), m.example(), text.Str("."))
	case b.Face < 1 || b.Face > faces:
		return b, text.Refuse(text.Str("A face is 1 to 6, and comes second, as in "), m.example(), text.Str("."))
	case b.Count > m.total():
		return b, text.Refusef("There are only %d dice at the table.", m.total())
	case !b.beats(m.bid):
		return b, text.Refuse(text.Strf("To beat %v, bid more dice or a higher face, as in ", m.bid), m.example(), text.Str("."))
	}
	return b, nil
}

// safeCount is a little under how many of any face are to be expected.
func (m *match) safeCount() int {
	if m.Tame {
		return max(m.total()/8, 1)
	}
	return max(m.total()/4, 1)
}

// example is a legal bid, if there is any, that says nothing of anyone's dice.
func (m *match) example() text.Span {
	switch {
	case m.bid == bid{}:
		return text.Example(bid{m.safeCount(), 5}.command())
	case m.bid.Face == faces:
		return text.Example(m.bid.raisedTo(2).command())
	}
	return text.Example(m.bid.raisedTo(m.bid.Face + 1).command())
}

func (m *match) raise(b bid) {
	m.last = event{seat: m.turn, bid: b}
	m.bid, m.bidder, m.players[m.turn].bid = b, m.turn, b
	m.turn = m.seatFrom(m.turn + 1)
}

func (m *match) call() {
	s := &showdown{counting: m.counting, players: slices.Clone(m.players), bid: m.bid, bidder: m.bidder, loser: m.bidder}
	for _, p := range m.players {
		s.found += m.matching(p.dice, m.bid.Face)
	}
	if s.found >= m.bid.Count {
		s.loser = m.turn
	}
	m.last, m.ended = event{seat: m.turn, call: s}, s
	m.takeDice(s.loser, 1)
	m.roll(s.loser)
}

func (m *match) takeDice(seat, n int) {
	p := &m.players[seat]
	p.dice = p.dice[n:]
	if len(p.dice) == 0 {
		p.lastRound = m.round
	}
}
