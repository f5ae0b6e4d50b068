package dropin

import (
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
)

// report lists each file for an admin.
func (f *folder) report() text.Doc {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.path == "" {
		return text.Doc{text.Linef("This server has no games folder. Start it with --games DIR.")}
	}
	doc := text.Doc{text.Line{text.Title.Str("Game files"), text.Str(" in " + f.path + ", with SHA-256 and state")}}
	if f.unreadable != nil {
		doc = append(doc, text.Line{text.Bad.Strf("The folder cannot be read: %v", f.unreadable)})
	}
	if len(f.files) == 0 {
		return append(doc, text.Linef("There are none. Copy a .wasm file there."))
	}
	var table text.Table
	row := func(name, hash string, state ...text.Span) {
		table = append(table, []text.Line{{text.Str(name)}, {text.Faint.Strf("%.12s", hash)}, state})
	}
	for _, name := range f.names() {
		file := f.files[name]
		if v := file.running; v != nil && v.SetAside() != nil {
			row(name, v.hash, text.Bad.Str("set aside"), text.Strf(" as %s: %s", v.id, firstLine(v.SetAside())))
		} else if v != nil {
			row(name, v.hash, text.Good.Str("running"), text.Str(" as "), text.Cmd(v.id))
		}
		if file.cancel != nil || file.tried == nil {
			row(name, "", text.Near.Str("loading"))
		} else if file.problem != nil {
			row(name, file.hash, text.Bad.Str("refused"), text.Str(": "+firstLine(file.problem)))
		}
	}
	return append(doc, table)
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
