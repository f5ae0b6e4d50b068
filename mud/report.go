package mud

import (
	"context"
	"errors"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// Report tells the player what an error means for them. A [text.Refusal] is
// shown as it is; any other error is logged, and the player gets one line. It
// does nothing for nil.
func (s *Session) Report(err error) {
	if err == nil || errors.Is(err, errDisconnected) || errors.Is(err, context.Canceled) && s.ctx.Err() != nil {
		return
	}
	if refusal, ok := errors.AsType[text.Refusal](err); ok {
		s.refuse(refusal...)
		return
	}
	if errors.Is(err, ErrLineTooLong) {
		s.refuse(text.Linef("That line is too long: the limit is %d bytes. None of it was used.", s.server.limits.line))
		return
	}
	logged, told := "command failed", "Sorry, something went wrong with that. The operator has been told."
	switch {
	case errors.Is(err, persist.ErrStopped):
		logged = "THE DATABASE CANNOT BE WRITTEN: nothing more is saved until the disk is mended and the server restarted"
		told = "The server cannot write to its disk, so that may not have been saved."
	case errors.Is(err, persist.ErrDamaged):
		logged = "damaged data; run parlor check"
		told = "Saved data for that is damaged. It is kept, and the operator has been told."
	case errors.Is(err, persist.ErrNewer):
		logged = "data from a newer release"
		told = "That was saved by a newer version. It is kept for when that returns."
	}
	s.server.faults.Add(1)
	s.server.log.Error(logged, "player", s.Player().Name, "error", err.Error())
	s.refuse(text.Line{text.Bad.Str(told)})
}

func (s *Session) refuse(why ...text.Block) { s.Send(ofKind(text.Refused, why, s.Terminal())...) }
