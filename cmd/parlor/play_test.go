//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestPlayRunsAPipeToItsEndAndRemembers(t *testing.T) {
	s := newSite(t)
	s.env = []string{"TERM=xterm-256color", "LANG=C.UTF-8", "PARLOR_CLOCK=2027-01-15T12:00:00Z"}
	out := s.feed("whatevle start\r\n"+strings.Repeat("x", 20000)+"\nwhatevle guess bakes\rwho\ntime", "play")
	has(t, out, "\nNext puzzles in", "Local", "too long")
	if odd := regexp.MustCompile(`[^ -~\n]`).FindString(out); odd != "" || !strings.HasSuffix(out, "\n") {
		t.Errorf("want whole lines of plain ASCII, got %q", out)
	}
	if board := s.feed("whatevle board\n", "play"); missesOn(t, board) != 1 {
		t.Errorf("Local's guess is gone:\n%s", board)
	}
	other := s.feed("whatevle start\nwho\nquit\ntime\n", "play", "--name", "ada")
	has(t, other, "Ada")
	lacks(t, other, "Next puzzles in")
	if missesOn(t, other) != 0 {
		t.Errorf("Ada has Local's guess:\n%s", other)
	}
	s.fails(`cannot play as "R2D2"`, "play", "--name", "R2D2")
	s.holdsOnly("parlor.db")
}

func TestPlayLosesNothingOfALongScript(t *testing.T) {
	out := newSite(t).feed(strings.Repeat("help\ntime\n", 1000), "play")
	if got := strings.Count(out, "Next puzzles in"); got != 1000 {
		t.Errorf("%d of 1000 replies", got)
	}
}

func TestPlayPointsToTheServerThatHasTheDatabase(t *testing.T) {
	s := newSite(t)
	s.fails("telnet "+strings.Replace(s.serve().addr, ":", " ", 1), "play")
}

func TestPlayEndsCleanlyAtCtrlC(t *testing.T) {
	c := newSite(t).command("play")
	_, err := c.StdinPipe()
	must(t, err)
	stdout, err := c.StdoutPipe()
	must(t, err)
	must(t, c.Start())
	screen := client{in: bufio.NewReader(stdout)}
	_, err = screen.until("\n> ")
	must(t, err)
	must(t, c.Process.Signal(os.Interrupt))
	rest, _ := io.ReadAll(screen.in)
	has(t, string(rest), "saved")
	must(t, c.Wait())
}

func TestPlayReadsProgramFiles(t *testing.T) {
	s := newSite(t)
	s.env = []string{"PARLOR_CLOCK=2027-01-15T12:00:00Z", "HOME=" + s.dir}
	s.write("my mini.mm", "\xff\xfe"+strings.Join(strings.Split("incr\r\npost flare", ""), "\x00")+"\x00") // UTF-16
	for _, name := range []string{`my mini.mm`, `"my mini.mm"`, `'my mini.mm'`, `my\ mini.mm`, `~/my mini.mm`} {
		has(t, s.feed("mystery test NNsNmANNSAMN 1 @"+name, "play"), "Log: flare, finished")
	}

	s.write("empty.mm", "\ufeff \r\n")
	s.write("photo.mm", "\x89PNG\r\n\x1a\n\x00")
	s.write("novel.mm", strings.Repeat("incr\n", 4000))
	board := s.feed("mystery start\nmystery board", "play")
	for name, want := range map[string]string{"empty.mm": "empty", "photo.mm": "binary", "novel.mm": "too large", "absent.mm": "missing"} {
		has(t, s.feed("mystery submit 1 @"+name, "play"), name+" is", want)
	}
	after := s.feed("mystery board", "play")
	has(t, board, after[strings.Index(after, "\n> "):])

	reply := s.serve().join("Ada").do("mystery test NNsNmANNSAMN 1 @my mini.mm")
	has(t, reply, "only in parlor play")
}

// The secret fixes the dailies alone. Two runs of twelve deals agree by chance less than once in 10^35.
func TestPracticeCannotBeForeseenFromTheSecret(t *testing.T) {
	answers := func() []string {
		out := newSite(t).feed(strings.Repeat("whatevle practice\nwhatevle giveup\n", 12), "play", "--secret", "s", "--clock", "2027-01-15T12:00:00Z")
		return regexp.MustCompile(`Answer: \w+`).FindAllString(out, -1)
	}
	if first, second := answers(), answers(); len(first) != 12 || slices.Equal(first, second) {
		t.Errorf("one run dealt %v, and the next %v", first, second)
	}
}
