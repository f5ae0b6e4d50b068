// Package lasertag is laser tag in the cellar: a game that is played across rooms,
// with things to carry. It uses only what any module may, so it can be copied as the
// start of another.
package lasertag

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	id            = "lasertag"
	title         = "Laser Tag"
	boastsAMinute = 3
	blurb         = "Two minutes in a dark cellar, against friends or drones."
)

//go:embed poster.svg
var poster string

// A game is one server's cellar.
type game struct {
	host    *mud.Host
	world   *behaviors.World
	tallies mud.Behavior[tally]
	loans   *behaviors.Timer // for each blaster, when to ask for it back
	boasts  *mud.Quota
	cellar

	// lineup is held while players join, or a round begins or ends, so that none finds another half done.
	lineup sync.Mutex
	// mu guards the rest. The world calls back into the game, so nobody is moved
	// and nothing handed over while it is held.
	mu    sync.Mutex
	round *round // nil between rounds
	last  *round
}

// Module returns laser tag, named "lasertag".
func Module() mud.Module {
	return mud.Module{Name: id, Title: title, Stock: true, Needs: []mud.Module{behaviors.Module()}, Setup: setUp}
}

func setUp(h *mud.Host) error {
	world, err := mud.Need[*behaviors.World](h)
	if err != nil {
		return err
	}
	g := &game{host: h, world: world, tallies: mud.NewBehavior[tally](h, "tally"), boasts: mud.NewQuota(h, boastsAMinute, time.Minute)}
	g.loans = behaviors.NewTimer(h, "loans", g.recall)
	g.build()
	h.AddCommand(mud.Command{
		Name: id, Group: "Games", Summary: title + ", against friends or drones",
		Verbs: []string{"start", "join", "leave", "score", "stats", "boast", "rules"}, Help: manual(), Run: g.run,
	})
	h.AddCommands(g.shortcuts)
	h.AddCard(mud.Card{ID: id, Title: title, Blurb: blurb, Poster: poster, Command: id + " start", Progress: g.progress})

	// A round is too short to be worth saving, so every start finds the rack full.
	mud.Guard(h, func(mud.Starting) error {
		g.restock()
		return nil
	})
	mud.Guard(h, g.vetTransfer)
	mud.Guard(h, g.explainUnknown)
	mud.On(h, g.afterLogin)
	mud.On(h, g.afterTransfer)
	mud.On(h, g.afterWalk)
	mud.On(h, func(e mud.Quitting) { g.withdraw(e.Session) })
	mud.On(h, g.afterLogout)
	mud.On(h, g.forget)
	return nil
}

type verb struct {
	args string // "" if it takes none
	run  func(s *mud.Session, args string) error
}

func (g *game) verbs() map[string]verb {
	bare := func(run func(*mud.Session) error) verb {
		return verb{run: func(s *mud.Session, _ string) error { return run(s) }}
	}
	return map[string]verb{
		"start": bare(g.start), "join": {"[red|blue]", g.join}, "leave": bare(g.leave), "score": bare(g.score),
		"stats": bare(g.stats), "boast": bare(g.boast), "help": bare(g.help), "rules": bare(g.help),
		// These also serve a host in which another module has taken the word.
		"shoot": {"[DIRECTION]", g.shoot}, "recharge": {"", g.recharge},
	}
}

func (g *game) run(s *mud.Session, args string) error {
	word, rest := text.Cut(args)
	if word == "" {
		return g.overview(s)
	}
	verbs := g.verbs()
	matches := text.Complete(word, slices.Collect(maps.Keys(verbs)))
	switch {
	case len(matches) == 0:
		return cmp.Or(explainSynonym(word), text.Refuse(text.Str("Laser tag has no such verb. See "), command("help"), text.Str(".")))
	case len(matches) > 1:
		return text.Refusef("Did you mean %s?", text.List(matches, "or"))
	case verbs[matches[0]].args == "" && rest != "":
		return text.Refuse(text.Str("Nothing was done, since "), text.Code.Str(id+" "+matches[0]), text.Str(" takes no more words."))
	}
	return verbs[matches[0]].run(s, rest)
}

// shortcuts lets a player in a round type a verb alone.
func (g *game) shortcuts(s *mud.Session) (commands []mud.Command) {
	if !g.isPlaying(s.Player().Thing) {
		return nil
	}
	for name, v := range g.verbs() {
		commands = append(commands, mud.Command{Name: name, Args: v.args, Help: manual(), Bare: v.args == "", Run: v.run})
	}
	return commands
}

func command(verb string) text.Span { return text.Cmd(id + " " + verb) }

func (g *game) overview(s *mud.Session) error {
	if radar := g.radar(s); radar != nil {
		s.Send(radar...)
		return nil
	}
	progress, err := g.progress(s.Player().Thing)
	if err == nil {
		s.Send(slices.Concat(text.Doc{text.Line{text.Title.Str(title)}, text.Line{text.Str(blurb)}}, progress,
			text.Doc{text.Line{text.Faint.Str("Next: "), command("start"), text.Str(", "), command("help")}})...)
	}
	return err
}

func (g *game) help(s *mud.Session) error {
	way := text.Line{command("start"), text.Str(" takes you to the arena from anywhere, with a blaster in your hand.")}
	if g.world.Exits(parlour)["down"] == g.armoury {
		way = append(way, text.Strf(" On foot, the rack is down from %s.", g.world.RoomName(parlour)))
	}
	s.Send(append(text.Doc{text.Line{text.Title.Str(title)}, way}, manual()...)...)
	return nil
}

func manual() text.Doc {
	row := func(usage text.Span, does string) []text.Line { return []text.Line{{usage}, {text.Str(does)}} }
	return text.Doc{
		text.Linef("Red plays Blue for two minutes, and drones fill out the smaller team. A shot flies straight along the exits, " +
			"and tags the first enemy that it meets: 1 point in your own room, 2 in the next and 3 beyond."),
		text.Linef("A blaster holds %d shots, and fires once a second. Recharge it at a post, but not at the same one twice running. "+
			"If you are tagged, you come back at your base. When a drone takes aim, shoot first or step out of line.", fullCharge),
		text.Table{
			row(command("start"), "Begin a round, or join the one under way"),
			row(text.Usage(id+" join", "[red|blue]"), "Take a blaster, and wait for friends"),
			row(text.Usage("shoot", "[DIRECTION]"), "Fire along an exit, or across your own room"),
			row(text.Example("recharge"), "Fill your blaster at a post"),
			row(text.Cmd("look"), "See the radar; in a browser, tap it to shoot or move"),
			row(command("score"), "The scoreboard"),
			row(command("leave"), "Hand in your blaster"),
			row(command("stats"), "Your record"),
			row(command("boast"), "Tell the room of your last round"),
		},
	}
}

// explainUnknown answers a command that a blaster or a post would have given, or
// that a player in a round has guessed at.
func (g *game) explainUnknown(e mud.UnknownCommand) error {
	switch word, _ := text.Cut(strings.ToLower(e.Line)); {
	case word == "shoot":
		return text.Refuse(text.Str("You have no blaster. To play laser tag: "), command("start"))
	case word == "recharge":
		return noPost()
	case g.isPlaying(e.Session.Player().Thing):
		return explainSynonym(word)
	}
	return nil
}

func explainSynonym(word string) error {
	switch strings.ToLower(word) {
	case "fire":
		return text.Refuse(text.Str("To fire your blaster: "), text.Usage("shoot", "[DIRECTION]"))
	case "reload":
		return text.Refuse(text.Str("To reload, at a charging post: "), text.Example("recharge"))
	}
	return nil
}
