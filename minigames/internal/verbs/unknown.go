package verbs

import (
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// explainUnknown answers a line that is no command in terms of the player's game.
func (vs *Verbs) explainUnknown(e mud.UnknownCommand) error {
	id := vs.Where.Of(e.Session).Game
	g := vs.Games.Find(id)
	word, _ := text.Cut(strings.ToLower(e.Line))
	switch {
	case word == id:
		return text.Refuse(text.Str("There is no such command just now: that game has been taken away. Your place in it is kept. See "),
			text.Cmd("games"), text.Str("."))
	case g == nil:
		return nil
	case slices.Contains(g.Lacks, word):
		return lacks(g, word)
	case len(e.Phrases) > 0:
		return text.Refusef("%s has no %s. Did you mean %s?", g.Info.Title, word, text.List(e.Phrases, "or"))
	}
	return bareMove(g, e.Line)
}

// lacks answers one of the engine's verbs that a game does not have.
func lacks(g *registry.Game, verb string) error {
	return g.Refuse(g.Info.Title+" has no "+verb+".", "help")
}

// bareMove answers a lone word that has the length of a move, as a guess does,
// with the command that would play it. Otherwise it returns nil.
func bareMove(g *registry.Game, line string) error {
	word, rest := text.Cut(line)
	if rest != "" {
		return nil
	}
	for _, v := range g.Info.Verbs {
		if v.Kind == game.Turn && len(v.Example) == len(word) && len(word) > 2 && !strings.Contains(v.Example, " ") {
			return text.Refuse(text.Str("Nothing was played. To play that, type "), text.Example(g.Info.ID+" "+v.Name+" "+word))
		}
	}
	return nil
}
