package script

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// A search ends after so many moves or so long, whichever comes first.
	searchMoves, searchTime = 20_000, 600 * time.Millisecond
	hastyMoves              = 100
	// longestPlayout ends a game that random moves might never finish.
	longestPlayout = 300
)

// choose returns the script's own idea of a move, or else searches for one.
func (s *Script) choose(p *position, seat int, dice *rand.Rand) (move game.Move, err error) {
	if !s.spec.has["bot"] {
		return s.search(p, seat, dice)
	}
	during := p.in("bot")
	during.dice = dice
	err = s.call(during, func() []goja.Value {
		var written []string
		for _, legal := range p.legal[seat] {
			written = append(written, strings.TrimSpace(legal.Verb+" "+legal.Args))
		}
		return append(s.seenBy(p, seat)(), s.list(written))
	}, func(v goja.Value) {
		if !v.ToBoolean() && len(p.legal[seat]) > 0 { // it has no better idea
			move = p.legal[seat][dice.IntN(len(p.legal[seat]))]
			return
		}
		move = s.parse(v.String(), seat)
		if _, legal := rules.Meant(p.legal[seat], move); !legal && s.spec.has["moves"] && !s.spec.open[move.Verb] {
			panic(s.fault("bot chose %.60q, which is not one of its moves", v))
		}
	})
	return move, err
}

// A node is a move in a Monte Carlo tree. Its children are found by their words, since
// with chance in a game the same moves do not always lead to the same position.
type node struct {
	seat     int
	visits   int
	reward   float64
	wins     bool // it has ended the game in its seat's favour
	children map[string]*node
}

// A search plays many games on from one position.
type search struct {
	*Script
	scope scope
	from  *position
	dice  *rand.Rand
	moves int
}

func (s *Script) search(p *position, seat int, dice *rand.Rand) (best game.Move, err error) {
	legal := p.legal[seat]
	if len(legal) == 1 {
		return legal[0], nil
	}
	sc, err := s.run()
	if err != nil {
		return best, err
	}
	s.during = moment{dice: dice, names: p.names, report: func(int, []block) {}, quiet: true}
	root, h := &node{children: map[string]*node{}}, search{Script: s, scope: sc, from: p, dice: dice}
	err = s.guard(func() {
		for began := time.Now(); h.goesOn(began); {
			h.playOnce(root, seat)
		}
	})
	if refusal, refused := errors.AsType[text.Refusal](err); refused {
		err = s.faultAt(s.lineOf("play"), "play refused a move that moves had listed: %v", refusal)
	}
	best, most := legal[0], 0
	for _, written := range slices.Sorted(maps.Keys(root.children)) {
		verb, args := text.Cut(written)
		if move, found := rules.Meant(legal, game.Move{Verb: verb, Args: args}); found && root.children[written].visits > most {
			best, most = move, root.children[written].visits
		}
	}
	return best, err
}

func (h *search) goesOn(began time.Time) bool {
	if h.config.Hasty {
		return h.moves < hastyMoves
	}
	return h.moves < searchMoves && time.Since(began) < h.searchTime
}

// playOnce goes down the tree, adds a move to it, and plays on at random.
func (h *search) playOnce(root *node, seat int) {
	state, path := h.load(h.from.state), []*node{root}
	var end *ending
	for at, ply := root, 0; end == nil && ply < longestPlayout; ply++ {
		var moves []string
		seat, moves = h.due(state, seat)
		move := moves[h.dice.IntN(len(moves))]
		inTree := at != nil && (at == root || at.visits > 0)
		if inTree {
			move, at = h.descend(at, seat, moves)
			path = append(path, at)
		} else {
			at = nil
		}
		h.moves++
		h.invoke("play", state, h.vm.ToValue(seat), h.moveValue(h.parse(move, seat)))
		end = h.readEnding(h.invoke("result", state), len(h.from.names))
		if inTree {
			at.wins = end.outcome(seat) == game.Won
		}
		seat = (seat + 1) % len(h.from.names)
	}
	for _, n := range path {
		n.visits++
		switch end.outcome(n.seat) {
		case game.Won:
			n.reward++
		case game.Drawn, game.Playing:
			n.reward += 0.5
		}
	}
}

func (h *search) invoke(function string, arguments ...goja.Value) goja.Value {
	h.during.function = function
	return h.scope.invoke(function, arguments...)
}

// due returns the first seat, from the likeliest, that has any moves.
func (h *search) due(state goja.Value, likeliest int) (int, []string) {
	for i := range h.from.names {
		seat := (likeliest + i) % len(h.from.names)
		if moves := h.readMoves(h.invoke("moves", state, h.vm.ToValue(seat))); moves != nil {
			return seat, moves
		}
	}
	panic(h.fault("nobody has a move, and result does not say that the game is over. The bot found this by looking ahead, at the state %.300s", h.save(state)))
}

// descend takes a move that is known to win, or else one that is untried, or else the most promising.
func (h *search) descend(at *node, seat int, moves []string) (string, *node) {
	if at.children == nil {
		at.children = map[string]*node{}
	}
	best, bestValue := "", math.Inf(-1)
	for _, move := range moves {
		value := 100 + h.dice.Float64()
		if n := at.children[move]; n != nil && n.wins && n.reward == float64(n.visits) {
			value = math.Inf(1)
		} else if n != nil {
			value = n.reward/float64(n.visits) + math.Sqrt(math.Log(float64(at.visits))/float64(n.visits))
		}
		if value > bestValue {
			best, bestValue = move, value
		}
	}
	if at.children[best] == nil {
		at.children[best] = &node{seat: seat}
	}
	return best, at.children[best]
}
