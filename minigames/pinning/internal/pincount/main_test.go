package main

import (
	"strings"
	"testing"
)

func TestCounts(t *testing.T) {
	// A figure of eight holds if both its curls are pinned, whatever is outside it.
	const want = "2\t2\t1\t1\n"
	for _, input := range []string{
		"[[1,1,2,2]]\n", "[[0,0,-70,-70]]", "\ufeff [ [a, a, b, b] ]\r\n\r\n", "[(1, 2, 2, 1)]\n",
	} {
		var out strings.Builder
		if err := count(strings.NewReader(input), &out); err != nil || out.String() != want {
			t.Errorf("%q: got %q and %v, want %q", input, out.String(), err, want)
		}
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"eight\t[[1,1,2,2]]":     "want only a PD code",
		"[[1,1,2,2]":             "want only a PD code",
		"[[1,1,2]]":              "crossing 1 has 3 arcs",
		"[[1,1,2,3]]":            "arc 2 should have two ends",
		"[]":                     "the loop has 0 crossings",
		strings.Repeat("[", 1e5): "bufio.Scanner: token too long",
	} {
		var out strings.Builder
		err := count(strings.NewReader("[[1,1,2,2]]\n"+line), &out)
		if err == nil || !strings.Contains(err.Error(), "line 2: "+want) || strings.Count(out.String(), "\n") != 1 {
			t.Errorf("%.20q: got %q and %v", line, out.String(), err)
		}
	}
}
