package text

// A Refusal is an error meant for the player: it says why nothing happened.
// Every other error from a command or a game is a fault, which is logged while
// the player gets an apology.
type Refusal Doc

// Error returns the refusal's plain text.
func (r Refusal) Error() string { return Doc(r).String() }

// Refuse returns a [Refusal] of one line.
func Refuse(spans ...Span) error { return Refusal{Line(spans)} }

// Refusef returns a [Refusal] of one line, formatted as by [fmt.Sprintf].
func Refusef(format string, args ...any) error { return Refuse(Strf(format, args...)) }
