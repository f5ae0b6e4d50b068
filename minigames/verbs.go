package minigames

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A verb is a word after a game's command, from the game, its module or the engine.
type verb struct {
	game.Verb
	run    func(*mud.Session, game.Move) error
	engine bool
	exact  bool // a prefix will not do
}

type engineVerb struct {
	verb
	offered bool
}

func (g *hosted) engineVerbs() []engineVerb {
	daily, levels := g.Info.Daily, len(g.Info.Levels) > 0
	begin := "Begin or resume today's puzzle"
	if !daily {
		begin = "Begin or resume your next level"
	}
	v := func(offered bool, name, args, help string, run func(*mud.Session, string) error) engineVerb {
		return engineVerb{verb{
			Verb: game.Verb{Name: name, Args: args, Help: help}, engine: true, exact: name == "giveup",
			run: func(s *mud.Session, move game.Move) error { return run(s, strings.ToLower(move.Args)) },
		}, offered}
	}
	return []engineVerb{
		v(true, "start", "", begin, g.start),
		v(true, "board", "", "Show the position", g.board),
		v(g.can(game.Hints), "hint", "", "A nudge; ask again for more", g.hint),
		v(g.can(game.Undo), "undo", "", "Take back your last move", g.undo),
		v(true, "giveup", "", "Resign", g.giveUp),
		v(g.can(game.Replay), "replay", "[N|next|back|end]", "Step through a finished game", g.replay),
		v(g.can(game.Solutions), "solutions", "", "After a perfect result, the other best answers", g.solutions),
		v(true, "boast", "", "Tell the room how you did", g.boast),
		v(true, "share", "", "Your result, to copy elsewhere", g.share),
		v(true, "stats", "", "Your record", g.stats),
		v(daily, "top", "[week|streak]", "The rankings", g.top),
		v(daily, "practice", "", "A fresh puzzle, unranked", g.practice),
		v(daily, "archive", "[DATE]", "A past day's puzzle, unranked", g.archive),
		v(levels, "levels", "", "List the levels", g.levels),
		v(levels, "level", "N", "Open or resume a level", g.level),
		v(levels, "clear", "", "Start this level afresh", g.clear),
		v(true, "rules", "", "How to play, and who to thank", g.showRules),
		v(true, "help", "", "This list", g.help),
	}
}

// command runs what follows the game's name.
func (g *hosted) command(s *mud.Session, line string) error {
	word, args := text.Cut(line)
	if word == "" {
		return g.overview(s)
	}
	v, err := g.find(strings.ToLower(word))
	if err != nil {
		return err
	}
	move := game.Move{Verb: v.Name, Args: args}
	if v.Body {
		words := make([]string, v.Words)
		for i := range words {
			if words[i], args = text.Cut(args); words[i] == "" {
				return text.Refuse(text.Str("Type it like this: "), text.Usage(g.Info.ID+" "+v.Name, v.Args))
			}
		}
		move.Args = strings.Join(words, " ")
		if move.Body, err = s.Body(args); err != nil {
			return err
		}
	}
	return v.run(s, move)
}

func (g *hosted) find(word string) (verb, error) {
	var names, matches []string
	var match verb
	for _, v := range g.verbs {
		if v.Name == word {
			return v, nil
		}
		names = append(names, v.Name)
		if strings.HasPrefix(v.Name, word) && !v.exact {
			matches, match = append(matches, v.Name), v
		}
	}
	switch {
	case len(matches) == 1:
		return match, nil
	case len(matches) > 1:
		slices.Sort(matches)
		return verb{}, text.Refusef("Did you mean %s?", text.List(matches, "or"))
	case strings.HasPrefix("giveup", word):
		return verb{}, text.Refuse(text.Str("If you mean it, type "), text.Code.Str(g.Info.ID+" giveup"), text.Str(" in full."))
	case slices.ContainsFunc(g.engineVerbs(), func(v engineVerb) bool { return v.Name == word }):
		return verb{}, g.refuse(g.Info.Title+" has no "+word+".", "help")
	}
	if nearest := text.Nearest(word, names); nearest != "" {
		return verb{}, text.Refuse(text.Str("Did you mean "), text.Code.Str(g.Info.ID+" "+nearest), text.Str("?"))
	}
	first := g.verbs[0]
	return verb{}, text.Refuse(text.Strf("%s has no such verb. Try ", g.Info.Title),
		text.Usage(g.Info.ID+" "+first.Name, first.Args), text.Str(" or "), g.cmd("help"), text.Str("."))
}

func (g *hosted) verbTable() text.Doc {
	var own, shared text.Table
	for _, v := range g.verbs {
		usage := text.Usage(g.Info.ID+" "+v.Name, v.Args)
		if v.exact {
			usage.Command += " " // too final for a single click
		}
		if row := []text.Line{{usage}, {text.Str(v.Help)}}; v.engine {
			shared = append(shared, row)
		} else {
			own = append(own, row)
		}
	}
	return text.Doc{own, text.Line{}, shared}
}

func (g *hosted) help(s *mud.Session, _ string) error {
	s.Send(append(text.Doc{text.Line{text.Title.Str(g.Info.Title)}}, g.verbTable()...)...)
	return nil
}

func (g *hosted) showRules(s *mud.Session, _ string) error {
	doc := append(text.Doc{text.Line{text.Title.Str(g.Info.Title + ": rules")}}, g.Info.Rules...)
	if len(g.Info.Rules) == 0 {
		doc = append(doc, text.Line{text.Str(g.Info.Blurb)})
	}
	if g.Info.Credit != "" {
		doc = append(doc, text.Line{}, text.Line{text.Faint.Str(g.Info.Credit)})
	}
	s.Send(doc...)
	return nil
}
