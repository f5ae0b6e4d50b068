package tablestore

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// In storage formats 1 and 2, each game kept its tables as "GAME.table", by a fixture's
// Thing or "open/N", and the match of each under "table/" and that key.

type oldSeating struct {
	Room    mud.Thing   `json:"room,omitempty"`
	Sitters []oldSitter `json:"sitters,omitempty"`
	// Sides are by seat. One whose player had left, and been counted, has no Thing.
	Sides []oldSitter `json:"sides,omitempty"`
	// Attempt and Results are there only in format 1.
	Attempt json.RawMessage `json:"attempt,omitempty"`
	Results []match.Result  `json:"results,omitempty"`
}

type oldSitter struct {
	Thing mud.Thing `json:"thing,omitempty"`
	Name  string    `json:"name"`
	Bot   bool      `json:"bot,omitempty"`
	Heir  bool      `json:"heir,omitempty"`
}

// upgrade gives each old table a code. Each moves in one update, so after a crash the
// next start carries on. One that is damaged is left for a repair.
func (st *Store) upgrade() error {
	return st.eachOld(func(tx *mud.Tx, id string, old mud.Collection[oldSeating], key string) error {
		err := st.convert(tx, id, old, key)
		if errors.Is(err, errUnreadable) {
			st.host.Log().Error("damaged data; run parlor check", "error", err.Error())
			return nil
		}
		return err
	})
}

var errUnreadable = errors.New("an old table cannot be read")

func (st *Store) eachOld(visit func(tx *mud.Tx, id string, old mud.Collection[oldSeating], key string) error) error {
	server := st.host.Server()
	var ids []string
	err := st.host.View(func(tx *mud.Tx) (err error) {
		ids, err = server.Owners(tx, "table")
		return err
	})
	for _, id := range ids {
		if !st.library.IsGame(id) {
			continue
		}
		old := mud.NewCollection[oldSeating](server.Alias(id), "table", func(v1 []byte) ([]byte, error) { return v1, nil })
		failure := ledger.EachKey(st.host, old, func(tx *mud.Tx, key string) error { return visit(tx, id, old, key) })
		if errors.Is(failure, persist.ErrDamaged) {
			st.host.Log().Error("damaged data; run parlor check", "error", failure.Error())
		} else {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (st *Store) convert(tx *mud.Tx, id string, olds mud.Collection[oldSeating], key string) error {
	book, oldID := st.Book(id), "table/"+key
	old, _, err := olds.Get(tx, key)
	var m *match.Match
	if err == nil {
		m, err = old.match(tx, book, oldID)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}
	if err := errors.Join(olds.Delete(tx, key), book.Drop(tx, oldID)); err != nil {
		return err
	}
	s := seating.Seating{Code: seating.NewCode(), Game: id, Name: "the " + id + " table"}
	s.Spot = seating.Spot{Key: key, Word: strings.TrimPrefix(key, "thing/"), Room: old.Room}
	if n, opened := strings.CutPrefix(key, "open/"); opened {
		number, _ := strconv.Atoi(n)
		s.Name, s.Spot = seating.Opened(id, number, old.Room)
	}
	for _, who := range old.Sitters {
		s.Sitters = append(s.Sitters, seating.Sitter{Thing: who.Thing, Name: who.Name, Bot: who.Bot})
	}
	if m == nil && s.Sitters == nil {
		return nil
	}
	if m != nil {
		s.Dealt, s.Shown = 1, true
		err = book.Save(tx, book.NewSheet(s.Latest().MatchID(), *m))
	}
	return errors.Join(err, st.Put(tx, seating.Seating{}, s))
}

// match returns nil between games.
func (old oldSeating) match(tx *mud.Tx, book *ledger.Book, id string) (*match.Match, error) {
	var m match.Match
	if old.Attempt != nil {
		upgraded, err := ledger.UpgradeAttempt(old.Attempt)
		if err := cmp.Or(err, json.Unmarshal(upgraded, &m)); err != nil {
			return nil, err
		}
		m.Results = old.Results
		for _, side := range old.Sides {
			m.Names = append(m.Names, side.Name)
		}
	} else if sheet, err := book.Load(tx, id); sheet == nil || len(sheet.Names) != len(old.Sides) {
		return nil, err
	} else {
		m = sheet.Match
	}
	players := old.Sides
	if !m.Opposed() {
		players = old.Sitters
	}
	for _, who := range players {
		p := match.Player{Thing: who.Thing, Name: who.Name, Bot: who.Bot && !who.Heir, Heir: who.Heir}
		p.Left = !p.Bot && p.Thing == ""
		p.Gone = p.Thing != "" && !slices.ContainsFunc(old.Sitters, func(s oldSitter) bool { return s.Thing == p.Thing })
		m.Players = append(m.Players, p)
	}
	return &m, nil
}

// dropOld empties the old tables that could not be converted.
func (st *Store) dropOld(report func(string)) error {
	return st.eachOld(func(tx *mud.Tx, id string, old mud.Collection[oldSeating], key string) error {
		if err := st.convert(tx, id, old, key); !errors.Is(err, errUnreadable) {
			return err
		}
		report(id + ": the table " + key + " cannot be read, and is emptied")
		return errors.Join(old.Delete(tx, key), st.Book(id).Drop(tx, "table/"+key))
	})
}
