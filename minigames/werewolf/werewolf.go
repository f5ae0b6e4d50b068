// Package werewolf is Werewolf, for five to twelve people or bots at a table:
// hidden wolves kill by night, and the village votes someone out by day.
package werewolf

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id = "werewolf"

	killVerb    = "kill"
	seeVerb     = "see"
	saveVerb    = "save"
	sleepVerb   = "sleep"
	howlVerb    = "howl"
	accuseVerb  = "accuse"
	exposeVerb  = "expose"
	vouchVerb   = "vouch"
	readyVerb   = "ready"
	voteVerb    = "vote"
	abstainVerb = "abstain"

	leastSeats, mostSeats = 5, 12

	nightLimit = 90 * time.Second
	dayLimit   = 4 * time.Minute
	voteLimit  = time.Minute
)

//go:embed poster.svg
var poster string

type role string

const (
	wolf     role = "wolf"
	seer     role = "seer"
	doctor   role = "doctor"
	villager role = "villager"
	// notWolf is all that the seer learns of anyone else.
	notWolf role = "not wolf"
)

// withArticle gives "a wolf" or "the seer".
func (r role) withArticle() string {
	switch r {
	case seer, doctor:
		return "the " + string(r)
	case notWolf:
		return "not a wolf"
	}
	return "a " + string(r)
}

func wolvesAmong(seats int) int { return (seats - 1) / 3 }

type werewolf struct{}

type puzzle struct {
	Roles []role `json:"roles"`
	// Seed picks a victim when the wolves do not.
	Seed uint64 `json:"seed"`
	// Unrevealed keeps the roles of those who are out a secret until the end.
	Unrevealed bool `json:"unrevealed,omitempty"`
}

// New returns the game.
func New() game.Game[puzzle] { return werewolf{} }

func (werewolf) Info() game.Info {
	secret := func(name, args, help string) game.Verb {
		v := game.Verb{Name: name, Args: args, Help: help, Secret: true}
		if args != "" {
			v.Example = "Bob"
		}
		return v
	}
	public := func(name, args, help string) game.Verb {
		v := secret(name, args, help)
		v.Secret, v.Reported = false, true
		return v
	}
	return game.Info{
		ID:     id,
		Title:  "Werewolf",
		Blurb:  "Someone at this table is a wolf. Find out who before they eat the village.",
		Credit: "Dimitry Davidoff invented the game as Mafia, and Andrew Plotkin gave it wolves.",
		Rules:  rulesText(),
		Poster: poster,
		Verbs: []game.Verb{
			secret(voteVerb, "NAME", "Vote someone out, in secret"),
			secret(abstainVerb, "", "Vote for nobody"),
			public(accuseVerb, "NAME", "By day: point at someone, and be ready to vote"),
			public(readyVerb, "", "By day: be ready to vote"),
			public(exposeVerb, "NAME", "By day: claim that you are the seer and saw a wolf"),
			public(vouchVerb, "NAME", "By day: claim that you are the seer and saw no wolf"),
			secret(killVerb, "NAME", "At night, as a wolf: choose the victim"),
			secret(seeVerb, "NAME", "At night, as the seer: learn if they are a wolf"),
			secret(saveVerb, "NAME", "At night, as the doctor: keep them alive"),
			secret(sleepVerb, "", "At night: do nothing"),
			{
				Name: howlVerb, Args: "WORDS", Example: "who next?", Help: "As a wolf: talk to the other wolves",
				Kind: game.Note, Secret: true, Anytime: true,
			},
		},
		Options: []game.Option{
			{Name: "doctor", Help: "One villager is the doctor", Choices: []string{"on", "off"}},
			{Name: "reveal", Help: "Show the roles of the dead", Choices: []string{"on", "off"}},
		},
		RulesNumber: 2,
		Hidden:      true,
		MinSeats:    leastSeats,
		Seats:       mostSeats,
		Abilities:   game.Bots,
	}
}

func (werewolf) Deal(_ context.Context, deal game.Deal) (puzzle, error) {
	roles := append(slices.Repeat([]role{wolf}, wolvesAmong(deal.Seats)), seer)
	if deal.Option("doctor") != "off" {
		roles = append(roles, doctor)
	}
	for len(roles) < deal.Seats {
		roles = append(roles, villager)
	}
	dice := deal.Rand()
	dice.Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
	return puzzle{Roles: roles, Seed: dice.Uint64(), Unrevealed: deal.Option("reveal") == "off"}, nil
}

func (werewolf) Start(_ context.Context, p puzzle) (game.Match, error) {
	if len(p.Roles) < leastSeats || len(p.Roles) > mostSeats {
		return nil, fmt.Errorf("werewolf cannot be played by %d", len(p.Roles))
	}
	return newMatch(p), nil
}

func usage(verb string) text.Span   { return text.Usage(id+" "+verb, "NAME") }
func command(verb string) text.Span { return text.Cmd(id + " " + verb) }

// talk is no link, since a game file may link only to its own command.
func talk() text.Span { return text.Code.Str("say WORDS") }

func rulesText() text.Doc {
	example := func(verb string) text.Line { return text.Line{text.Example(id + " " + verb)} }
	return text.Doc{
		text.Linef("Wolves hide among the villagers: one at a table of 5 or 6, two from 7, three from 10. " +
			"The village wins when the last wolf is gone. The wolves win when they are as many as the rest. " +
			"The dead watch, and still win with their side."),
		text.Line{},
		text.Line{text.Title.Str("Night")},
		text.Linef("Everyone moves at once, in secret. Nobody is killed on the first night."),
		text.Table{
			{{usage(killVerb)}, text.Linef("A wolf. The last wolf to choose decides; if none does, chance does.")},
			{{usage(seeVerb)}, text.Linef("The seer learns whether they are a wolf.")},
			{{usage(saveVerb)}, text.Linef("The doctor guards anyone, but not two nights running.")},
			{example(sleepVerb), text.Linef("Everyone else.")},
			{{text.Usage(id+" "+howlVerb, "WORDS")}, text.Linef("Wolves talk in private, at any hour.")},
		},
		text.Line{},
		text.Line{text.Title.Str("Day")},
		text.Line{
			text.Str("Talk with "), talk(),
			text.Strf(" until everyone is ready, or for %.0f minutes. Bots hear only these:", dayLimit.Minutes()),
		},
		text.Table{
			{{usage(accuseVerb)}, text.Linef("Point at a suspect, and be ready. The last word carries most weight.")},
			{{usage(exposeVerb)}, text.Linef("Claim that you are the seer, and that they are a wolf. Anyone may lie.")},
			{{usage(vouchVerb)}, text.Linef("Claim that you are the seer, and that they are not.")},
			{example(readyVerb), text.Linef("Be ready to vote.")},
		},
		text.Line{},
		text.Line{text.Title.Str("The vote")},
		text.Line{
			text.Str("Type "), usage(voteVerb), text.Str(" or "), text.Example(id + " " + abstainVerb),
			text.Str(". Votes are shown once all are in. Whoever has most is out, and their role is shown. A tie spares everyone."),
		},
		text.Line{},
		text.Line{
			text.Str("To help the wolves, a table can do without the doctor, or keep the roles of the dead a secret: see "),
			command("options"), text.Str("."),
		},
	}
}
