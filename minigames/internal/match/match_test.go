package match_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const pace = 72 * time.Hour

var noon = time.Date(2027, 1, 15, 12, 0, 0, 0, time.UTC)

// tally is a party game in which seats add in turn, and a timeout passes. "add out" knocks
// the mover out, and "add win" ends it.
type tally struct {
	limit   time.Duration
	bots    bool
	forgets bool // its SetNames wipes the moves
}

func (g tally) Info() game.Info {
	info := game.Info{
		ID: "tally", Title: "Tally", Seats: 4, MinSeats: 2,
		Verbs: []game.Verb{{Name: "add"}, {Name: "note", Kind: game.Note, Anytime: true}},
	}
	if g.bots {
		info.Abilities = game.Bots
	}
	return info
}

func (tally) Deal(context.Context, game.Deal) (int, error) { return 0, nil }

func (g tally) Start(context.Context, int) (game.Match, error) {
	return &counting{tally: g, winner: -1}, nil
}

func (tally) Choose(context.Context, int, json.RawMessage, *rand.Rand) (game.Move, error) {
	return game.Move{Verb: "add", Args: "bot"}, nil
}

type counting struct {
	tally
	names, said  []string
	out          []int
	turn, winner int
}

func (m *counting) SetNames(names []string) {
	m.names = names
	if m.forgets {
		m.said = nil
	}
}

func (m *counting) due() int { return m.turn % len(m.names) }

func (m *counting) Play(_ context.Context, move game.Move) error {
	switch {
	case move.Verb == game.Leave || move.Args == "bad":
		return text.Refusef("No.")
	case move.Args == "win":
		m.winner = move.Seat
	case move.Args == "out":
		m.out = append(m.out, move.Seat)
	}
	m.said = append(m.said, cmp.Or(move.Args, move.Verb))
	for move.Verb != "note" {
		if m.turn++; !slices.Contains(m.out, m.due()) {
			break
		}
	}
	return nil
}

func (m *counting) View(_ context.Context, seat int) (game.View, error) {
	v := game.View{
		Board: text.Doc{text.Linef("%v %v", m.names, m.said)},
		Party: game.Party{Due: []int{m.due()}, Out: slices.Contains(m.out, seat), Phase: m.turn, Limit: m.limit},
	}
	if m.winner == seat && seat >= 0 {
		v.Outcome = game.Won
	} else if m.winner >= 0 {
		v.Outcome = game.Lost
	}
	return v, nil
}

// A table plays a match with no server, and keeps what each change decides.
type table struct {
	*match.Live
	t      *testing.T
	now    time.Time
	board  string
	scores []string
}

func deal(t *testing.T, g tally, slow bool, names ...string) *table {
	wrapped, err := rules.Wrap(g)
	if err != nil {
		t.Fatal(err)
	}
	m := match.Match{Dealt: match.Dealt{Puzzle: []byte("0")}, Mode: match.Table, Names: names}
	m.Slow = slow
	for _, name := range names {
		m.Players = append(m.Players, match.Player{Thing: mud.Thing(name), Name: name})
	}
	code := &run.Game{Game: wrapped, Runner: run.NewRunner(time.Minute), Log: slog.New(slog.DiscardHandler)}
	code.RandomSeed = func() [32]byte { return [32]byte{} }
	tb := &table{Live: match.NewLive(code, match.Limits{Moves: 100, Move: 100, Bytes: 1000}, m), t: t, now: noon}
	tb.must(tb.change((*match.Change).Begin))
	return tb
}

// change works on a copy, as a real table does.
func (tb *table) change(event func(*match.Change) error) error {
	c := tb.Copy(tb.Game).Change(match.Moment{By: run.Caller{Ctx: tb.t.Context()}, Now: tb.now, Pace: pace})
	if err := event(c); err != nil {
		return err
	}
	tb.Live, tb.board = c.Live, strings.TrimSpace(c.Views[0].Board.String())
	for _, score := range c.Scores() {
		tb.scores = append(tb.scores, fmt.Sprint(score.Player.Name, map[bool]string{true: "+", false: "-"}[score.Won]))
	}
	return nil
}

func (tb *table) must(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
}

// try does "NAME EVENT", where the event is a word for the game if it is no other.
func (tb *table) try(line string) error {
	name, event := text.Cut(line)
	who := mud.Thing(name)
	return tb.change(func(c *match.Change) error {
		switch event {
		case "leaves":
			c.Leave(who)
			return nil
		case "runs out":
			c.TimeUp()
			return nil
		case "resigns", "cancels":
			return c.Do(who, match.Act{Resign: event == "resigns", Cancel: event == "cancels"})
		case "notes":
			return c.Do(who, match.Act{Verb: &c.Game.Info.Verbs[1], Moves: []game.Move{{Verb: "note", Args: name + "'s"}}})
		}
		return c.Do(who, match.Act{Verb: &c.Game.Info.Verbs[0], Moves: []game.Move{{Verb: "add", Args: event}}})
	})
}

func (tb *table) do(lines string) {
	tb.t.Helper()
	for line := range strings.SplitSeq(lines, ", ") {
		tb.must(tb.try(line))
	}
}

