package tty_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/tty"
)

func TestLinesEndInAnyWay(t *testing.T) {
	input := iotest.OneByteReader(strings.NewReader("\ufeffa\r\nb\r\rc\n\n123456\n12345\nlast"))
	next := tty.Lines(input, 5)
	var got []string
	for line, err := next(); !errors.Is(err, io.EOF); line, err = next() {
		if errors.Is(err, mud.ErrLineTooLong) {
			line = "too long"
		}
		got = append(got, line)
	}
	if want := []string{"a", "b", "", "c", "", "too long", "12345", "last"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinesAreDecodedHoweverTheyAreSplit(t *testing.T) {
	for input, want := range map[string][]string{
		"\xff\xfe\xe9\x00\r\x00\n\x00\x0a\x01\x3c\xd8\xb2\xdf": {"é", "Ċ🎲"},
		"\xfe\xff\x00\xe9\x00\r\x00\n\x01\x0a\xd8\x3c\xdf\xb2": {"é", "Ċ🎲"},
		"\ufeffé\nsay hi":   {"é", "say hi"},
		"caf\xe9\n\xff\xfe": {"caf\xe9", "\xff\xfe"}, // a password keeps its bytes
	} {
		for _, in := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			next := tty.Lines(in, 20)
			var got []string
			for line, err := next(); err == nil; line, err = next() {
				got = append(got, line)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q gave %q, want %q", input, got, want)
			}
		}
	}
}

// A silence stands for a sender who is waiting for a reply.
type silence struct{ t *testing.T }

func (s silence) Read([]byte) (int, error) {
	s.t.Error("it waited for more than the line")
	return 0, io.EOF
}

func TestAShortFirstLineDoesNotWaitForMore(t *testing.T) {
	for _, want := range []string{"", "n"} {
		got, err := tty.Lines(io.MultiReader(strings.NewReader(want+"\n"), silence{t}), 20)()
		if got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestTheEnvironmentDescribesTheTerminal(t *testing.T) {
	for env, want := range map[string]mud.Terminal{
		"":                                     {},
		"TERM=dumb COLORTERM=truecolor":        {},
		"TERM=xterm LANG=en_GB.UTF-8 LC_ALL=C": {Colors: 16},
		"TERM=tmux-256color LANG=C.utf8":       {Colors: 256, Unicode: true},
		"TERM=xterm COLORTERM=24bit":           {Colors: 1 << 24},
		"TERM=xterm NO_COLOR=1 LANG=C.UTF-8":   {Unicode: true},
		"WT_SESSION=1":                         {Colors: 1 << 24, Unicode: true},
	} {
		variables := map[string]string{}
		for pair := range strings.FieldsSeq(env) {
			name, value, _ := strings.Cut(pair, "=")
			variables[name] = value
		}
		if got := tty.Describe(func(name string) string { return variables[name] }); got != want {
			t.Errorf("%s: got %+v, want %+v", env, got, want)
		}
	}
}
