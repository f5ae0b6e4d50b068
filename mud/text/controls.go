package text

// A Keypad spells the last word of a command, by tapping or on a real keyboard.
// The word is shown in the board's [Picture.Tiles], or else above the keys.
// Terminals do not draw it.
type Keypad struct {
	// Command is sent with a space and the word after it.
	Command string
	// Length is how many keys make a word.
	Length int
	// Rows hold the keys. Each types its Text, and its Role says what is known of it.
	Rows []Line
}

// A Form builds a command from choices, by tapping. Of several in a row, one is
// open at a time. Terminals do not draw it.
type Form struct {
	// Label names the form, and the button that sends it: "Scan".
	Label string
	// Command is sent with what was chosen in each field after it.
	Command string
	Fields  []Field
}

// A Field is one argument of a [Form].
type Field struct {
	Label string
	// Prefix is a word that goes before the choices, if any are made.
	Prefix string
	// Choices show their Text. Each stands for its Command or, without one, its Text.
	Choices []Span
	// Least and Most bound how many are chosen, and a Most of 0 means 1. Several
	// are joined by commas, in the order tapped.
	Least, Most int
}

func (Keypad) block() {}
func (Form) block()   {}
