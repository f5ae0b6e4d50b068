package ledger

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// An attempt is stored as a header, and after it each round under a key of its
// own. So a move is one small write, however many came before.

// A header is an attempt without its rounds, but for one from storage format 1.
type header struct {
	match.Match
	// Charged is how much of its player's allowance the attempt has taken.
	Charged int `json:"charged,omitempty"`
}

const roundMark = "#"

func roundKey(key string, n int) string { return fmt.Sprintf("%s%s%06d", key, roundMark, n) }

// A Sheet is a live attempt that knows how much of it is on disk. After a failed
// update it must be thrown away.
type Sheet struct {
	*match.Live
	key     string
	charged int

	whole   bool // it is on disk in the present layout
	written int  // rounds
	stamp   stamp
}

// A stamp is all of a header that can change.
type stamp struct {
	rules, par, hints, charged int
	assisted, over             bool
}

func (s *Sheet) nowStamp() stamp {
	return stamp{s.Rules, s.Par, s.Hints, s.charged, s.Assisted, s.Over()}
}

// Key returns where an owner's attempt is stored. The owner is a player, or a
// word that no Thing begins with.
func Key(owner mud.Thing, slot string) string { return string(owner) + "/" + slot }

// NewSheet returns an attempt that, when saved, replaces whatever its key holds.
func (b *Book) NewSheet(key string, a match.Match) *Sheet {
	a.Number(b.info)
	return &Sheet{Live: match.NewLive(b.game, b.library.limits.Limits, a), key: key}
}

// Load returns the attempt under a key, or nil.
func (b *Book) Load(tx *mud.Tx, key string) (*Sheet, error) {
	h, found, err := b.headers.Get(tx, key)
	if err != nil || !found {
		return nil, err
	}
	inline := len(h.Rounds)
	keys, err := b.rounds.Keys(tx, key+roundMark, 0)
	if err != nil {
		return nil, err
	}
	for i := range keys {
		round, found, err := b.rounds.Get(tx, roundKey(key, i))
		if err != nil {
			return nil, err
		}
		if !found {
			return nil, fmt.Errorf("the attempt %q is %w: round %d is missing", key, persist.ErrDamaged, i+1)
		}
		h.Rounds = append(h.Rounds, round)
	}
	s := b.NewSheet(key, h.Match)
	s.charged, s.whole, s.written = h.Charged, inline == 0, len(keys)
	s.stamp = s.nowStamp()
	return s, nil
}

// Save writes what has changed since the sheet was loaded or saved. Between two
// saves it may gain rounds or lose them, but not both.
func (b *Book) Save(tx *mud.Tx, s *Sheet) error {
	if !s.whole {
		if err := b.dropRounds(tx, s.key); err != nil {
			return err
		}
		s.written = 0
	}
	for ; s.written > len(s.Rounds); s.written-- {
		if err := b.rounds.Delete(tx, roundKey(s.key, s.written-1)); err != nil {
			return err
		}
	}
	for ; s.written < len(s.Rounds); s.written++ {
		if err := b.rounds.Put(tx, roundKey(s.key, s.written), s.Rounds[s.written]); err != nil {
			return err
		}
	}
	if s.whole && s.stamp == s.nowStamp() {
		return nil
	}
	s.whole, s.stamp = true, s.nowStamp()
	h := header{s.Match, s.charged}
	h.Rounds = nil
	return b.headers.Put(tx, s.key, h)
}

// Drop deletes the attempt under a key.
func (b *Book) Drop(tx *mud.Tx, key string) error {
	if err := b.dropRounds(tx, key); err != nil {
		return err
	}
	return b.headers.Delete(tx, key)
}

func (b *Book) dropRounds(tx *mud.Tx, key string) error {
	keys, err := b.rounds.Keys(tx, key+roundMark, 0)
	for _, round := range keys {
		if err := b.rounds.Delete(tx, round); err != nil {
			return err
		}
	}
	return err
}

// UpgradeAttempt converts an attempt of version 1, whose level was a number and
// which had one result.
func UpgradeAttempt(old []byte) ([]byte, error) {
	var v1 struct {
		match.Match
		Number int           `json:"level"`
		Only   *match.Result `json:"result"`
	}
	if err := json.Unmarshal(old, &v1); err != nil {
		return nil, fmt.Errorf("%w: %w", persist.ErrDamaged, err)
	}
	if v1.Number > 0 {
		v1.LevelID = strconv.Itoa(v1.Number)
	}
	if v1.Only != nil {
		v1.Results = []match.Result{*v1.Only}
	}
	return json.Marshal(v1.Match)
}
