package werewolf

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) View(ctx context.Context, seat int) (game.View, error) {
	known := m.knowledge(seat)
	picture := known.board(seat)
	v := game.View{Goal: m.goal(seat), Board: text.Doc{picture}, Status: m.status()}
	if !game.Plain(ctx) {
		v.Board[0] = known.drawing(seat, picture)
	}
	for _, n := range m.news {
		if n.seats == nil || slices.Contains(n.seats, seat) {
			v.Report = append(v.Report, n.line)
		}
	}
	if seat != game.Spectator {
		v.Outcome, v.Summary = m.outcome(seat), "as "+m.players[seat].role.withArticle()
	}
	if m.over() {
		return v, nil
	}
	v.Party = game.Party{
		Due:   m.awaited(),
		Out:   seat != game.Spectator && !m.alive(seat),
		Phase: m.phase,
		Limit: [stages]time.Duration{nightLimit, dayLimit, voteLimit}[m.stage()],
	}
	if m.stage() == night {
		// Someone who is slow to move at night has probably something to do.
		v.Party.Due = slices.DeleteFunc(v.Party.Due, func(due int) bool { return due != seat })
	}
	if v.Party.Out {
		v.Next = text.Linef("You are out, but you still win if your side does.")
	} else if m.stage() == night {
		v.Next = text.Linef("You wait for the dawn.")
	}
	if !slices.Contains(v.Party.Due, seat) {
		return v, nil
	}
	v.Next = m.prompt(seat)
	var err error
	v.Party.Facts, err = json.Marshal(m.facts(seat, known))
	return v, err
}

func (m *match) outcome(seat int) game.Outcome {
	switch p := m.players[seat]; {
	case p.fate == left:
		return game.Lost
	case !m.over():
		return game.Playing
	case (p.role == wolf) == (len(m.pack()) > 0):
		return game.Won
	}
	return game.Lost
}

func (m *match) goal(seat int) text.Line {
	if seat == game.Spectator {
		return text.Linef("The village must vote out every wolf before the wolves are as many as the rest.")
	}
	own := m.players[seat].role
	aim := "Find the wolves, and vote them out."
	switch own {
	case wolf:
		aim = "Kill by night and look innocent by day, until wolves are half the village."
	case seer:
		aim = "Each night you learn if one player is a wolf. Get the wolves voted out."
	case doctor:
		aim = "From the second night you keep one player safe. Get the wolves voted out."
	}
	return text.Line{text.Str("You are "), own.color().Str(own.withArticle()), text.Str(". " + aim)}
}

func (m *match) status() text.Line {
	wolves := len(m.pack())
	switch {
	case wolves == 0:
		return text.Line{text.Strong.Str("The village wins:"), text.Str(" no wolf is left.")}
	case m.over():
		return text.Line{text.Strong.Str("The wolves win:"), text.Str(" they can no longer be outvoted.")}
	case m.stage() == vote:
		return append(text.Line{text.Strong.Strf("Day %d, the vote.", m.date())}, m.accused()...)
	}
	hour, pack := "Day", text.Str(" "+countWolves(wolves))
	if m.stage() == night {
		hour = "Night"
	}
	living := wolves + len(m.prey())
	if most := min(wolvesAmong(len(m.players)), (living-1)/2); m.unrevealed && most > 1 {
		pack = text.Str(" Up to " + countWolves(most))
	}
	return text.Line{text.Strong.Strf("%s %d.", hour, m.date()), pack, text.Strf(" among %d.", living)}
}

func countWolves(n int) string {
	if n == 1 {
		return "1 wolf"
	}
	return strconv.Itoa(n) + " wolves"
}

func (m *match) accused() (line text.Line) {
	lead := " Accused: "
	for _, seat := range m.ranked(m.accusations) {
		line = append(line, text.Str(lead), m.name(seat), text.Strf(" (%d)", len(backers(m.accusations, seat))))
		lead = ", "
	}
	if line != nil {
		line = append(line, text.Str("."))
	}
	return line
}

