package conform

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

func (a *attempt) inspectViews() error {
	if a.boards == nil {
		a.boards = make([]text.Doc, len(a.views))
	}
	for i, v := range a.views {
		// Drawing a board is the slow part, and at a big table few change.
		if reflect.DeepEqual(v.Board, a.boards[i]) {
			v.Board = nil
		}
		a.boards[i] = a.views[i].Board
		if err := a.inspectView(fmt.Sprintf("the view of seat %d", a.seatAt(i)), v.View); err != nil {
			return err
		}
		if p := v.Party; a.Info.MinSeats == 0 && (len(p.Due) > 0 || p.Out || p.Phase != 0 || p.Limit != 0) {
			return a.fail("View.Party is used, but Info.MinSeats is 0",
				"set MinSeats to make it a party game; until then the engine goes by View.Turn")
		}
		if !slices.Contains([]game.Outcome{game.Playing, game.Won, game.Lost, game.Drawn}, v.Outcome) && i < a.Seats {
			return a.fail("an outcome must be Playing, Won, Lost or Drawn", "seat %d has %q", i, v.Outcome)
		}
	}
	if a.party() {
		return a.checkParty()
	}
	return a.checkSeats()
}

func (a *attempt) inspectView(what string, v game.View) error {
	all := slices.Concat(text.Doc{v.Goal, v.Status, v.Next, text.Linef("%s", v.Summary)}, v.Report, v.Board, v.Share, v.Reveal)
	if err := a.inspect(what, all); err != nil {
		return err
	}
	if f := inspectShare(v.Share); f != nil {
		return a.fail(f.rule, "in %s, %s", what, f.detail)
	}
	return nil
}

func (a *attempt) checkSeats() error {
	const rule = "the seats must agree on whose turn it is and how the match ended"
	first, winners := a.views[0], 0
	for seat, v := range a.views[:a.Seats] {
		switch {
		case (v.Outcome != game.Playing) != a.over():
			return a.fail(rule, "seat 0 has outcome %q and seat %d has %q", first.Outcome, seat, v.Outcome)
		case a.Seats > 1 && !a.over() && (v.Turn != first.Turn || v.Turn < 0 || v.Turn >= a.Seats):
			return a.fail(rule, "of %d seats, seat 0 sees Turn %d and seat %d sees Turn %d", a.Seats, first.Turn, seat, v.Turn)
		case v.Outcome == game.Won:
			winners++
		}
	}
	if a.Seats > 1 && winners == a.Seats {
		return a.fail(rule, "every one of the opposing seats has won")
	}
	return nil
}

// checkEnding works at any position, because a player can give up there.
func (a *attempt) checkEnding() error {
	endings, err := a.see(true, false)
	if err != nil {
		return a.fail("End must work at any position, for every seat and for game.Spectator", "%v", err)
	}
	for i, v := range endings {
		if err := a.inspectView(fmt.Sprintf("the ending of seat %d", a.seatAt(i)), game.View{Share: v.Share, Reveal: v.Reveal}); err != nil {
			return err
		}
	}
	if err := a.unchanged("End must not change the match", "End"); err != nil {
		return err
	}
	return a.checkPlain()
}

// checkPlain holds a terminal to the same game as a browser.
func (a *attempt) checkPlain() error {
	const rule = "a view for game.Plain may lack only its drawings"
	plain, err := a.see(false, true)
	if err != nil {
		return a.fail(rule, "%v", err)
	}
	full := slices.Clone(a.views)
	for i := range full {
		full[i].View, plain[i].View = rules.Plainly(full[i].View), rules.Plainly(plain[i].View)
	}
	if d := difference(full, plain); d != "" {
		return a.fail(rule, "%s", d)
	}
	return nil
}
