package wire

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const testLineLimit, testSubLimit = 16, 8

// streams are inputs and the events that they must give, however they are split.
var streams = []struct {
	name, in string
	want     []string
}{
	{"CR LF", "who\r\nlook\r\n", []string{"line who", "line look"}},
	{"LF", "who\n", []string{"line who"}},
	{"CR NUL", "who\r\x00look\r\n", []string{"line who", "line look"}},
	{"CR", "who\rlook\r", []string{"line who", "line look"}},
	{"two line ends", "a\r\x00\r\nb\n\n", []string{"line a", "line ", "line b", "line "}},
	{"a command inside CR LF", "a\r\xff\xf1\nb\n", []string{"line a", "line b"}},
	{"an unfinished line", "who\nloo", []string{"line who"}},

	{"backspace", "whx\bo\r\n", []string{"line who"}},
	{"delete", "whx\x7fo\r\n", []string{"line who"}},
	{"erasing takes a whole character", "aé\x7f🟩\bb\n", []string{"line ab"}},
	{"a joined emoji", "a👩\u200d💻\bb\n", []string{"line ab"}},
	{"the second of two flags", "🇫🇷🇩🇪\x7f\n", []string{"line 🇫🇷"}},
	{"a mark or a selector with its base", "ae\u0301❤\ufe0f\b\xff\xf7\n", []string{"line a"}},
	{"one byte of Latin-1", "a\xe9\xa9\b\n", []string{"line a\xe9"}},
	{"erasing nothing", "a\n\b\x7f\xff\xf7b\n", []string{"line a", "line b"}},
	{"erase character", "whx\xff\xf7o\n", []string{"line who"}},
	{"erase line", "oops\xff\xf8who\n", []string{"line who"}},
	{"a tab separates words", "a\tb\n", []string{"line a b"}},
	{"controls", "a\x00\x03\x04\x07b\n", []string{"line ab"}},

	{"arrow keys", "a\x1b[A\x1bOD\x1b[1;5Cb\n", []string{"line ab"}},
	{"bracketed paste", "\x1b[200~a\x1b[201~\n", []string{"line a"}},
	{"window titles", "a\x1b]0;x\x07b\x1b]0;y\x1b\\c\n", []string{"line abc"}},
	{"an escape ends with its line", "a\x1b]x\nb\x1b[1\nc\x1b\nd\n", []string{"line a", "line b", "line c", "line d"}},
	{"an escape takes no part of a character", "\x1bé\x1b[é\n", []string{"line éé"}},
	{"TinyFugue's accented letter", "caf\x1bC\x1b)s\n", []string{"line cafs"}},

	{"Latin-1 from telnet", "\xe9\xff\xff\n", []string{"line \xe9\xff"}},
	{"Latin-1 from a raw client", "\xe9\xff\nwho\n", []string{"line \xe9\xff", "line who"}},
	{"commands with no meaning here", "w\xff\xf1h\xff\xf9\xff\xf0o\xff\xf6\n", []string{"line who"}},
	{"Ctrl-C", "\xff\xf4\xff\xfd\x06", []string{"253 6"}},
	{"an option that looks like IAC", "\xff\xfb\xffa\n", []string{"251 255", "line a"}},
	{"end of input", "a\n\xff\xec", []string{"line a", "end"}},
	{"end of input inside a line", "a\xff\xecb\n", []string{"line ab"}},

	{"a subnegotiation inside a line", "lo\xff\xfa\x18\x00XTERM\xff\xf0ok\r\n", []string{"sub 24 \x00XTERM", "line look"}},
	{"a doubled 255", "\xff\xfa\x1f\x00\xff\xff\x00\x1e\xff\xf0", []string{"sub 31 \x00\xff\x00\x1e"}},
	{"a 255 left single", "\xff\xfa\x1f\x00\xff\x00\x1e\xff\xf0", []string{"sub 31 \x00\xff\x00\x1e"}},
	{"a payload is not edited", "\xff\xfa\x1f\r\n\b\xf0\xff\xf0", []string{"sub 31 \r\n\b\xf0"}},
	{"Ctrl-C ends a stuck subnegotiation", "\xff\xfa\x18abc\xff\xf4\xff\xfd\x06who\n", []string{"253 6", "line who"}},

	{"a line at the limit", "0123456789abcdef\r\n", []string{"line 0123456789abcdef"}},
	{"a line over it", "0123456789abcdefg\b\b\r\nwho\n", []string{"long line", "line who"}},
	{"a long line erased", "0123456789abcdefg\xff\xf8who\n", []string{"line who"}},
	{"a subnegotiation at the limit", "\xff\xfa\x1812345678\xff\xf0", []string{"sub 24 12345678"}},
	{"one over it", "\xff\xfa\x18123456789\nquit\n\xff\xf0who\n", []string{"long sub 24", "line who"}},
}

