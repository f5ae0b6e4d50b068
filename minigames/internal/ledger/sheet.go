package ledger

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/run"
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
	charged int

	whole   bool // it is on disk in the present layout
	written int  // rounds
	stored  header
}

func (s *Sheet) header() header {
	h := header{s.Clone(), s.charged}
	h.Rounds = nil
	return h
}

// Copy returns a sheet that can be changed without changing this one, to be played
// by a version of its game.
func (s *Sheet) Copy(g *run.Game) *Sheet {
	c := *s
	c.Live = s.Live.Copy(g)
	if g != s.Game && g != nil {
		c.Number(g.Info)
	}
	return &c
}

// Saved reports whether [Book.Save] would have nothing to write.
func (s *Sheet) Saved() bool {
	return s.whole && s.written == len(s.Rounds) && reflect.DeepEqual(s.stored, s.header())
}

// Key returns the id of a lone player's match.
func Key(owner mud.Thing, slot string) string { return string(owner) + "/" + slot }

// NewSheet returns an attempt that, when saved, replaces whatever its key holds.
func (b *Book) NewSheet(key string, a match.Match) *Sheet {
	a.ID = key
	a.Number(b.info)
	return &Sheet{Live: match.NewLive(b.game, b.library.limits.Limits, a)}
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
	s.stored = s.header()
	return s, nil
}

// Save writes what has changed since the sheet was loaded or saved. Between two
// saves it may gain rounds or lose them, but not both.
func (b *Book) Save(tx *mud.Tx, s *Sheet) error {
	if !s.whole {
		if err := b.dropRounds(tx, s.ID); err != nil {
			return err
		}
		s.written = 0
	}
	for ; s.written > len(s.Rounds); s.written-- {
		if err := b.rounds.Delete(tx, roundKey(s.ID, s.written-1)); err != nil {
			return err
		}
	}
	for ; s.written < len(s.Rounds); s.written++ {
		if err := b.rounds.Put(tx, roundKey(s.ID, s.written), s.Rounds[s.written]); err != nil {
			return err
		}
	}
	if s.Saved() {
		return nil
	}
	s.whole, s.stored = true, s.header()
	return b.headers.Put(tx, s.ID, s.stored)
}

// Outline returns a match without its rounds, and whether there is one.
func (b *Book) Outline(tx *mud.Tx, id string) (match.Match, bool, error) {
	h, found, err := b.headers.Get(tx, id)
	h.ID = id
	return h.Match, found, err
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
