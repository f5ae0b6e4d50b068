//go:build unix

package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/minigames/game"
)

// commandWords finds every name and alias that a player has, listed or not. Help
// completes a prefix unless that is itself a word, so each word is also tried with
// every letter after it.
func commandWords(t *testing.T, c *client) (words []string) {
	naming := regexp.MustCompile(`^(?:Did you mean ((?:\w+, )*\w+ or \w+)\?|If you mean it, type (\w+) in full|` +
		`([a-z]+)\b.*?(?:\(or (.*)\))?\r?\n)`)
	c.do("set width 500")
	for stems := []string{""}; len(stems) > 0; stems = stems[1:] {
		for _, ending := range append(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), "") {
			named := naming.FindStringSubmatch(strings.TrimLeft(c.do("help "+stems[0]+ending), "> \r\n"))
			if named == nil {
				continue
			}
			for _, word := range regexp.MustCompile(`[a-z]+`).FindAllString(strings.Join(named[1:], " "), -1) {
				if word != "or" && !slices.Contains(words, word) {
					words, stems = append(words, word), append(stems, word)
				}
			}
		}
	}
	for _, want := range []string{"say", "quit", "l", "ne", "northwest", "deleteaccount", "keys", "drop", "nim"} {
		if !slices.Contains(words, want) {
			t.Fatalf("%s was not found among %v", want, words)
		}
	}
	return words
}

func TestTheKitWarnsOfEveryStockCommand(t *testing.T) {
	s := newSite(t)
	v := s.serve("--ssh", "127.0.0.1:0")
	ada := v.join("Ada")
	everyones := commandWords(t, ada)
	s.ok("admin", "grant", "Ada")
	for _, word := range commandWords(t, ada) {
		got := strings.Join(dropin.Warnings(game.Info{ID: "mine", Verbs: []game.Verb{{Name: word}}}), "")
		want := "admins must type"
		if slices.Contains(everyones, word) {
			want = "players must type"
		}
		lent := word == "drop" || word == "get" || word == "give"
		if lent && got != "" || !lent && !strings.Contains(got, want) {
			t.Errorf("mend the lists in minigames/internal/conform/warnings.go: %s, which %s in full, gave %q", word, want, got)
		}
	}
}
