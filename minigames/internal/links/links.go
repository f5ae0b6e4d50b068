// Package links reaches every command that a Doc can send.
package links

import "github.com/parlor-mud/parlor/mud/text"

// Rewrite returns a copy of doc in which each command is what change makes of it.
// A command that the player finishes, as of a slider, keypad or form, is given
// with a space at its end. Blocks that no game may draw are left out.
func Rewrite(doc text.Doc, change func(command string) string) text.Doc {
	r := rewriter(change)
	var out text.Doc
	for _, block := range doc {
		switch b := block.(type) {
		case text.Line:
			out = append(out, relinked(b, change))
		case text.Table:
			out = append(out, text.Table(each(b, r.lines)))
		case text.Picture:
			out = append(out, r.picture(b))
		case text.Drawing:
			b.Picture = r.picture(b.Picture)
			b.Shapes = each(b.Shapes, func(s text.Shape) text.Shape {
				s.Command = r.whole(s.Command)
				return s
			})
			out = append(out, b)
		case text.Clip:
			out = append(out, text.Clip(Rewrite(text.Doc(b), change)))
		case text.Slider:
			b.Command = r.stem(b.Command)
			out = append(out, b)
		case text.Keypad:
			b.Command, b.Rows = r.stem(b.Command), r.lines(b.Rows)
			out = append(out, b)
		case text.Form:
			b.Command, b.Also = r.stem(b.Command), r.stems(b.Also)
			out = append(out, b)
		case text.Editor:
			b.Actions, b.Tools = r.stems(b.Actions), relinked(b.Tools, change)
			out = append(out, b)
		case text.Edit:
			b.Shown = Rewrite(b.Shown, change)
			out = append(out, b)
		}
	}
	return out
}

// relinked is [Rewrite] for one line.
func relinked(line text.Line, change func(command string) string) text.Line {
	return each(line, func(s text.Span) text.Span {
		s.Command = rewriter(change).whole(s.Command)
		return s
	})
}

type rewriter func(string) string

func (r rewriter) whole(command string) string {
	if command == "" {
		return ""
	}
	return r(command)
}

func (r rewriter) stem(command string) string {
	changed := r(command + " ")
	if last := len(changed) - 1; last >= 0 && changed[last] == ' ' {
		return changed[:last]
	}
	return changed
}

func (r rewriter) stems(buttons []text.Span) []text.Span { return relinked(buttons, r.stem) }

func (r rewriter) lines(lines []text.Line) []text.Line {
	return each(lines, func(line text.Line) text.Line { return relinked(line, r) })
}

func (r rewriter) picture(p text.Picture) text.Picture {
	p.Rows, p.Narrow, p.Legend = r.lines(p.Rows), r.lines(p.Narrow), relinked(p.Legend, r)
	p.Tiles = r.lines(p.Tiles)
	return p
}

func each[T any](items []T, change func(T) T) (changed []T) {
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

// Commands lists what a doc can send.
func Commands(doc text.Doc) (all []string) {
	Rewrite(doc, func(command string) string {
		all = append(all, command)
		return command
	})
	return all
}
