package dropin

import (
	"errors"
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
		return append(doc, text.Linef("There are none. Copy a .wasm file there."))
	}
	var table text.Table
	for _, file := range f.sorted() {
		row := func(hash string, state text.Line) {
			table = append(table, []text.Line{{text.Str(file.name)}, {text.Faint.Strf("%.12s", hash)}, state})
		}
		if file.running != nil {
			row(file.running.hash, file.running.state())
		}
		if file.problem != nil {
			row(file.hash, file.problemState())
		} else if file.cancelLoad != nil || file.tried == nil {
			row("", text.Line{text.Near.Str("loading")})
		}
	}
	return append(doc, table)
}

// troubles tells an admin who has just logged in of all that is not playing.
func (f *folder) troubles() text.Doc {
	f.mu.Lock()
	defer f.mu.Unlock()
	var doc text.Doc
	if f.unreadable != nil {
		doc = append(doc, f.unreadableLine())
	}
	for _, file := range f.sorted() {
		subject := text.Strf("The game file %s is ", file.name)
		if file.running != nil && file.running.SetAside() != nil {
			doc = append(doc, append(text.Line{subject}, file.running.state()...))
		}
		if file.problem != nil {
			doc = append(doc, append(text.Line{subject}, file.problemState()...))
		}
	}
	if more := len(doc) - mostAtLogin; more > 0 {
		doc = append(doc[:mostAtLogin], text.Line{text.Strf("For %d more, type ", more), text.Cmd(commandName), text.Str(".")})
	}
	return doc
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
	line := text.Line{text.Bad.Str("refused"), text.Str(": " + firstLine(file.problem))}
	if standIn := file.standIn(); standIn != "" {
		line = append(line, text.Strf(" (%s)", standIn))
	}
	return line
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
