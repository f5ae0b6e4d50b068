package werewolf

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

// verbs lists what a seat could do in this phase, its own job first.
func (m *match) verbs(seat int) []string {
	switch nightVerb := m.players[seat].role.nightVerb(); {
	case m.stage() == vote:
		return []string{voteVerb, abstainVerb}
	case m.stage() == day && m.claimsBy(seat) < m.date():
		return []string{accuseVerb, exposeVerb, vouchVerb, readyVerb}
	case m.stage() == day:
		return []string{accuseVerb, readyVerb}
	case nightVerb == seeVerb && len(m.targets(seat, nightVerb)) > 0, nightVerb != "" && nightVerb != seeVerb && m.date() > 1:
		return []string{nightVerb, sleepVerb}
	}
	return []string{sleepVerb}
}

// nightVerb is the verb that a role has to itself at night, if any.
func (r role) nightVerb() string {
	switch r {
	case wolf:
		return killVerb
	case seer:
		return seeVerb
	case doctor:
		return saveVerb
	}
	return ""
}

func takesName(verb string) bool {
	return verb != sleepVerb && verb != readyVerb && verb != abstainVerb
}

func (m *match) allow(seat int, verb string) error {
	if slices.Contains(m.verbs(seat), verb) {
		return nil
	}
	own := m.players[seat].role
	why := "Not now."
	switch {
	case m.stage() == day && (verb == voteVerb || verb == abstainVerb):
		why = "The vote opens once everyone is ready."
	case m.stage() == day && (verb == exposeVerb || verb == vouchVerb):
		why = "A seer sees only one player a night, and you have told of that many."
	case m.stage() == night && verb == own.nightVerb() && own != seer:
		why = "Nobody is killed on the first night."
	case verb != own.nightVerb() && (verb == killVerb || verb == seeVerb || verb == saveVerb):
		why = "You are " + own.withArticle() + "."
	}
	return text.Refusal{append(text.Line{text.Str(why + " ")}, m.prompt(seat)...)}
}

// objection says why a seat may not use a verb on a target, or is empty.
func (m *match) objection(seat int, verb string, target int) string {
	p := m.players[target]
	switch {
	case p.fate != "":
		return p.name + " is already out."
	case verb == saveVerb && target == m.guardedBefore:
		return "You guarded " + p.name + " last night."
	case verb != saveVerb && target == seat:
		return "Choose someone other than yourself."
	case verb == killVerb && p.role == wolf:
		return p.name + " is one of your pack."
	case verb == seeVerb && p.seen:
		return "You have already seen " + p.name + "."
	case (verb == exposeVerb || verb == vouchVerb) &&
		slices.ContainsFunc(m.claims, func(c claim) bool { return c.pointing == pointing{seat, target} }):
		return "You have already told of " + p.name + "."
	}
	return ""
}

func (m *match) targets(seat int, verb string) (seats []int) {
	for target := range m.players {
		if m.objection(seat, verb, target) == "" {
			seats = append(seats, target)
		}
	}
	return seats
}

// readTarget returns the seat that a move names, in any case or by a prefix.
func (m *match) readTarget(move game.Move) (int, error) {
	if !takesName(move.Verb) {
		if move.Args != "" {
			return nobody, text.Refuse(text.Str("Type just "), text.Example(id+" "+move.Verb), text.Str("."))
		}
		return nobody, nil
	}
	var names []string
	for _, p := range m.players {
		names = append(names, strings.ToLower(p.name))
	}
	matches := text.Complete(move.Args, names)
	var meant []int
	for _, name := range matches {
		if seat := slices.Index(names, name); len(matches) == 1 || m.objection(move.Seat, move.Verb, seat) == "" {
			meant = append(meant, seat)
		}
	}
	switch {
	case move.Args == "" || len(meant) == 0:
		return nobody, text.Refusef("Name one of these: %s.", m.list(m.targets(move.Seat, move.Verb), "or"))
	case len(meant) > 1:
		return nobody, text.Refusef("Do you mean %s?", m.list(meant, "or"))
	}
	if why := m.objection(move.Seat, move.Verb, meant[0]); why != "" {
		return nobody, text.Refusef("%s", why)
	}
	return meant[0], nil
}

func (m *match) list(seats []int, conjunction string) string {
	var names []string
	for _, seat := range seats {
		names = append(names, m.players[seat].name)
	}
	return text.List(names, conjunction)
}
