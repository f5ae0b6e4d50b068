//go:build unix

package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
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
	for words := range slices.Chunk(commandWords(t, ada), 30) {
		s.write("mine.js", `game({ id: "mine", title: "Mine", verbs: { `+strings.Join(words, `: "Win", `)+`: "Win" },
			setup: () => ({}), play(s) { s.won = true; }, result: (s) => s.won && win(), view: (s) => s.won ? "Won" : "Move" });`)
		_, warnings, _ := s.run("", "game", "check", "mine.js")
		for _, word := range words {
			want := "admins must type"
			if slices.Contains(everyones, word) {
				want = "players must type"
			}
			got := regexp.MustCompile(`.*"mine ` + word + `"`).FindString(warnings)
			lent := word == "drop" || word == "get" || word == "give"
			if lent && got != "" || !lent && !strings.Contains(got, want) {
				t.Errorf("mend the lists in minigames/internal/conform/warnings.go: %s, which %s in full, gave %q", word, want, got)
			}
		}
	}
}
