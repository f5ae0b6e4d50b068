package console

import (
	"bytes"
	"cmp"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// Print draws doc as suits out: in colour on a terminal, and plain otherwise.
func Print(out *os.File, doc text.Doc) error {
	_, err := out.Write(draw(nil, doc, measure(out, detect(out))))
	return err
}

func draw(out []byte, doc text.Doc, terminal mud.Terminal) []byte {
	return append(out, bytes.ReplaceAll(terminal.Draw(nil, doc), []byte("\r\n"), []byte("\n"))...)
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func detect(out *os.File) mud.Terminal {
	if !isTerminal(out) {
		return mud.Terminal{}
	}
	return describe(os.Getenv)
}

// measure is asked before each message, so a resize is followed with no signal.
func measure(out *os.File, terminal mud.Terminal) mud.Terminal {
	terminal.Width, _, _ = term.GetSize(int(out.Fd()))
	terminal.Width = max(terminal.Width, 0)
	return terminal
}

// describe reads what a terminal says of itself in the environment.
func describe(getenv func(string) string) mud.Terminal {
	kind, depth := getenv("TERM"), getenv("COLORTERM")
	windowsTerminal := getenv("WT_SESSION") != ""
	locale := strings.ToUpper(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	terminal := mud.Terminal{Unicode: windowsTerminal || strings.Contains(strings.ReplaceAll(locale, "-", ""), "UTF8")}
	switch {
	case getenv("NO_COLOR") != "" || kind == "dumb":
	case depth == "truecolor" || depth == "24bit" || windowsTerminal:
		terminal.Colors = 1 << 24
	case strings.Contains(kind, "256color"):
		terminal.Colors = 256
	case kind != "":
		terminal.Colors = 16
	}
	return terminal
}
