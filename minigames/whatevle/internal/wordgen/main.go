// Command wordgen writes Whatevle's word lists, guesses.txt and answers.txt,
// into the current directory. It reads SCOWL, as Debian's scowl installs it.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	debianSCOWL = "/usr/share/dict/scowl"
	wordLength  = 5
	// SCOWL grades words by the size of dictionary that would hold them.
	guessSize  = 80
	answerSize = 35
)

//go:embed excluded.txt
var excluded string

type set map[string]bool

func main() {
	dir := flag.String("scowl", debianSCOWL, "the `folder` of SCOWL's lists")
	flag.Parse()
	files, err := generate(*dir)
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func generate(dir string) (map[string]string, error) {
	guesses, err := read(dir, guessSize, "english", "american", "british", "variant_1")
	if err != nil {
		return nil, err
	}
	common, err := read(dir, answerSize, "english", "american")
	if err != nil {
		return nil, err
	}
	answers := maps.Clone(common)
	maps.DeleteFunc(answers, func(word string, _ bool) bool { return inflected(word, common) })
	for line := range strings.Lines(excluded) {
		words, _, _ := strings.Cut(line, "#")
		for word := range strings.FieldsSeq(words) {
			delete(answers, word)
		}
	}
	return map[string]string{"guesses.txt": list(guesses), "answers.txt": list(answers)}, nil
}

// read returns the words of plain lower-case letters, up to a size of dictionary.
func read(dir string, maxSize int, spellings ...string) (set, error) {
	words := set{}
	for _, spelling := range spellings {
		paths, _ := filepath.Glob(filepath.Join(dir, spelling+"-words.*"))
		if len(paths) == 0 {
			return nil, fmt.Errorf("no %s-words lists in %s: install SCOWL, or give -scowl", spelling, dir)
		}
		for _, path := range paths {
			if size, err := strconv.Atoi(filepath.Ext(path)[1:]); err != nil || size > maxSize {
				continue
			}
			file, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			for word := range strings.FieldsSeq(string(file)) {
				if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
					words[word] = true
				}
			}
		}
	}
	return words, nil
}

// inflected reports whether word is a regular plural or past tense of a stem.
func inflected(word string, stems set) bool {
	if strings.HasSuffix(word, "ss") {
		return false
	}
	for _, rule := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ed", ""}, {"ed", "e"}, {"ied", "y"}} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && stems[stem+rule[1]] {
			return true
		}
	}
	return false
}

func list(words set) string {
	var b strings.Builder
	for _, word := range slices.Sorted(maps.Keys(words)) {
		if len(word) == wordLength {
			b.WriteString(word + "\n")
		}
	}
	return b.String()
}
