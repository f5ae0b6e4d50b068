package mudtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Transcripts plays the commands on a new server three times: in colour with
// Unicode, in plain ASCII at 40 columns, and for a screen reader. It compares
// the results with the files prefix+".color.txt", ".plain.txt" and ".spoken.txt",
// or writes them if the environment variable UPDATE_GOLDEN is set. A command
// may hold the lines of a body.
func Transcripts(t *testing.T, config Config, prefix string, commands ...string) {
	t.Helper()
	for form, settings := range map[string][]string{
		"color":  {"set color 256", "set unicode on"},
		"plain":  {"set width 40"},
		"spoken": {"set screenreader on"},
	} {
		t.Run(form, func(t *testing.T) {
			client := StartWith(t, config).Join("Alice", settings...)
			var transcript strings.Builder
			for _, command := range commands {
				transcript.WriteString("> " + command + "\n" + client.Do(strings.Split(command, "\n")...))
			}
			compare(t, prefix+"."+form+".txt", transcript.String())
		})
	}
}

func compare(t *testing.T, path, got string) {
	t.Helper()
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; run with UPDATE_GOLDEN=1 to write it", err)
	}
	const end = "(the end)"
	gotLines, wantLines := strings.Split(got+end, "\n"), strings.Split(strings.ReplaceAll(string(want), "\r", "")+end, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s:%d differs; run with UPDATE_GOLDEN=1 if that is meant\n got: %q\nwant: %q", path, i+1, gotLines[i], wantLines[i])
		}
	}
}