// decode describes the events in reads, and checks what holds for any input.
func decode(t *testing.T, reads ...[]byte) (events []string) {
	t.Helper()
	d := NewDecoder(testLineLimit, testSubLimit)
	for _, in := range reads {
		for len(in) > 0 {
			var e Event
			e, in = d.Next(in)
			if len(d.editor.line) > testLineLimit || len(d.sub) > testSubLimit {
				t.Fatalf("holding %q and %q, which is over a limit", d.editor.line, d.sub)
			}
			switch e.Kind {
			case Line:
				if slices.ContainsFunc(e.Data, func(b byte) bool { return b < ' ' || b == del }) {
					t.Fatalf("the line %q has a control character", e.Data)
				}
				events = append(events, "line "+string(e.Data))
			case LongLine:
				events = append(events, "long line")
			case Negotiation:
				events = append(events, fmt.Sprint(e.Verb, e.Option))
			case Sub:
				events = append(events, fmt.Sprintf("sub %d %s", e.Option, e.Data))
			case LongSub:
				events = append(events, fmt.Sprint("long sub ", e.Option))
			case End:
				events = append(events, "end")
			}
		}
	}
	return events
}

func TestEverySplitGivesTheSameEvents(t *testing.T) {
	for _, s := range streams {
		t.Run(s.name, func(t *testing.T) {
			in := []byte(s.in)
			splits := [][][]byte{slices.Collect(slices.Chunk(in, 1))}
			for i := range in {
				for j := i; j < len(in); j++ {
					splits = append(splits, [][]byte{in[:i], in[i:j], in[j:]})
				}
			}
			for _, reads := range splits {
				if got := decode(t, reads...); !slices.Equal(got, s.want) {
					t.Fatalf("reading %q\n got %q\nwant %q", reads, got, s.want)
				}
			}
		})
	}
}

func TestALongLineIsNotKept(t *testing.T) {
	d := NewDecoder(1<<14, 1)
	if event, _ := d.Next([]byte(strings.Repeat("x", 1<<14) + "\n")); len(event.Data) != 1<<14 {
		t.Fatalf("got a line of %d bytes", len(event.Data))
	}
	if kept := cap(d.editor.line); kept > keptCapacity {
		t.Errorf("an idle decoder holds %d bytes", kept)
	}
}

func TestErasingAtTheEndOfALongLine(t *testing.T) {
	for _, cluster := range []string{"x", "🇫🇷", "日", "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿"} {
		d := NewDecoder(1<<14, 1)
		event, _ := d.Next([]byte(strings.Repeat(cluster, 100) + "\b\b\n"))
		if string(event.Data) != strings.Repeat(cluster, 98) {
			t.Errorf("of 100 %q, two backspaces left %q", cluster, event.Data)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for i, s := range streams {
		f.Add([]byte(s.in), uint8(i%4))
	}
	f.Fuzz(func(t *testing.T, in []byte, size uint8) {
		whole, split := decode(t, in), decode(t, slices.Collect(slices.Chunk(in, int(size)+1))...)
		if !slices.Equal(whole, split) {
			t.Fatalf("in one read %q, but in reads of %d %q", whole, int(size)+1, split)
		}

		sub := AppendSub(nil, 201, in)
		d := NewDecoder(1, len(in))
		if e, rest := d.Next(sub); e.Kind != Sub || !bytes.Equal(e.Data, in) || len(rest) > 0 {
			t.Fatalf("as a payload it came back as %+v, leaving %q", e, rest)
		}
		if HasText(sub) || HasText(slices.Concat(sub, sub)) || !HasText(slices.Concat(sub, []byte("a"), sub)) {
			t.Fatalf("HasText is wrong about %q", sub)
		}
	})
}

func BenchmarkPaste(b *testing.B) {
	paste := bytes.Repeat([]byte("x"), 8<<10)
	d := NewDecoder(16<<10, 8<<10)
	b.SetBytes(int64(len(paste)))
	for b.Loop() {
		d.Next(paste)
	}
}
