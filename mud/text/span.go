package text

import "fmt"

// A Span is a run of text with one meaning.
type Span struct {
	// Text is what a viewer with both colour and Unicode sees. (Tiles differ:
	// see [Tile].)
	Text string
	// Role says what the text means; each viewer's palette picks the colour.
	Role Role
	// Plain, if set, is printable ASCII that replaces Text for everyone else.
	// Without it, accents, dashes and box lines are folded to ASCII as needed.
	Plain string
	// Spoken, if set, replaces the other two for a screen reader.
	Spoken string
	// Command, if set, is sent when the span is clicked in a browser. One that
	// ends in a space is put in the input box for the player to finish.
	Command string
}

// A Role is the meaning of a span. Words or marks must carry that meaning too:
// nothing may be told by colour alone.
type Role uint8

// Roles of running text.
const (
	Normal Role = iota
	Title       // a heading
	Strong      // emphasis
	Faint       // an aside, a frame, something spent
	Good        // right, won, safe
	Near        // nearly right, a warning
	Bad         // wrong, lost, dangerous
	Cool        // a second accent: water, the other side
	Name        // a player's name
	Code        // something to type
	// Quote is text that a player wrote. It never carries a command, and a
	// line that holds it wraps with an indent, so it cannot pose as another.
	Quote
)

// Roles of a board's cells. A terminal draws a tile's Plain form, such as
// "[A]", on a coloured ground; a browser draws its Text, such as "A", on a tile
// of the same width whose shape also tells the role.
const (
	Tile Role = iota + 32
	TileFaint
	TileGood
	TileNear
	TileBad
	TileCool
)

// Str returns a span of s in this role.
func (r Role) Str(s string) Span { return Span{Text: s, Role: r} }

// Strf returns a span in this role, formatted as by [fmt.Sprintf].
func (r Role) Strf(format string, args ...any) Span { return r.Str(fmt.Sprintf(format, args...)) }

// IsTile reports whether the role is that of a board's cell.
func (r Role) IsTile() bool { return r >= Tile }

// Str returns a span of ordinary text.
func Str(s string) Span { return Span{Text: s} }

// Strf returns a span of ordinary text, formatted as by [fmt.Sprintf].
func Strf(format string, args ...any) Span { return Normal.Strf(format, args...) }

// Cmd returns a span that shows a whole command and runs it when clicked.
func Cmd(command string) Span { return Span{Text: command, Role: Code, Command: command} }

// Usage returns a span such as "whatevle guess WORD": a command, and the
// arguments that the player has to supply.
func Usage(command, args string) Span {
	if args == "" {
		return Cmd(command)
	}
	return Span{Text: command + " " + args, Role: Code, Command: command + " "}
}

// Example returns a span that shows a whole command. A click puts it in the
// input box, and so never plays it.
func Example(command string) Span { return Span{Text: command, Role: Code, Command: command + " "} }
