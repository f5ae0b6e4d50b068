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
	// Also are buttons that send other commands, with as much as has been chosen.
	Also []Span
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
	// OnBoard has the choices made by tapping shapes of the board; see [Shape.Choice].
	// If the first form has such a field, it is open whenever no other is.
	OnBoard bool
}

// An Editor equips the box in which a browser's player writes the long last argument
// of a command, such as a program. Terminals do not draw it.
type Editor struct {
	// Keys are rows of keys, which each type a word. One that ends in a pair of
	// brackets leaves the caret between them.
	Keys [][]string
	// Field is one choice to be made beside the text.
	Field Field
	// Actions are buttons that send a command, that choice and the text. The last is the main one.
	Actions []Span
	// Tools send a command and the text. One whose Command ends in a space first asks
	// for a word, under the heading Spoken.
	Tools []Span
}

// An Edit opens the [Editor] on the player's stage, as part of a reply. In a refusal it only
// points into the text that was refused. Terminals do not draw it.
type Edit struct {
	// Lines, if there are any, replace the text. The player can undo that.
	Lines []string
	// Choice, if set, is made in the editor's Field.
	Choice string
	// From and To highlight some characters of the text, counting from 0.
	From, To int
	// Shown, if set, is put over the text in place of the rest of the reply. Its
	// commands are sent with the text.
	Shown Doc
}

func (Keypad) block() {}
func (Form) block()   {}
func (Editor) block() {}
func (Edit) block()   {}
