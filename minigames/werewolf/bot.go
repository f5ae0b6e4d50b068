package werewolf

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
)

// facts is what a seat that is due knows, and the seats that each verb could name.
type facts struct {
	knowledge
	Date    int              `json:"date"`
	Stage   stage            `json:"stage"`
	Options map[string][]int `json:"options"`
}

func (m *match) facts(seat int, known knowledge) facts {
	f := facts{known, m.date(), m.stage(), map[string][]int{}}
	for _, verb := range m.verbs(seat) {
		if takesName(verb) {
			f.Options[verb] = m.targets(seat, verb)
		}
	}
	return f
}

// What each piece of evidence adds to a bot's suspicion. Chance adds up to 1.
const (
	certain        = 100
	lied           = 8
	exposed        = 5
	vouched        = -3
	loneSeer       = -2
	rivalSeer      = 2
	votedForWolf   = -1.2
	votedForFriend = 0.7
	accusedToday   = 0.6
	lastWord       = 0.7
	grudge         = 0.8
	// loyalty keeps a wolf from turning on a packmate who might yet be saved.
	loyalty = -4.5
	// hunch is how suspicious a bot must be to accuse.
	hunch = 0.85
)

// How often a wolf claims to be the seer, when it is exposed and when it is not.
const counterClaimRate, falseClaimRate = 0.8, 0.12

// patience is how often a seer keeps the first day's find to itself, to stay alive.
const patience = 0.5

type bot struct {
	facts
	seat int
	dice *rand.Rand
}

// Choose weighs who has claimed, accused and voted for what.
func (werewolf) Choose(_ context.Context, seat int, known json.RawMessage, dice *rand.Rand) (game.Move, error) {
	b := bot{seat: seat, dice: dice}
	if err := json.Unmarshal(known, &b.facts); err != nil {
		return game.Move{}, err
	}
	if seat < 0 || seat >= len(b.Players) {
		return game.Move{}, errors.New("the facts are not those of this table")
	}
	switch b.Stage {
	case night:
		return b.byNight(), nil
	case day:
		return b.byDay(), nil
	}
	move, _ := b.best(voteVerb, b.suspicion)
	return move, nil
}

func (b bot) role() role { return b.Players[b.seat].Role }

func (b bot) name(verb string, seat int) game.Move {
	return game.Move{Verb: verb, Args: b.Players[seat].Name}
}

// best uses a verb on the seat that scores most, with a little luck.
func (b bot) best(verb string, score func(seat int) float64) (move game.Move, most float64) {
	most = math.Inf(-1)
	for _, seat := range b.Options[verb] {
		if s := score(seat) + b.dice.Float64(); s > most {
			move, most = b.name(verb, seat), s
		}
	}
	return move, most
}

func (b bot) byNight() game.Move {
	nightVerb := b.role().nightVerb()
	if len(b.Options[nightVerb]) == 0 {
		return game.Move{Verb: sleepVerb}
	}
	// The seer looks at suspects. The wolves and the doctor both think of whom the village trusts.
	score := b.suspicion
	if nightVerb != seeVerb {
		public := b.public()
		score = func(seat int) float64 { return -public.evidence(seat) / 2 }
	}
	move, _ := b.best(nightVerb, score)
	return move
}

func (b bot) byDay() game.Move {
	if move, ok := b.claim(); ok {
		return move
	}
	if move, suspicion := b.best(accuseVerb, b.suspicion); suspicion > hunch {
		return move
	}
	return game.Move{Verb: readyVerb}
}

// claim is what the bot says that it saw, truly or not, if anything.
func (b bot) claim() (game.Move, bool) {
	cornered := slices.IndexFunc(b.Claims, func(c claim) bool { return c.At == b.seat && c.Wolf && b.Players[c.By].Fate == "" })
	switch {
	case b.role() == seer && b.Date == 1 && len(b.Claims) == 0 && b.dice.Float64() < patience:
	case b.role() == seer:
		for _, seat := range b.Options[exposeVerb] {
			if b.Players[seat].Role == wolf {
				return b.name(exposeVerb, seat), true
			}
		}
		// With no wolf to name, it stays hidden until it is needed or has little to lose.
		for _, seat := range b.Options[vouchVerb] {
			if b.Players[seat].Role == notWolf &&
				(len(b.Claims) > 0 || len(backers(b.Accusations, seat))+len(backers(b.Accusations, b.seat)) > 1) {
				return b.name(vouchVerb, seat), true
			}
		}
	case b.role() != wolf || b.claimsToBeSeer(b.seat) || len(b.Options[exposeVerb]) == 0:
	case slices.ContainsFunc(b.Players, func(p knownPlayer) bool { return p.Role == seer }):
	case cornered >= 0 && b.dice.Float64() < counterClaimRate:
		return b.name(exposeVerb, b.Claims[cornered].By), true
	case b.dice.Float64() < falseClaimRate:
		move, _ := b.best(exposeVerb, b.suspicion)
		return move, true
	}
	return game.Move{}, false
}

// public is what the bot knows less its secrets.
func (b bot) public() knowledge {
	k := b.knowledge
	k.Players = slices.Clone(k.Players)
	for seat, p := range k.Players {
		if p.Fate == "" || k.Unrevealed {
			k.Players[seat].Role = ""
		}
	}
	return k
}

// suspicion is how much the bot wants a seat voted out. A wolf reasons as the
// village would, so as to go with the crowd.
func (b bot) suspicion(seat int) (sum float64) {
	switch known := b.Players[seat].Role; {
	case b.role() == wolf:
		sum = b.public().evidence(seat)
		if known == wolf {
			sum += loyalty
		}
	case known == wolf:
		return certain
	case known != "":
		return -certain
	default:
		sum = b.evidence(seat)
	}
	for i, a := range b.Accusations {
		switch {
		case a.At == seat && i == len(b.Accusations)-1 && b.Stage == vote:
			sum += accusedToday + lastWord
		case a.At == seat && b.Stage == vote:
			sum += accusedToday
		case a.By == seat && a.At == b.seat:
			sum += grudge
		}
	}
	return sum
}

// evidence weighs the claims and past votes that bear on a seat.
func (k knowledge) evidence(seat int) (sum float64) {
	var believed []int
	for claimant := range k.Players {
		if k.claimsToBeSeer(claimant) && !k.caughtLying(claimant) {
			believed = append(believed, claimant)
		}
	}
	switch {
	case k.caughtLying(seat):
		sum += lied
	case slices.Equal(believed, []int{seat}):
		sum += loneSeer
	case slices.Contains(believed, seat):
		sum += rivalSeer
	}
	for _, c := range k.Claims {
		switch {
		case c.At != seat || !slices.Contains(believed, c.By):
		case c.Wolf:
			sum += exposed / float64(len(believed))
		default:
			sum += vouched / float64(len(believed))
		}
	}
	for _, v := range k.Votes {
		switch known := k.Players[v.At].Role; {
		case v.By != seat || known == "":
		case known == wolf:
			sum += votedForWolf
		default:
			sum += votedForFriend
		}
	}
	return sum
}