// prompt says what a seat that is due can type.
func (m *match) prompt(seat int) (line text.Line) {
	add := func(before string, span text.Span, after string) {
		line = append(line, text.Str(before), span, text.Str(after))
	}
	own := m.players[seat].role
	switch verbs := m.verbs(seat); verbs[0] {
	case voteVerb:
		add("Type ", usage(voteVerb), "")
		add(" or ", command(abstainVerb), ".")
	case accuseVerb:
		add("Talk with ", talk(), ".")
		add(" Then ", usage(accuseVerb), ",")
		add(" or just ", command(readyVerb), ".")
		if own == seer && slices.Contains(verbs, exposeVerb) {
			add(" To tell what you saw, first ", usage(exposeVerb), "")
			add(" or ", usage(vouchVerb), ".")
		}
	case killVerb:
		add("Choose a victim: ", usage(killVerb), ".")
	case seeVerb:
		add("Look into someone: ", usage(seeVerb), ".")
	case saveVerb:
		add("Guard someone, or yourself: ", usage(saveVerb), ".")
	default:
		add("You have nothing to do tonight. Type ", command(sleepVerb), ".")
	}
	if own == wolf && len(m.pack()) > 1 && m.stage() == night {
		add(" To talk to the pack, ", text.Usage(id+" "+howlVerb, "WORDS"), ".")
	}
	return line
}

// caption is [match.prompt] for someone who taps.
func (m *match) caption(seat int) string {
	switch verbs := m.verbs(seat); {
	case slices.Contains(verbs, voteVerb):
		return "Tap Vote out and a name, or Abstain."
	case slices.Contains(verbs, accuseVerb):
		return "Talk, then tap Accuse or Ready to vote."
	case slices.Contains(verbs, killVerb):
		return "Choose a victim: tap Kill and a name."
	case slices.Contains(verbs, seeVerb):
		return "Look into someone: tap See and a name."
	case slices.Contains(verbs, saveVerb):
		return "Guard someone: tap Save and a name."
	}
	return "You have nothing to do tonight. Tap Sleep."
}

// End names the wolves of a game that was given up. Otherwise the board does.
func (m *match) End(context.Context, int) (share, reveal text.Doc, err error) {
	if !m.over() {
		reveal = text.Doc{text.Linef("Still on the prowl: %s.", m.list(m.pack(), "and"))}
	}
	return text.Doc{text.Linef("%d players, %s", len(m.players), text.Count(m.date(), "night"))}, reveal, nil
}

// Controls offers a form for each verb that takes a name, and a button for the rest.
func (m *match) Controls(_ context.Context, seat int) (doc text.Doc, err error) {
	labels := map[string]string{
		killVerb: "Kill", seeVerb: "See", saveVerb: "Save", sleepVerb: "Sleep", accuseVerb: "Accuse", readyVerb: "Ready to vote",
		exposeVerb: "Expose", vouchVerb: "Vouch for", voteVerb: "Vote out", abstainVerb: "Abstain",
	}
	asks := map[string]string{exposeVerb: "As the seer, you saw a wolf in", vouchVerb: "As the seer, you saw no wolf in"}
	doc = text.Doc{text.Line{text.Faint.Str(m.caption(seat))}}
	var buttons text.Line
	for i, verb := range m.verbs(seat) {
		if !takesName(verb) {
			if verb != sleepVerb || i == 0 {
				buttons = append(buttons, text.Span{Text: labels[verb], Role: text.Code, Command: id + " " + verb})
			}
			continue
		}
		field := text.Field{Label: cmp.Or(asks[verb], "Who"), Least: 1}
		for _, target := range m.targets(seat, verb) {
			field.Choices = append(field.Choices, text.Str(m.players[target].name))
		}
		if len(field.Choices) > 0 {
			doc = append(doc, text.Form{Label: labels[verb], Command: id + " " + verb, Fields: []text.Field{field}})
		}
	}
	if pack := m.pack(); len(pack) > 1 && slices.Contains(pack, seat) {
		buttons = append(buttons, text.Str(" "), text.Span{Text: "Howl", Role: text.Code, Command: id + " " + howlVerb + " "})
	}
	if len(buttons) > 0 {
		doc = append(doc, buttons)
	}
	return doc, nil
}
