//go:build unix

package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// asSaved returns text as each kind of editor on Windows saves it.
func asSaved(t *testing.T, text string) (files []string) {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		file, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		must(t, err)
		files = append(files, file)
	}
	return files
}

func TestAScriptPlaysTheSameInAnyEncoding(t *testing.T) {
	const script = "say café\nmystery test NNsNmANNSAMN 1\nincr\npost flare\n.\n"
	play := func(input string) string {
		return newSite(t).feed(input, "play", "--clock", "2027-01-15T12:00:00Z", "--secret", "sesame-seed")
	}
	want := play(script)
	has(t, want, `"cafe"`, "Log: flare, finished")
	for _, file := range asSaved(t, script) {
		if got := play(file); got != want {
			t.Errorf("%q gave:\n%s\nwant:\n%s", file, got, want)
		}
	}
}

func TestAPasswordIsTheSameInAnyEncoding(t *testing.T) {
	s := newSite(t)
	v := s.serve()
	v.join("Ada")
	for i, mark := range []string{"\ufeff", "", "\ufeff", ""} {
		word := playerName("sésame ", i)
		s.feed(asSaved(t, word+"\n")[i], "admin", "passwd", "Ada")
		has(t, v.joinWith(mark+"Ada", word).do("who"), "Ada")
	}
}

func TestAPastedMarkIsNoPartOfAProgram(t *testing.T) {
	const want = "line 1, column 6"
	s := newSite(t)
	s.write("marked.mm", "\ufeffincr vist")
	has(t, s.feed("mystery test NNsNmANNSAMN 1 @marked.mm\n", "play"), want)
	ada := newSite(t).serve().join("Ada")
	has(t, ada.do("mystery test NNsNmANNSAMN 1\r\n\ufeffincr vist\r\n."), want)
	has(t, ada.do("mystery test NNsNmANNSAMN 1 \ufeffincr vist"), want)
}
