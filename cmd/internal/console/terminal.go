package console

import (
	"bytes"
	"os"

	"golang.org/x/term"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/tty"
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
	return tty.Describe(os.Getenv)
}

// measure is asked before each message, so a resize is followed with no signal.
func measure(out *os.File, terminal mud.Terminal) mud.Terminal {
	terminal.Width, _, _ = term.GetSize(int(out.Fd()))
	terminal.Width = max(terminal.Width, 0)
	return terminal
}
