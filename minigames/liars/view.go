package liars

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

func (m *match) View(_ context.Context, seat int) (game.View, error) {
	v := game.View{
		Goal:   text.Linef("Raise the bid on everyone's dice, or call it a lie. The last with dice wins."),
		Report: m.report(seat),
	}
	switch {
	case seat == game.Spectator:
	case len(m.players[seat].dice) == 0:
		v.Outcome, v.Summary = game.Lost, "in round "+strconv.Itoa(m.players[seat].lastRound)
	case m.over():
		v.Outcome, v.Summary = game.Won, "with "+countDice(len(m.players[seat].dice))+" left"
	}
	if m.over() {
		v.Board = text.Doc{m.board(game.Spectator)} // the winner's dice have not been rolled again
		return v, nil
	}
	v.Board = text.Doc{m.board(seat)}
	ones := "1s wild"
	if m.Tame {
		ones = "nothing wild"
	}
	v.Status = text.Linef("Round %d: %s, %s.", m.round, countDice(m.total()), ones)
	v.Party = game.Party{Due: []int{m.turn}, Phase: m.moves, Limit: turnLimit}
	if seat != m.turn {
		return v, nil
	}
	if s := m.ended; s != nil && m.bid != (bid{}) && m.players[seat].bid == (bid{}) {
		// Quick bids may have pushed the lifted cups off a small screen.
		v.Status = append(append(v.Status, text.Str(" ")), m.says(s.loser, seat, "lost", "lost", " the last round.")...)
	}
	v.Next = m.next()
	var err error
	v.Party.Facts, err = json.Marshal(m.facts(seat))
	return v, err
}

func (m *match) next() text.Line {
	call := text.Cmd(id + " " + callVerb)
	switch m.bid {
	case bid{}:
		return text.Line{text.Str("Open with how many and which face, as in "), m.example(), text.Str(".")}
	case bid{m.total(), faces}:
		return text.Line{text.Str("No bid is higher, so type "), call, text.Str(".")}
	}
	return text.Line{text.Strf("Beat %v, as in ", m.bid), m.example(), text.Str(", or type "), call, text.Str(".")}
}

// says begins a sentence about a seat, in the second person if it is the viewer's.
func (m *match) says(seat, viewer int, you, they, rest string) text.Line {
	if seat == viewer {
		return text.Line{text.Str("You " + you + rest)}
	}
	return text.Line{text.Name.Str(m.players[seat].name), text.Str(" " + they + rest)}
}

func (m *match) report(viewer int) (doc text.Doc) {
	e := m.last
	if e.late {
		doc = text.Doc{m.says(e.seat, viewer, "run", "runs", " out of time.")}
	}
	switch {
	case m.moves == 0:
		return nil
	case e.call != nil:
		return append(doc, m.reportCall(viewer)...)
	case e.bid != bid{}:
		return append(doc, append(m.says(e.seat, viewer, "bid", "bids", " "), text.Strong.Str(e.bid.String()), text.Str(".")))
	case m.over():
		return text.Doc{m.says(e.seat, viewer, "are", "is", " out.")}
	}
	return text.Doc{m.says(e.seat, viewer, "are", "is", " out, so everyone rolls again.")}
}

func (m *match) reportCall(viewer int) text.Doc {
	s := m.last.call
	accused, truth, be := m.players[s.bidder].name, "a lie", "are"
	if s.bidder == viewer {
		accused = "you"
	}
	if s.loser != s.bidder {
		truth = "true"
	}
	if s.found == 1 {
		be = "is"
	}
	loss := " a die."
	if len(m.players[s.loser].dice) == 0 {
		loss = " the last die."
	}
	verdict := m.says(s.loser, viewer, "lose", "loses", loss)
	if s.loser == viewer {
		verdict[0].Role = text.Bad
	}
	doc := text.Doc{
		m.says(m.last.seat, viewer, "call", "calls", " "+accused+" a liar!"),
		s.picture(),
		append(text.Line{text.Strf("There %s %v, so the bid was %s. ", be, bid{s.found, s.bid.Face}, truth)}, verdict...),
	}
	if !m.over() {
		doc = append(doc, text.Line{}, text.Line{text.Faint.Str("Everyone rolls again.")})
	}
	return doc
}

func (m *match) End(context.Context, int) (share, reveal text.Doc, err error) {
	return text.Doc{text.Linef("%d players, %s", len(m.players), text.Count(m.round, "round"))}, nil, nil
}

// Controls offers the lowest raise on each face in one tap, and a form for the rest.
func (m *match) Controls(context.Context, int) (text.Doc, error) {
	const countsOffered = 6
	// An opening bid far below the odds would only waste a turn.
	floor := m.bid
	if floor == (bid{}) {
		floor = bid{Count: m.safeCount()}
	}
	var buttons text.Line
	var pips, amounts []text.Span
	for face := 1; face <= faces; face++ {
		pips = append(pips, text.Strf("%d", face))
		if b := floor.raisedTo(face); (face != wild || m.Tame) && b.Count <= m.total() {
			button := b.short()
			button.Role, button.Command = text.Code, b.command()
			buttons = append(buttons, button, text.Str(" "))
		}
	}
	for n := m.bid.raisedTo(faces).Count; n <= m.total() && len(amounts) < countsOffered+floor.Count-m.bid.Count; n++ {
		amounts = append(amounts, text.Strf("%d", n))
	}
	if m.bid != (bid{}) {
		buttons = append(buttons, text.Span{Text: "Liar!", Role: text.Near, Command: id + " " + callVerb})
	}
	doc := text.Doc{text.Line{text.Faint.Str(m.caption())}, buttons}
	if len(amounts) > 0 {
		doc = append(doc, text.Form{Label: "Bid", Command: id + " " + bidVerb, Fields: []text.Field{
			{Label: "How many", Choices: amounts, Least: 1},
			{Label: "Face", Choices: pips, Least: 1},
		}})
	}
	return doc, nil
}

// caption is [match.next] for someone who taps.
func (m *match) caption() string {
	switch m.bid {
	case bid{}:
		return "Tap an opening bid: how many × which face."
	case bid{m.total(), faces}:
		return "No bid is higher, so tap Liar!"
	}
	return "Tap a bid to beat " + m.bid.String() + ", or Liar!"
}

func countDice(n int) string {
	if n == 1 {
		return "1 die"
	}
	return strconv.Itoa(n) + " dice"
}
