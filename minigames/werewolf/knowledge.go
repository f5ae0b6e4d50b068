package werewolf

import "slices"

// knowledge is all that one viewer may know. Boards are drawn from it and bots
// are told it, so this is the one place that decides who sees a role.
type knowledge struct {
	Players     []knownPlayer `json:"players"`
	Claims      []claim       `json:"claims,omitempty"`
	Accusations []pointing    `json:"accusations,omitempty"`
	Votes       []pointing    `json:"votes,omitempty"`
	Unrevealed  bool          `json:"unrevealed,omitempty"`
}

type knownPlayer struct {
	Name string `json:"name"`
	Role role   `json:"role,omitempty"` // empty if it is not known
	Fate fate   `json:"fate,omitempty"`
}

func (m *match) knowledge(viewer int) knowledge {
	k := knowledge{Players: make([]knownPlayer, len(m.players)), Claims: m.claims, Accusations: m.accusations, Votes: m.votes}
	k.Unrevealed = m.unrevealed
	var own role
	if viewer >= 0 {
		own = m.players[viewer].role
	}
	over := m.over()
	for seat, p := range m.players {
		known := knownPlayer{Name: p.name, Fate: p.fate}
		switch {
		case over, p.fate != "" && !m.unrevealed, seat == viewer, own == wolf && p.role == wolf:
			known.Role = p.role
		case own == seer && p.seen:
			known.Role = p.role.asSeen()
		}
		k.Players[seat] = known
	}
	return k
}

func (k knowledge) claimsToBeSeer(seat int) bool {
	return slices.ContainsFunc(k.Claims, func(c claim) bool { return c.By == seat })
}

// caughtLying reports whether a seat has claimed what the viewer knows to be false.
func (k knowledge) caughtLying(seat int) bool {
	realSeer := slices.IndexFunc(k.Players, func(p knownPlayer) bool { return p.Role == seer })
	return slices.ContainsFunc(k.Claims, func(c claim) bool {
		own, told := k.Players[seat].Role, k.Players[c.At].Role
		return c.By == seat &&
			(realSeer != nobody && realSeer != seat || own != "" && own != seer || told != "" && (told == wolf) != c.Wolf)
	})
}
