package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Awaited says whose move it is, as far as the seat may know, or nothing.
func (sc Scene) Awaited() text.Line {
	if sc.Due(sc.Seat) {
		return text.Line{text.Good.Str("It is your turn.")}
	}
	due := sc.Turn.Due
	if sc.Terms.Party {
		due = sc.View.Party.Due
	}
	var names []string
	for seat, p := range sc.Players {
		if slices.Contains(due, seat) {
			names = append(names, p.Name)
		}
	}
	switch {
	case len(names) == 1 && !sc.Turn.Together:
		return text.Linef("It is %s's turn.", names[0])
	case len(names) > 0:
		return text.Linef("Waiting for %s.", text.List(names, "and"))
	}
	return nil
}

// Standing is what a table says under a position: whose turn it is, or who won. A stage
// counts the time down by itself.
func (sc Scene) Standing(table string, stage bool) text.Doc {
	if sc.Over() {
		if sc.Seat == game.Spectator || sc.Terms.Party && !sc.Result(0).Void {
			return text.Doc{Verdict(sc.Match, table)}
		}
		return nil
	}
	if !sc.Opposed() {
		return nil
	}
	line := sc.Awaited()
	if sc.Left > 0 && !stage {
		line = append(line, text.Faint.Strf("%s(%s left)", " "[:min(len(line), 1)], Length(sc.Left)))
	}
	var voters []string
	for _, p := range sc.Players {
		if p.Stops && p.Present() {
			voters = append(voters, p.Name)
		}
	}
	if voters == nil {
		return Lines(nil, line)
	}
	return Lines(nil, line, text.Line{text.Near.Strf("%s would cancel this game.", text.List(voters, "and"))})
}

// Verdict says how a game ended, for everyone.
func Verdict(m match.Match, table string) text.Line {
	switch {
	case m.Result(0).Void:
		return text.Linef("The game at %s is called off %s.", table, m.Result(0).Summary)
	case !m.Opposed():
		return text.Linef("The game at %s is %s.", table, m.Result(0).Phrase())
	}
	var winners []string
	for seat, p := range m.Players {
		switch {
		case m.Result(seat).Outcome != game.Won || p.Left && !p.Heir:
		case p.Heir:
			winners = append(winners, p.Name+"'s bot")
		default:
			winners = append(winners, p.Name)
		}
	}
	if winners == nil {
		return text.Linef("Nobody wins at %s.", table)
	}
	return append(Names(winners), text.Strf(" won at %s.", table))
}

// Announce tells others only enough of a move to follow the game: it is no way to talk.
func Announce(id, table string, played match.Played) text.Line {
	switch verb := played.Verb; {
	case verb.Name == "" || verb.Secret || verb.Reported:
		return nil
	case verb.Kind == game.Note:
		return Remark(played.By.Name, " makes a note at ", table)
	}
	words := strings.TrimSpace(fmt.Sprintf("%s %s %.40s", id, played.Move.Verb, played.Move.Args))
	return text.Line{text.Name.Str(played.By.Name), text.Str(" plays: "), text.Quote.Str(words)}
}

// News puts into words what has happened to a match, other than a move.
func News(id, table string, news match.News) text.Line {
	name := news.Who.Name
	vote := func(did, verb, when string) text.Line {
		if news.More == 0 {
			return Remark(name, " agrees to end the game at ", table)
		}
		return append(Remark(name, did, table), text.Strf(" It takes %d more to type ", news.More), text.Example(id+" "+verb), text.Str(when))
	}
	switch news.Event {
	case match.WouldGiveUp:
		return vote(" would give up at ", "giveup", " before the next move.")
	case match.WouldCancel:
		return vote(" would cancel the game at ", "cancel", ", and then it counts for nobody.")
	case match.TakenOver:
		return text.Linef("A bot takes over %s's seat.", name)
	case match.PlayedFor:
		return text.Linef("%s runs out of time, and a bot chooses.", name)
	case match.TooSlow:
		return Remark(name, " has run out of time at ", table)
	}
	return Remark(name, " gives up at ", table)
}

// Company names the others in a game, for someone in it: "with Ann and 2 bots".
func Company(players []match.Player, self mud.Thing) string {
	const mostNamed = 3
	var names []string
	bots := 0
	for _, p := range players {
		if p.Bot {
			bots++
		} else if p.Thing != self {
			names = append(names, p.Name)
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1], text.Count(len(names)-mostNamed+1, "other"))
	}
	if bots > 0 {
		names = append(names, text.Count(bots, "bot"))
	}
	if names == nil {
		return "alone"
	}
	return "with " + text.List(names, "and")
}

// Recalled is the announcement and the report of a move that was made earlier.
func Recalled(info game.Info, table string, m match.Match, move game.Move, report text.Doc) text.Doc {
	i := slices.IndexFunc(info.Verbs, func(v game.Verb) bool { return v.Name == move.Verb })
	switch {
	case move.Verb == rules.NewNames: // the report is still that of the move before
		return nil
	case i < 0 || !m.Opposed():
		return report
	}
	played := match.Played{By: m.Players[move.Seat], Verb: info.Verbs[i], Move: move}
	return append(Lines(nil, Announce(info.ID, table, played)), report...)
}

// Frames draws a match from its opening, with none for a move that showed the seat nothing.
func (sc Scene) Frames(course []rules.View) (frames []text.Doc) {
	for i, view := range course {
		report := view.Report
		if i > 0 {
			report = Recalled(sc.Info, "the table", sc.Match, sc.Rounds[i-1][0], report)
		}
		if i == 0 || len(report) > 0 || view.Board.String() != course[i-1].Board.String() {
			frames = append(frames, slices.Concat(Lines(slices.Clip(view.Board), view.Status), report))
		}
	}
	return frames
}
