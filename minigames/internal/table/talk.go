package table

import (
	"slices"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames/internal/tablestore"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// followTalk keeps what is said at a table there, and a game's secrets from those still in it.
func (ts *Tables) followTalk() {
	mud.Guard(ts.Host, func(e behaviors.Circling) error {
		if t := ts.circleOf(e.From); t != nil {
			e.Found(func(words string, emote bool) error { return t.say(e.From, words, emote) })
		}
		return nil
	})
	mud.Guard(ts.Host, func(e behaviors.Hushing) error {
		ts.mu.RLock()
		t := ts.secrets[e.From.Player().Thing]
		ts.mu.RUnlock()
		if t == nil {
			return nil
		}
		m := t.now().match()
		for _, p := range m.Players {
			if m.Playing(p.Thing) {
				e.Deaf(p.Thing)
			}
		}
		return nil
	})
}

// circleOf returns the table that a player's words are for, or nil.
func (ts *Tables) circleOf(s *mud.Session) *table {
	player := s.Player().Thing
	seat, visit := ts.seatOf(player), ts.visitOf(player)
	if visit != nil && !visit.now().stored {
		visit = nil
	}
	if seat == nil || !ts.inRoom(s, seat.now()) || visit != nil && ts.inFront(s, visit.now()) {
		return visit
	}
	return seat
}

// say keeps a player's words with the table, and then passes them on.
func (t *table) say(s *mud.Session, words string, emote bool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	ts, st, player := t.all, t.now(), s.Player()
	m := st.match()
	line := tablestore.Line{
		From: player.Thing, Name: player.Name, Words: words, Emote: emote, Match: st.Dealt, Rounds: len(m.Rounds),
		Aside: st.underWay() && m.Terms.Secret && !m.Playing(player.Thing),
	}
	err := ts.Host.Update(func(tx *mud.Tx) error { return ts.Store.PutTalk(tx, t.code, append(ts.Store.Talk(tx, t.code), line)) })
	if err != nil {
		return err
	}
	mud.Broadcast(slices.DeleteFunc(t.company(st), func(listener *mud.Session) bool {
		return listener == s || ts.World.Ignores(listener, player.Thing) || line.Aside && m.Playing(listener.Player().Thing)
	}), append(behaviors.Spoken(player.Name, words, emote), st.envelope(text.Talk))...)
	if line.Aside {
		s.Send(text.Line{text.Faint.Str("Those still playing do not hear you.")})
	}
	return nil
}
