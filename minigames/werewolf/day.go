package werewolf

import (
	"slices"

	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) speak(seat int, verb string, target int) {
	switch verb {
	case exposeVerb, vouchVerb:
		saw := notWolf
		if verb == exposeVerb {
			saw = wolf
		}
		m.claims = append(m.claims, claim{pointing{seat, target}, saw == wolf})
		m.announce(m.name(seat), text.Str(" claims to be the seer, and says that "), m.name(target), text.Str(" is "),
			saw.color().Str(saw.withArticle()), text.Str("."))
		return
	case accuseVerb:
		m.announce(m.name(seat), text.Str(" accuses "), m.name(target), text.Str(m.reasonToAccuse(seat, target)+"."))
		m.accusations = append(m.accusations, pointing{seat, target})
	default:
		m.announce(m.name(seat), text.Str(" is ready to vote."))
	}
	m.players[seat].done = true
}

// reasonToAccuse finishes an accusation with the worst that everyone knows of its
// target, the first time today that it is made.
func (m *match) reasonToAccuse(seat, target int) string {
	if slices.Contains(m.accusations, pointing{target, seat}) {
		return " right back"
	}
	if len(backers(m.accusations, target)) > 0 {
		return " too"
	}
	public := m.knowledge(nobody)
	if public.caughtLying(target) {
		return ", who lied about being the seer"
	}
	for _, c := range m.claims {
		if c.At == target && c.Wolf && c.By != seat && !public.caughtLying(c.By) {
			return ", on the word of " + m.players[c.By].name
		}
	}
	for _, v := range slices.Backward(m.votes) {
		if p := public.Players[v.At]; v.By == target && p.Role != "" && p.Role != wolf {
			return ", who voted against poor " + p.Name
		}
	}
	return ""
}

func (m *match) claimsBy(seat int) (n int) {
	for _, c := range m.claims {
		if c.By == seat {
			n++
		}
	}
	return n
}

func (m *match) cast(seat, target int) {
	m.players[seat].done = true
	if target == nobody {
		m.tell([]int{seat}, text.Str("You abstain."))
		return
	}
	m.ballots = append(m.ballots, pointing{seat, target})
	m.tell([]int{seat}, text.Str("You vote against "), m.name(target), text.Str("."))
}

// backers lists who points at a seat, in seat order.
func backers(all []pointing, at int) (seats []int) {
	for _, p := range all {
		if p.At == at {
			seats = append(seats, p.By)
		}
	}
	slices.Sort(seats)
	return seats
}

// ranked lists the living seats that are pointed at, the most first.
func (m *match) ranked(all []pointing) (seats []int) {
	for seat := range m.players {
		if m.alive(seat) && len(backers(all, seat)) > 0 {
			seats = append(seats, seat)
		}
	}
	slices.SortStableFunc(seats, func(a, b int) int { return len(backers(all, b)) - len(backers(all, a)) })
	return seats
}

func (m *match) countVotes() {
	ballots := slices.DeleteFunc(m.ballots, func(b pointing) bool { return !m.alive(b.By) || !m.alive(b.At) })
	m.ballots, m.votes = nil, append(m.votes, ballots...)
	ranked := m.ranked(ballots)
	if len(ranked) == 0 {
		m.announce(text.Str("Nobody voted, so nobody is out."))
		return
	}
	m.announce(text.Str("The votes are in."))
	for _, seat := range ranked {
		voters := backers(ballots, seat)
		m.announce(text.Strf("  %d against ", len(voters)), m.name(seat), text.Faint.Strf(" (%s)", m.list(voters, "and")))
	}
	if len(ranked) > 1 && len(backers(ballots, ranked[0])) == len(backers(ballots, ranked[1])) {
		m.announce(text.Str("It is a tie, so nobody is out."))
		return
	}
	m.remove(ranked[0], votedOut, " is voted out")
}
