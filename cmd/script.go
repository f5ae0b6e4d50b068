package cmd

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A scriptName is the name of a JavaScript game's file, with which its messages begin.
type scriptName string

// scriptAt returns "" unless a path is that of a script.
func scriptAt(path string) scriptName {
	if info, err := os.Stat(path); !strings.EqualFold(filepath.Ext(path), ".js") || err == nil && info.IsDir() {
		return ""
	}
	return scriptName(filepath.Base(path))
}

// entries splits what a script has printed into what each console.log did.
func (name scriptName) entries(printed string) (entries []string) {
	for line := range strings.SplitSeq(strings.TrimSpace(printed), "\n") {
		if entries == nil || strings.HasPrefix(line, string(name)+":") {
			entries = append(entries, line)
		} else {
			entries[len(entries)-1] += "\n" + line
		}
	}
	return entries
}

// mistake finds "dice.js:12: why" in a message, and drops what the engine has put before it.
func (name scriptName) mistake(message string) (mistake string, found bool) {
	// A limit is named before its line: "it took too long: dice.js:12; the limit is 10s".
	parts := regexp.MustCompile(`(?s)([^:\n]*: )?(` + regexp.QuoteMeta(string(name)) + `:\d+)(.*)`).FindStringSubmatch(message)
	if name == "" || parts == nil {
		return "", false
	}
	what, where, rest := strings.Trim(parts[1], ": "), parts[2], parts[3]
	if strings.HasPrefix(rest, ":") {
		return where + inScriptTerms(rest), true
	}
	return where + ": " + what + rest, true
}

// explain words the faults that loading or checking a script has found, each beginning with the file's name.
func (name scriptName) explain(err error) string {
	faults := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults = joined.Unwrap()
	}
	var explained, headings []string
	for _, fault := range faults {
		words, located := name.mistake(fault.Error())
		if !located {
			words = string(name) + ": " + inScriptTerms(strings.TrimPrefix(fault.Error(), string(name)+": "))
		} else if move := failedMove.FindStringSubmatch(fault.Error()); move != nil {
			words += "\n  and then: " + move[1]
		}
		if heading, _, _ := strings.Cut(words, "\n"); !slices.Contains(headings, heading) {
			explained, headings = append(explained, words), append(headings, heading)
		}
	}
	return strings.Join(explained, "\n")
}

var (
	failedMove = regexp.MustCompile(`\n  (".*?) gave: `)
	// plumbing is what only the author of a Go or WebAssembly game can use.
	plumbing = regexp.MustCompile(`, with Seed sha256.*|it gave a reply that makes no sense: to \w+, ".*": `)
)

// inScriptTerms rewords those of the engine's and the conformance kit's messages that a script can bring about.
func inScriptTerms(message string) string {
	return strings.NewReplacer(
		"give a verb an Example that is legal in the opening position",
		`give a verb an example that is legal in the opening position, as in "guess WORD": { help: "Try a word", example: "crane" }`,
		"does Play have a pointer receiver, as in func (m *match) Play?", "does play change s, and does view show it?",
		"; go:embed can read it from a file", "",
		"; use separate Lines, and roles for colour", "; use a list of lines, and color()",
		"a span must hold", "text in a line must hold",
		"a picture must fit 40 columns, as Rows or as Narrow", "a picture must fit 40 columns",
		"take all chance from Deal.Rand or Deal.Pick", "take all chance from pick, roll, shuffle or Math.random",
		"look for state kept in the Game or a global, a clock, map order, or a View, Hint or Answer that changes the match",
		"keep all that changes in the state",
		"game.Timeout must end a phase that has a Limit", "timeout must end the turn",
		"tier 3's Play and Try lead", "the moves to try lead",
		"has no Turn or Note verb of Info.Verbs", "does not begin with one of the game's verbs",
		"has no Turn verb of Info.Verbs", "does not begin with one of the game's verbs",
		"needs a Length and some Rows", "needs a length and some rows",
		"that Moves lists", "that moves lists", "among the Moves", "among its moves",
		"Solutions must", "solve must", "Hint must", "hint must", "Par must", "par must", "Share must", "share must",
		"the Poster", "the poster", "in Info, ", "in the game's own text, ", "the ID of", "the id of", "have the ID", "have the id",
		"size of Blurb", "size of blurb", "size of Credit", "size of credit",
		"Info.ID", "id", "Info.Title", "title", "Info.Blurb", "blurb", "Info.Credit", "credit", "Info.Poster", "poster",
		"Info.Rules", "rules", "Info.Verbs", "verbs", "Info.Levels", "levels", "Info.Options", "options",
	).Replace(plumbing.ReplaceAllString(message, ""))
}