func TestHowAMatchEndsAndWhatIsCounted(t *testing.T) {
	bots, timed := tally{bots: true}, tally{bots: true, limit: time.Minute}
	for _, c := range []struct {
		name         string
		game         tally
		events, want string
		over         bool
	}{
		{"a win", bots, "A x, B win", "A- B+ C-", true},
		{"a leaver loses once", bots, "A x, B leaves, C win", "B- A- C+", true},
		{"a resignation is a leaving", bots, "A x, C resigns", "C-", false},
		{"the last one left", bots, "A x, A leaves, C leaves, B leaves", "A- C-", true},
		{"with no bot, a forfeit", tally{}, "A x, C leaves", "A+ B+ C-", true},
		{"who is out loses a forfeit too", tally{}, "A out, C leaves", "A- B+ C-", true},
		{"who is out may go, and is counted at the end", bots, "A out, A leaves, B win", "A- B+ C-", true},
		{"cancelled by all", bots, "A x, A cancels, B cancels, C cancels", "", true},
		{"a vote is not two", bots, "A x, A cancels, A cancels, B cancels", "", false},
		{"a move withdraws a vote", bots, "A x, B cancels, B x, A cancels, C cancels", "", false},
		{"the holdout leaves", bots, "A x, A cancels, B cancels, C leaves", "", true},
		{"an untimed turn runs out", bots, "A x, - runs out", "B-", false},
		{"a timed turn is played once", timed, "- runs out, B x, C x, A x, B x, C x, - runs out", "", false},
		{"and not twice running", timed, "- runs out, B x, C x, - runs out", "A-", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := deal(t, c.game, true, "A", "B", "C")
			tb.do(c.events)
			if got := strings.Join(tb.scores, " "); got != c.want || tb.Over() != c.over {
				t.Errorf("got %q and over %t, want %q and %t", got, tb.Over(), c.want, c.over)
			}
		})
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	tb := deal(t, tally{}, false, "A", "B", "C")
	tb.do("A out")
	state := tb.State()
	for line, want := range map[string]error{
		"A x": match.ErrOut, "A resigns": match.ErrOut, "C x": match.ErrNotDue, "Nobody x": match.ErrNotDue,
	} {
		if err := tb.try(line); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", line, err, want)
		}
	}
	if err := tb.try("B bad"); err == nil || tb.State() != state {
		t.Errorf("an illegal move gave %v", err)
	}
	if tb.do("B x"); tb.board != "[A B C] [out x]" {
		t.Errorf("the board is %s", tb.board)
	}
}

func TestOnlyATurnMovesASlowDeadline(t *testing.T) {
	tb := deal(t, tally{}, true, "A", "B")
	tb.now = noon.Add(time.Hour)
	if tb.do("A notes, B notes, A cancels"); !tb.Turn.Ends.Equal(noon.Add(pace)) {
		t.Errorf("before a move the deadline is %v", tb.Turn.Ends)
	}
	if tb.do("A x"); !tb.Turn.Ends.Equal(tb.now.Add(pace)) || !tb.Awaits("B") {
		t.Errorf("after a move the turn is %+v", tb.Turn)
	}
}

func TestACopyThatIsThrownAwaySpoilsNothing(t *testing.T) {
	tb := deal(t, tally{}, false, "A", "B")
	rival := *tb
	rival.do("A lost")
	if tb.do("A kept, B x"); tb.board != "[A B] [kept x]" {
		t.Errorf("the board is %s", tb.board)
	}
}

func TestANewNameReachesOnlyAGameThatItCannotHarm(t *testing.T) {
	for g, want := range map[tally]string{{}: "[Zed B] [x]", {forgets: true}: "[A B] [x]"} {
		tb := deal(t, g, false, "A", "B")
		tb.do("A x")
		tb.Replace("A", mud.Player{Thing: "A", Name: "Zed"})
		for range 2 { // the second time from the moves alone
			if tb.must(tb.change((*match.Change).Look)); tb.board != want {
				t.Errorf("the board is %s, want %s", tb.board, want)
			}
			tb.Rest()
		}
	}
}

func TestALeaverNeedsNoGameLoaded(t *testing.T) {
	for g, void := range map[tally]bool{{}: true, {bots: true}: false} {
		tb := deal(t, g, false, "A", "B")
		tb.do("A x")
		code := tb.Game
		tb.Live = tb.Copy(nil)
		if tb.do("B leaves"); tb.Result(0).Void != void || tb.BotDue() == void {
			t.Fatalf("%+v ended with %+v", g, tb.Results)
		}
		tb.Live = tb.Copy(code)
		if tb.must(tb.change((*match.Change).Look)); !void && tb.board != "[A B] [x bot]" {
			t.Errorf("the board is %s", tb.board)
		}
	}
}

func TestClocksRunOutInOrder(t *testing.T) {
	tb := deal(t, tally{}, false, "A", "B")
	clocks := match.Clocks{Patience: 10 * time.Minute}
	at := func(minutes int) time.Time { return noon.Add(time.Duration(minutes) * time.Minute) }
	step := func(minutes int, a, b bool, want match.Lapse) {
		t.Helper()
		clocks.Wind(at(minutes), tb.Match, map[mud.Thing]bool{"A": a, "B": b}, true)
		if diff := gocmp.Diff(want, clocks.Next()); diff != "" {
			t.Errorf("after %d minutes (-want +got):\n%s", minutes, diff)
		}
	}
	step(0, true, true, match.Lapse{When: at(10), Cause: match.StalledTooLong, Players: []mud.Thing{"A"}})
	step(4, false, false, match.Lapse{When: at(14), Cause: match.AwayTooLong, Players: []mud.Thing{"A", "B"}})
	step(7, true, true, match.Lapse{When: at(13), Cause: match.StalledTooLong, Players: []mud.Thing{"A"}})
	tb.Turn.Limit = time.Minute
	step(8, true, true, match.Lapse{When: at(9), Cause: match.PhaseOver})
	step(8, false, false, match.Lapse{When: at(15), Cause: match.AwayTooLong, Players: []mud.Thing{"A"}})
}
