package talk

import (
	"github.com/parlor-mud/parlor/behaviors/internal/lines"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const longestAwayNote = 100

func (t *Talk) afk(s *mud.Session, args string) error {
	if t.IsAway(s) && args == "" {
		t.comeBack(s)
		return nil
	}
	note := text.Clean(args)
	if err := words.AtMost(note, longestAwayNote); err != nil {
		return err
	}
	goAway := func() error {
		t.edit(s, func(l *listener) { l.away = &note })
		s.Send(text.Line{text.Str("You are away until you talk, walk or type "), text.Cmd("afk"), text.Str(" again.")})
		return nil
	}
	if note == "" {
		return goAway()
	}
	return mud.Raise(t.host, Speech{From: s, To: s, Words: note}, goAway)
}

func (t *Talk) comeBack(s *mud.Session) {
	if t.IsAway(s) {
		t.edit(s, func(l *listener) { l.away = nil })
		s.Send(text.Line{text.Faint.Str("You are back.")})
	}
}

// noticeWalking is a guard so that "You are back" comes before the new room.
func (t *Talk) noticeWalking(e rooms.Walk) error {
	if e.Direction != "" {
		t.comeBack(e.Session)
	}
	return nil
}

// IsAway reports whether a player is away from the keyboard.
func (t *Talk) IsAway(s *mud.Session) bool { return t.listener(s).away != nil }

// AwayNotice says so if a player is away, with their note if the viewer may hear it.
func (t *Talk) AwayNotice(s, viewer *mud.Session) text.Doc {
	switch note := t.listener(s).away; {
	case note == nil:
		return nil
	case *note == "" || t.Ignores(viewer, s.Player().Thing) || t.Silenced(s):
		return text.Doc{text.Line{lines.Name(s), text.Str(" is away from the keyboard.")}}
	default:
		return quoted(lines.Name(s), " is away from the keyboard", *note)
	}
}
