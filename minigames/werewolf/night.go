package werewolf

import (
	"slices"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud/text"
)

const longestHowl = 300

func (m *match) actByNight(seat int, verb string, target int) {
	m.players[seat].done = true
	self := []int{seat}
	switch verb {
	case killVerb:
		m.victim = target
		m.tell(self, text.Str("You choose "), m.name(target), text.Str("."))
		m.tellPack(seat, m.name(seat), text.Str(" wants to kill "), m.name(target), text.Str("."))
	case seeVerb:
		m.players[target].seen = true
		saw := m.players[target].role.asSeen()
		m.tell(self, text.Str("You see that "), m.name(target), text.Str(" is "), saw.color().Str(saw.withArticle()), text.Str("."))
	case saveVerb:
		m.guarded = target
		m.tell(self, text.Str("You stand guard over "), m.name(target), text.Str("."))
	default:
		m.tell(self, text.Str("You close your eyes."))
	}
}

func (r role) asSeen() role {
	if r == wolf {
		return wolf
	}
	return notWolf
}

// tellPack tells the living wolves other than one.
func (m *match) tellPack(but int, spans ...text.Span) {
	if others := slices.DeleteFunc(m.pack(), func(seat int) bool { return seat == but }); len(others) > 0 {
		m.tell(others, spans...)
	}
}

func (m *match) howl(seat int, words string) error {
	switch {
	case !slices.Contains(m.pack(), seat):
		return text.Refusef("Only a living wolf can howl.")
	case words == "":
		return text.Refuse(text.Str("Howl what? Type "), text.Usage(id+" "+howlVerb, "WORDS"), text.Str("."))
	case utf8.RuneCountInString(words) > longestHowl:
		return text.Refusef("A howl is at most %d characters.", longestHowl)
	}
	to := "to the pack"
	if len(m.pack()) == 1 {
		to = "with no wolf to hear"
	}
	m.tell([]int{seat}, text.Str("You howl "+to+": "), text.Quote.Str(words))
	m.tellPack(seat, m.name(seat), text.Str(" howls to the pack: "), text.Quote.Str(words))
	return nil
}

func (m *match) dawn() {
	victim, guarded := m.victim, m.guarded
	m.victim, m.guarded, m.guardedBefore, m.accusations = nobody, nobody, guarded, nil
	if m.date() == 1 {
		m.announce(text.Str("Dawn breaks. There are paw prints on the green, and they lead to this table."))
		return
	}
	if !m.alive(victim) {
		// Someone always dies or is saved, so a table where nobody moves still ends.
		prey := m.prey()
		victim = prey[m.chance.IntN(len(prey))]
	}
	if victim == guarded {
		m.announce(text.Str("Dawn breaks. "), text.Good.Str("Nobody died:"), text.Str(" the doctor got there first."))
		return
	}
	m.announce(text.Str("Dawn breaks."))
	m.remove(victim, killed, " was killed in the night")
}
