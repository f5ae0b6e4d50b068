package gametest_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/gametest"
	"github.com/parlor-mud/parlor/minigames/gametest/internal/lowball"
	"github.com/parlor-mud/parlor/mud/text"
)

// A party is the guide's game, with a channel for the first two seats and perhaps a flaw.
// It lists no moves, and judges them itself.
type party struct {
	game.Game[int]
	flaw  string
	calls *int
}

func newParty(flaw string) game.Game[int] { return party{lowball.New(), flaw, new(int)} }

func (p party) Info() game.Info {
	info := p.Game.Info()
	info.Verbs = append(info.Verbs, game.Verb{Name: "psst", Args: "WORDS", Example: "go low", Kind: game.Note, Secret: true, Anytime: true})
	info.Abilities = pick(p.flaw == "undeclared bot", 0, game.Bots)
	info.Verbs[0].Example = "2"
	info.MinSeats = pick(p.flaw == "no MinSeats", 0, info.MinSeats)
	return info
}

func (p party) Start(ctx context.Context, seats int) (game.Match, error) {
	if p.flaw == "no table of seven" && seats == 7 {
		return nil, errors.New("unlucky")
	}
	match, err := p.Game.Start(ctx, seats)
	return &gathering{Match: match, flaw: p.flaw}, err
}

func (p party) Choose(ctx context.Context, seat int, facts json.RawMessage, dice *rand.Rand) (game.Move, error) {
	switch *p.calls++; p.flaw {
	case "bot cheats":
		return game.Move{Verb: "pick", Args: "99"}, nil
	case "bot chats":
		return game.Move{Verb: "psst", Args: "hi"}, nil
	case "bot fails":
		return game.Move{}, errors.New("no idea")
	case "bot remembers":
		return game.Move{Verb: "pick", Args: strconv.Itoa(1 + *p.calls%2)}, nil
	}
	return p.Game.(game.Bot).Choose(ctx, seat, facts, dice)
}

type gathering struct {
	game.Match
	flaw  string
	last  game.Move
	moves int
}

func (g *gathering) SetNames(names []string) { g.Match.(game.Namer).SetNames(names) }

func (g *gathering) Play(ctx context.Context, m game.Move) (err error) {
	switch {
	case m.Verb == game.Timeout && g.flaw == "refuses timeout":
		return text.Refusef("Pick a number.")
	case m.Verb == "pick" && (len(m.Args) != 1 || !strings.Contains("123456", m.Args)):
		return text.Refusef("Pick from 1 to 6.")
	case m.Verb == game.Leave && g.flaw == "leave panics":
		panic("gone")
	case m.Verb == game.Timeout && g.flaw == "ignores timeout", m.Verb == game.Leave && g.flaw == "ignores leave":
	case m.Verb == "pick" && g.flaw == "endless", m.Verb == "psst":
	default:
		err = g.Match.Play(ctx, m)
	}
	if err == nil {
		g.last = m
		g.moves++
	}
	return err
}

func (g *gathering) View(ctx context.Context, seat int) (game.View, error) {
	v, err := g.Match.View(ctx, seat)
	secret := text.Doc{text.Line{text.Quote.Str(g.last.Args)}}
	team, watcher := seat == 0 || seat == 1, seat == game.Spectator
	if g.last.Verb == "psst" && (team && g.last.Seat < 2 || g.flaw == "watcher overhears" && watcher || g.flaw == "all overhear" && !watcher) {
		v.Report = secret
	}
	if g.last.Verb == "pick" {
		switch {
		case g.flaw == "tells the team" && team && g.last.Seat < 2,
			g.flaw == "tells a watcher" && watcher, g.flaw == "tells every seat" && !watcher:
			v.Report = secret
		case g.flaw == "tells the bots" && !watcher:
			v.Party.Facts = json.RawMessage(strconv.Quote(g.last.Args))
		case g.flaw == "tells at the end":
			v.Reveal = secret
		}
	}
	switch g.flaw {
	case "own phase":
		v.Party.Phase += seat
	case "own limit":
		v.Party.Limit += time.Duration(seat)
	case "nanoseconds":
		v.Party.Limit = 30
	case "only winners end":
		v.Outcome = pick(v.Outcome == game.Lost, game.Playing, v.Outcome)
	case "stalls":
		v.Party.Due, v.Party.Limit = pick(g.moves > 1, nil, v.Party.Due), 0
	case "stranger due":
		v.Party.Due = append(v.Party.Due, 8)
	case "out but due":
		v.Party.Out = seat == 2
	case "no room for a long name":
		row := text.Linef("%25s%s", "", v.Board[0].(text.Table)[2][0])
		v.Board = append(v.Board, text.Picture{Rows: []text.Line{row}, Spoken: []string{"A name."}})
	}
	return v, err
}

func TestSoundPartiesPass(t *testing.T) {
	for _, quirk := range []string{"", "tells the team", "tells at the end"} {
		gametest.Check(t, newParty(quirk))
	}
}

func TestEachFlawOfAPartyIsCaught(t *testing.T) {
	for flaw, want := range map[string]string{
		"no table of seven":       "unlucky\n  deal: practice at a table of 7",
		"no room for a long name": "a picture must fit 40 columns",
		"own phase":               "must be the same in every view",
		"own limit":               "must be the same in every view",
		"stalls":                  "the table would wait for ever",
		"no MinSeats":             "Info.MinSeats is 0",
		"nanoseconds":             "it is 30ns",
		"stranger due":            "must list seats at the table",
		"out but due":             "a seat that is out must not be due",
		"refuses timeout":         "game.Timeout must end a phase",
		"ignores timeout":         "the clock would not start again",
		"ignores leave":           "game.Leave must knock its seat out",
		"leave panics":            `"!leave"`,
		"undeclared bot":          "Info lacks the Bots ability",
		"bot cheats":              `"pick 99" was refused`,
		"bot chats":               "has no Turn verb",
		"bot fails":               "no idea",
		"bot remembers":           "only by its facts and its dice",
		"endless":                 "bots must finish a game",
		"tells a watcher":         "for a watcher View.Report",
		"tells every seat":        "for every other seat View.Report",
		"tells the bots":          "for every other seat View.Party",
		"watcher overhears":       "for a watcher View.Report",
		"all overhear":            "for every other seat View.Report",
	} {
		t.Run(flaw, func(t *testing.T) {
			wantFailure(t, want, func(t testing.TB) { gametest.Check(t, newParty(flaw)) })
		})
	}
}

func TestASeatWithNoOutcomeIsNamedBriefly(t *testing.T) {
	var r recorder
	gametest.Check(&r, newParty("only winners end"))
	if !strings.Contains(r.failures, "have no Outcome") || strings.Contains(r.failures, "move 1:") {
		t.Errorf("want the seats and no moves, got:\n%s", r.failures)
	}
}
