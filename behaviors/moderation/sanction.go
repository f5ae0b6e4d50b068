package moderation

import (
	"time"

	"github.com/parlor-mud/parlor/behaviors/internal/durations"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// sanctions are what admins have done about one player.
type sanctions struct {
	Name       string    `json:"name"`
	Muted      bool      `json:"muted,omitempty"`
	MuteReason string    `json:"mute_reason,omitempty"`
	MuteEnds   time.Time `json:"mute_ends,omitzero"`
	Banned     bool      `json:"banned,omitempty"`
	Reason     string    `json:"reason,omitempty"` // for the ban
	BanEnds    time.Time `json:"ban_ends,omitzero"`
}

// terms are the why and how long of a mute or a ban.
type terms struct {
	Reason string    `json:"reason,omitempty"`
	Ends   time.Time `json:"ends,omitzero"` // zero for never
}

func (on sanctions) mute() terms { return terms{on.MuteReason, on.MuteEnds} }
func (on sanctions) ban() terms  { return terms{on.Reason, on.BanEnds} }

func (t terms) over(now time.Time) bool { return !t.Ends.IsZero() && !now.Before(t.Ends) }

func (m moderator) readTerms(args string) (terms, error) {
	length, reason, err := durations.Cut(args)
	if length == 0 {
		return terms{Reason: reason}, err
	}
	return terms{reason, m.host.Now().Add(length).UTC()}, nil
}

// left returns " for 10 minutes", or "" if there is no end.
func (m moderator) left(t terms) string {
	if t.Ends.IsZero() {
		return ""
	}
	return " for " + durations.Length(t.Ends.Sub(m.host.Now()))
}

// sentence finishes "You are muted" with the terms.
func (m moderator) sentence(start string, t terms) text.Line {
	return withReason(start+m.left(t)+".", t.Reason)
}

// confirm spells out a missing end, lest an admin think that they gave one.
func (m moderator) confirm(s *mud.Session, start string, t terms) {
	if t.Ends.IsZero() {
		start += ", with no time limit"
	}
	s.Send(m.sentence(start, t))
}

func withReason(sentence, reason string) text.Line {
	if reason == "" {
		return text.Line{text.Str(sentence)}
	}
	return text.Line{text.Str(sentence + " Reason: "), text.Quote.Str(reason)}
}

// against returns the sanctions on a player that are still in force.
func (m moderator) against(tx *mud.Tx, player mud.Thing) (sanctions, error) {
	on, found, err := m.sanctions.Get(tx, string(player))
	if found {
		now := m.host.Now()
		on.Muted, on.Banned = on.Muted && !on.mute().over(now), on.Banned && !on.ban().over(now)
	}
	return on, err
}

func (m moderator) sanction(name string, change func(*mud.Tx, mud.Player, *sanctions) error) (target mud.Player, err error) {
	err = m.host.Update(func(tx *mud.Tx) error {
		target, err = tx.Player(name)
		if err != nil {
			return err
		}
		on, err := m.against(tx, target.Thing)
		if err != nil {
			return err
		}
		if err := change(tx, target, &on); err != nil {
			return err
		}
		return m.store(tx, target, on)
	})
	return target, err
}

func (m moderator) store(tx *mud.Tx, player mud.Player, on sanctions) error {
	on.Name = player.Name
	if !on.Muted && !on.Banned {
		return m.sanctions.Delete(tx, string(player.Thing))
	}
	return m.sanctions.Put(tx, string(player.Thing), on)
}
