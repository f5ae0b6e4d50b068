package wire

// An Event is one thing that a client has sent.
type Event struct {
	Kind   Kind
	Verb   byte   // of a Negotiation: WILL, WONT, DO or DONT
	Option byte   // of a Negotiation, Sub or LongSub
	Data   []byte // of a Line or Sub; valid until the Decoder is next used
}

// A Kind says what an [Event] is.
type Kind uint8

// The kinds of event.
const (
	None        Kind = iota // the input ran out first
	Line                    // edited, with no ASCII control, but not always valid UTF-8
	LongLine                // the end of a line over the limit, which was dropped
	Negotiation             // a request, or the answer to one
	Sub                     // a subnegotiation
	LongSub                 // a subnegotiation has passed the limit, and is being dropped
	AreYouThere             // the user wants a sign of life
	End                     // the client will send no more
)

// A Decoder reads one client's stream. Its events do not depend on how the
// stream is split, and it never holds more than its two limits.
type Decoder struct {
	editor   editor
	sub      []byte
	subLimit int
	subLong  bool
	state    state
	verb     byte
	option   byte
}

type state uint8

const (
	inText state = iota
	afterIAC
	afterVerb
	afterSB
	inSub
	inSubAfterIAC
)

// NewDecoder returns a Decoder for lines and subnegotiations of up to so many bytes.
func NewDecoder(lineLimit, subLimit int) Decoder {
	return Decoder{editor: editor{limit: lineLimit}, subLimit: subLimit}
}

// MidLine reports whether a line has been begun and not ended.
func (d *Decoder) MidLine() bool { return len(d.editor.line) > 0 || d.editor.long }

// Next consumes in up to the end of the next event, and returns the rest.
func (d *Decoder) Next(in []byte) (event Event, rest []byte) {
	for len(in) > 0 && event.Kind == None {
		if d.state == inText {
			in = d.editor.takePlain(in)
			if len(in) == 0 {
				break
			}
		}
		event, in = d.step(in[0]), in[1:]
	}
	return event, in
}

func (d *Decoder) step(b byte) Event {
	switch d.state {
	case inText:
		if b != IAC {
			return d.editor.key(b)
		}
		d.state = afterIAC
	case afterIAC:
		return d.command(b)
	case afterVerb:
		d.state = inText
		return Event{Kind: Negotiation, Verb: d.verb, Option: b}
	case afterSB:
		d.state, d.option, d.sub, d.subLong = inSub, b, nil, false
	case inSub:
		if b != IAC {
			return d.collect(b)
		}
		d.state = inSubAfterIAC
	case inSubAfterIAC:
		return d.commandInSub(b)
	}
	return Event{}
}

func (d *Decoder) command(b byte) Event {
	d.state = inText
	switch {
	case b == IAC:
		return d.editor.key(IAC)
	case b >= WILL:
		d.state, d.verb = afterVerb, b
	case b == SB:
		d.state = afterSB
	case b == AYT:
		return Event{Kind: AreYouThere}
	case b == EC:
		d.editor.eraseCharacter()
	case b == EL:
		d.editor.reset()
	case b == EOF && !d.MidLine(): // as at a terminal, it counts only on an empty line
		return Event{Kind: End}
	case b < EOF: // no command: a raw client does not double its 255s
		d.editor.key(IAC)
		return d.editor.key(b)
	}
	return Event{}
}

func (d *Decoder) commandInSub(b byte) Event {
	d.state = inSub
	switch {
	case b == IAC:
		return d.collect(IAC)
	case b == SE:
		payload := d.sub
		d.state, d.sub = inText, nil
		if !d.subLong {
			return Event{Kind: Sub, Option: d.option, Data: payload}
		}
	case b >= SB: // the client has moved on, so the SE will never come
		d.sub = nil
		return d.command(b)
	case b < EOF:
		return d.collect(IAC, b)
	}
	return Event{}
}

func (d *Decoder) collect(payload ...byte) Event {
	switch {
	case d.subLong:
	case len(d.sub)+len(payload) > d.subLimit:
		d.sub, d.subLong = nil, true
		return Event{Kind: LongSub, Option: d.option}
	default:
		d.sub = append(d.sub, payload...)
	}
	return Event{}
}
