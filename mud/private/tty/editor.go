package tty

import (
	"bufio"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/parlor-mud/parlor/mud"
)

// An Editor is the reading and writing half of a [mud.Conn], for a terminal
// that sends each key and echoes none. It edits the line, recalls commands,
// hides passwords, and prints messages above what is being typed.
type Editor struct {
	// x/term has an editor too, but it drops typing past 4,096 characters without
	// a word, and takes every character to be one column wide.

	in    *bufio.Reader
	out   io.Writer
	limit int
	width func() int

	mu       sync.Mutex // held while writing, and guards the rest
	prompt   mud.Prompt
	keyboard keyboard
	draft    draft
	history  history
	display  display
}

// NewEditor returns an editor for lines of at most limit bytes. Width gives the
// terminal's present columns, or 0 if it takes no escape sequences.
func NewEditor(in io.Reader, out io.Writer, limit int, width func() int) *Editor {
	return &Editor{in: bufio.NewReaderSize(in, 1024), out: out, limit: limit, width: width}
}

// Write is [mud.Conn.Write], for text drawn by [mud.Terminal.Draw].
func (e *Editor) Write(drawn []byte, prompt mud.Prompt) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.display.width, e.prompt = e.width(), prompt
	if len(drawn) > 0 {
		e.display.makeWay()
		e.display.out = append(e.display.out, drawn...)
	}
	return e.flush()
}

// ReadLine is [mud.Conn.ReadLine]. Ctrl-D on an empty line gives [io.EOF], and
// so does Ctrl-C when there is nothing left to abandon.
func (e *Editor) ReadLine() (string, error) {
	for {
		r, _, err := e.in.ReadRune()
		if err != nil {
			return "", err
		}
		if line, done, err := e.take(r); done || err != nil {
			return line, err
		}
	}
}

// take applies r and whatever has come with it, up to the end of a line. What
// follows is left unread, because the next prompt may be for a password.
func (e *Editor) take(r rune) (line string, done bool, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.display.width = e.width()
	for {
		line, done, err = e.press(e.keyboard.decode(r))
		if waiting, _ := e.in.Peek(e.in.Buffered()); done || !utf8.FullRune(waiting) {
			break
		}
		r, _, _ = e.in.ReadRune() // it is in the buffer
	}
	if done {
		e.prompt = mud.Prompt{}
	}
	if failure := e.flush(); failure != nil {
		return "", true, failure
	}
	return line, done, err
}

func (e *Editor) press(k key) (line string, done bool, err error) {
	kind, empty := e.prompt.Kind, len(e.draft.text) == 0
	switch {
	case k == keyEnter && e.draft.long:
		e.endLine("")
		return "", true, mud.ErrLineTooLong
	case k == keyEnter:
		line = e.endLine("")
		if kind == mud.PromptCommand {
			e.history.add(line)
		}
		return line, true, nil
	case k == keyEndInput && empty:
		e.endLine("")
		return "", true, io.EOF
	case k == keyInterrupt:
		return e.interrupt()
	case k == keyUp && kind == mud.PromptCommand:
		e.draft = e.history.recall(e.draft, 1)
	case k == keyDown && kind == mud.PromptCommand:
		e.draft = e.history.recall(e.draft, -1)
	case k == keyClear:
		e.display.clear()
	default:
		e.draft.edit(k, e.limit)
	}
	return "", false, nil
}

// interrupt abandons one thing: a password, the line, a body, or else the session.
func (e *Editor) interrupt() (line string, done bool, err error) {
	switch abandoned := e.endLine("^C"); {
	case e.prompt.Kind == mud.PromptSecret:
		return "", true, nil
	case abandoned != "":
		return "", false, nil
	case e.prompt.Kind == mud.PromptBody:
		return "cancel", true, nil
	}
	return "", true, io.EOF
}

// endLine leaves the draft on the screen, and returns it.
func (e *Editor) endLine(ending string) string {
	line := string(e.draft.text)
	e.draft.cursor = len(e.draft.text)
	e.refresh()
	e.display.leave(ending)
	e.draft = draft{}
	e.history.rewind()
	return line
}

// refresh shows no typing until the prompt is known not to be for a password.
func (e *Editor) refresh() {
	text := e.prompt.Text
	if e.prompt.Kind == mud.PromptSecret || e.prompt.Kind == mud.PromptNone {
		e.display.show(text, len(text))
		return
	}
	e.display.show(text+string(e.draft.text), len(text)+e.draft.cursor)
}

func (e *Editor) flush() error {
	e.refresh()
	out := e.display.out
	e.display.out = nil
	if len(out) == 0 {
		return nil
	}
	_, err := e.out.Write(out)
	return err
}
