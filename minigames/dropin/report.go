package dropin

import (
	"errors"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// mostAtLogin bounds the troubles that are spelled out when an admin logs in.
const mostAtLogin = 5

// report lists each file for an admin.
func (f *folder) report() text.Doc {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.path == "" {
		return text.Doc{text.Linef("This server has no games folder. Start it with --games DIR.")}
	}
	doc := text.Doc{text.Line{text.Title.Str("Game files"), text.Str(" in " + f.path + ", with SHA-256 and state")}}
	if f.unreadable != nil {
		doc = append(doc, f.unreadableLine())
	}
	if len(f.files) == 0 {
		return append(doc, text.Linef("There are none. Copy a .js or .wasm file there."))
	}
	var table text.Table
	var choices text.Doc
	for _, file := range f.sorted() {
		row := func(hash string, state text.Line) {
			table = append(table, []text.Line{{text.Str(file.name)}, {text.Faint.Strf("%.12s", hash)}, state})
		}
		if file.running != nil {
			row(file.running.hash, file.running.state())
		}
		if file.problem != nil {
			row(file.hash, file.problemState())
			choices = append(choices, file.choices()...)
		} else if file.cancelLoad != nil || file.tried == nil {
			row("", text.Line{text.Near.Str("loading")})
		}
	}
	return append(append(doc, table), choices...)
}

// troubles tells an admin who has just logged in of all that is not playing.
func (f *folder) troubles() text.Doc {
	f.mu.Lock()
	defer f.mu.Unlock()
	var troubles []text.Doc
	if f.unreadable != nil {
		troubles = append(troubles, text.Doc{f.unreadableLine()})
	}
	for _, file := range f.sorted() {
		sentence := func(state text.Line) text.Doc {
			return text.Doc{slices.Concat(text.Line{text.Strf("The game file %s is ", file.name)}, state, text.Line{text.Str(".")})}
		}
		if file.running != nil && file.running.SetAside() != nil {
			troubles = append(troubles, sentence(file.running.state()))
		}
		if file.problem != nil {
			troubles = append(troubles, append(sentence(file.problemState()), file.choices()...))
		}
	}
	if more := len(troubles) - mostAtLogin; more > 0 {
		rest := text.Line{text.Strf("For %d more, type ", more), text.Cmd(commandName), text.Str(".")}
		troubles = append(troubles[:mostAtLogin], text.Doc{rest})
	}
	return slices.Concat(troubles...)
}

func (f *folder) unreadableLine() text.Line {
	return text.Line{text.Bad.Strf("The games folder cannot be read: %v", f.unreadable)}
}

func (v *version) state() text.Line {
	if fault := v.SetAside(); fault != nil {
		return text.Line{text.Bad.Str("set aside"), text.Strf(" as %s: %s", v.id, firstLine(fault))}
	}
	return text.Line{text.Good.Str("running"), text.Str(" as "), text.Cmd(v.id)}
}

func (file *file) problemState() text.Line {
	state := text.Bad.Str("refused")
	if asStranger(file.problem) != nil {
		state = text.Near.Str("held back")
	}
	line := text.Line{state, text.Str(": " + firstLine(file.problem))}
	if standIn := file.standIn(); standIn != "" {
		line = append(line, text.Strf(" (%s)", standIn))
	}
	return line
}

// choices says what to type, if a file is held back. Neither is a link, which a stray tap would follow.
func (file *file) choices() text.Doc {
	stranger := asStranger(file.problem)
	if stranger == nil {
		return nil
	}
	return text.Doc{text.Line{
		text.Strf("To let %s in, type ", stranger.Title),
		text.Code.Strf("%s keep %s", commandName, stranger.ID),
		text.Strf(", which gives it the records of %s, or ", stranger.OldTitle),
		text.Code.Strf("%s clear %s", commandName, stranger.ID),
		text.Str(", which deletes them."),
	}}
}

// standIn says what plays in place of a file that does not, if that is in question.
func (file *file) standIn() string {
	switch {
	case file.running != nil && file.running.SetAside() == nil:
		return "its last version plays on"
	case file.running != nil, file.waiting != nil, errors.Is(file.problem, errFull):
		return ""
	case file.lastGoodProblem != nil:
		return "its last good version cannot be played: " + firstLine(file.lastGoodProblem)
	}
	return "there is no copy of an earlier version to play"
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
