package werewolf

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// nobody stands for a seat where there is none.
const nobody = -1

// A stage is a part of the day and night. They follow in this order.
type stage int

const (
	night stage = iota
	day
	vote
	stages
)

// A fate is how a player came to be out. The living have none.
type fate string

const (
	killed   fate = "killed"
	votedOut fate = "voted out"
	left     fate = "left"
)

type player struct {
	name string
	role role
	fate fate
	done bool // has made this phase's move
	seen bool // by the seer
}

// A pointing is an accusation or a vote.
type pointing struct {
	By int `json:"by"`
	At int `json:"at"`
}

// A claim is what someone who says that they are the seer says they saw.
type claim struct {
	pointing
	Wolf bool `json:"wolf"`
}

type match struct {
	chance  *rand.Rand
	players []player
	phase   int
	// unrevealed keeps the roles of the dead, and so the number of wolves, a secret.
	unrevealed bool

	victim, guarded, guardedBefore int
	claims                         []claim
	accusations                    []pointing // today's
	ballots                        []pointing // today's, still secret
	votes                          []pointing // earlier days'

	news []notice // of the last move
}

// A notice is a line of a report. With no seats, it is for everyone.
type notice struct {
	line  text.Line
	seats []int
}

func newMatch(p puzzle) *match {
	m := &match{chance: rand.New(rand.NewPCG(p.Seed, 0)), victim: nobody, guarded: nobody, guardedBefore: nobody}
	m.unrevealed = p.Unrevealed
	for seat, r := range p.Roles {
		m.players = append(m.players, player{name: fmt.Sprintf("Seat%d", seat+1), role: r})
	}
	return m
}

func (m *match) SetNames(names []string) {
	for seat, name := range names {
		m.players[seat].name = name
	}
}

func (m *match) stage() stage { return stage(m.phase) % stages }

// date numbers each night and the day after it, from 1.
func (m *match) date() int { return m.phase/int(stages) + 1 }

func (m *match) alive(seat int) bool { return seat >= 0 && m.players[seat].fate == "" }

func (m *match) living(chosen func(player) bool) (seats []int) {
	for seat, p := range m.players {
		if p.fate == "" && chosen(p) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *match) pack() []int    { return m.living(func(p player) bool { return p.role == wolf }) }
func (m *match) prey() []int    { return m.living(func(p player) bool { return p.role != wolf }) }
func (m *match) awaited() []int { return m.living(func(p player) bool { return !p.done }) }

func (m *match) over() bool {
	wolves := len(m.pack())
	return wolves == 0 || wolves >= len(m.prey())
}

func (m *match) name(seat int) text.Span { return text.Name.Str(m.players[seat].name) }

func (m *match) announce(spans ...text.Span) { m.tell(nil, spans...) }

func (m *match) tell(seats []int, spans ...text.Span) {
	m.news = append(m.news, notice{spans, seats})
}

func (m *match) Play(_ context.Context, move game.Move) error {
	earlier := m.news
	m.news = nil
	if err := m.act(move); err != nil {
		m.news = earlier
		return err
	}
	if !m.over() && (move.Verb == game.Timeout || len(m.awaited()) == 0) {
		m.endPhase()
	}
	return nil
}

func (m *match) act(move game.Move) error {
	switch move.Verb {
	case game.Timeout:
		m.announce(text.Str("Time is up."))
		return nil
	case game.Leave:
		if m.alive(move.Seat) {
			m.remove(move.Seat, left, " leaves the village")
		}
		return nil
	case howlVerb:
		return m.howl(move.Seat, move.Args)
	}
	if err := m.allow(move.Seat, move.Verb); err != nil {
		return err
	}
	target, err := m.readTarget(move)
	if err != nil {
		return err
	}
	switch m.stage() {
	case night:
		m.actByNight(move.Seat, move.Verb, target)
	case day:
		m.speak(move.Seat, move.Verb, target)
	default:
		m.cast(move.Seat, target)
	}
	return nil
}

func (m *match) endPhase() {
	switch m.stage() {
	case night:
		m.dawn()
	case day:
		m.announce(text.Str("The talk is over."))
	default:
		m.countVotes()
	}
	if m.over() {
		return
	}
	m.phase++
	if m.stage() == night {
		m.announce(text.Str("Night falls."))
	}
	for seat := range m.players {
		m.players[seat].done = false
	}
}

// remove puts a player out, and as a rule shows everyone what they were.
func (m *match) remove(seat int, f fate, how string) {
	p := &m.players[seat]
	p.fate = f
	if m.unrevealed {
		m.announce(m.name(seat), text.Str(how+"."))
		return
	}
	m.announce(m.name(seat), text.Str(how+", and was "), p.role.color().Str(p.role.withArticle()), text.Str("."))
}
