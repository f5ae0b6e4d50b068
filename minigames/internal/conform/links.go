package conform

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	// openingVerbs are the engine's verbs by which one game may point to another.
	openingVerbs = "start resume rules help stats top practice archive levels level"
	// serverCommands are the stock commands that a game has cause to offer.
	serverCommands = "stand help say emote tell reply look go set who games sit watch tables invite"
)

// verbNames lists the words that the engine takes after the game's command.
func (s *subject) verbNames() []string {
	offered := rules.EngineVerbs(s.Info)
	for _, v := range s.Info.Verbs {
		offered[v.Name] = true
	}
	maps.DeleteFunc(offered, func(_ string, has bool) bool { return !has })
	return slices.Sorted(maps.Keys(offered))
}

func (s *subject) inspectLinks(doc text.Doc) *fault {
	for _, command := range links.Commands(doc) {
		if why := s.misleads(command); why != "" {
			return &fault{rule: "a click or suggestion must name this game and one of its verbs", detail: fmt.Sprintf("%q %s", command, why)}
		}
	}
	return nil
}

// misleads says why a command would not do what its author meant, or "".
func (s *subject) misleads(command string) string {
	id := s.Info.ID
	first, verb := firstWords(command)
	if first == id {
		names := s.verbNames()
		if verb == "" || len(text.Complete(verb, names)) == 1 {
			return ""
		}
		if _, lacked := rules.EngineVerbs(s.Info)[verb]; lacked && !s.taught(command) {
			return fmt.Sprintf("has no verb of %s: the engine gives %s only to games that have a use for it", id, verb)
		}
		if nearest := slipFor(verb, names...); nearest != "" {
			return fmt.Sprintf("has no verb of %s; did you mean %q?", id, nearest)
		}
		if s.Sandboxed {
			return "has no verb of " + id
		}
		if !s.taught(command) {
			return fmt.Sprintf("has no verb of %s; if a module adds that verb, show it in Info.Rules", id)
		}
		return ""
	}
	_, alone := s.verb(first)
	_, ours := s.verb(verb)
	switch {
	case s.Sandboxed:
	case alone, slices.Contains(strings.Fields(serverCommands), first):
		return ""
	case ours, slipFor(first, id) != "":
	case verb == "", slices.Contains(strings.Fields(openingVerbs), verb), s.taught(command):
		return ""
	}
	return fmt.Sprintf("does not begin with Info.ID, which is %q", id)
}

// taught reports whether the game's rules show such a command, which is the
// only sign here of one that the game's module adds.
func (s *subject) taught(command string) bool {
	first, second := firstWords(command)
	return slices.ContainsFunc(links.Commands(s.Info.Rules), func(shown string) bool {
		a, b := firstWords(shown)
		return a == first && (b == second || a != s.Info.ID)
	})
}

// slipFor returns the name that a word is surely a slip for, or "". It is
// stricter than a suggestion to a player, as the word may be one of a module's.
func slipFor(word string, names ...string) string {
	name := text.Nearest(word, names)
	if name == "" || name[0] != word[0] {
		return ""
	}
	// Letters may be dropped, doubled or swapped, or one may be changed.
	strange := 0
	for _, letter := range word {
		if !strings.ContainsRune(name, letter) {
			strange++
		}
	}
	if strange > 1 || strange == 1 && !strings.HasPrefix(word, name) && len(word) != len(name) {
		return ""
	}
	return name
}

func firstWords(command string) (first, second string) {
	first, rest := text.Cut(strings.ToLower(command))
	second, _ = text.Cut(rest)
	return first, second
}

// moveOf returns the move that a command makes, if it is one.
func (s *subject) moveOf(command string) (game.Move, bool) {
	first, rest := text.Cut(command)
	word, args := text.Cut(rest)
	if names := text.Complete(word, s.verbNames()); strings.EqualFold(first, s.Info.ID) && len(names) == 1 {
		if v, ok := s.verb(names[0]); ok && recorded(v) {
			return typed(v, args), true
		}
	}
	return game.Move{}, false
}
