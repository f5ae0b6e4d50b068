// Package ledger is what a game has on disk: its days' puzzles, its attempts, and
// each player's record and place in the rankings.
package ledger

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/run"
	"github.com/parlor-mud/parlor/mud"
)

// Limits bound what players may store.
type Limits struct {
	match.Limits
	Account int // bytes of all that one player keeps
}

// A Library holds every game's book, and is for what spans them.
type Library struct {
	host      *mud.Host // the engine's
	limits    Limits
	installed func(id string) *Book
	titles    mud.Collection[string]       // by game id
	deleted   mud.Collection[calendar.Day] // by a hash of the account's name
	forgiven  mud.Collection[bool]         // by date
	memos     memos
}

// NewLibrary is for the engine's Setup. Installed returns the book of a game that
// the server has now, or nil.
func NewLibrary(h *mud.Host, limits Limits, installed func(id string) *Book) *Library {
	lib := &Library{host: h, limits: limits, installed: installed, titles: mud.NewCollection[string](h, "title")}
	lib.forgiven = mud.NewCollection[bool](h, "forgiven")
	lib.followAccounts()
	lib.followDeletions()
	mud.Guard(h, lib.afford)
	return lib
}

// A Book is one game's stored data.
type Book struct {
	// Host has the game's own name, and so its seeds and its log.
	Host    *mud.Host
	game    *run.Game // nil for a game that is not installed
	info    game.Info
	library *Library

	records mud.Collection[Record]
	headers mud.Collection[header]
	rounds  mud.Collection[[]game.Move]
	days    mud.Collection[match.Dealt]
	ranks   mud.Collection[entry]

	dealing sync.Map // a *sync.Mutex for each date, so that its puzzle is dealt once

	mu     sync.Mutex
	newest calendar.Day // the latest day dealt, once known
}

// Claim keeps a game's module from using the names that the engine stores under.
func Claim(h *mud.Host) { storedBy(h) }

// storedBy returns every collection that the engine keeps for a game.
func storedBy(h *mud.Host) (all []mud.Collection[json.RawMessage]) {
	for _, name := range []string{"record", "attempt", "day", "rank", "table"} {
		all = append(all, mud.NewCollection[json.RawMessage](h, name))
	}
	return all
}

// Open returns the book of a game.
func (lib *Library) Open(g *run.Game) *Book {
	b := lib.openID(g.Info.ID)
	b.game, b.info = g, g.Info
	return b
}

// Book returns that of any game. If it is not installed, the book cannot deal or play.
func (lib *Library) Book(id string) *Book {
	if b := lib.installed(id); b != nil {
		return b
	}
	return lib.openID(id)
}

// IsGame tells the id of a game, installed or not, from a module that uses the same stored names.
func (lib *Library) IsGame(id string) bool {
	return lib.installed(id) != nil || !lib.host.Server().Taken(id)
}

func (lib *Library) openID(id string) *Book {
	h := lib.host.Server().Alias(id)
	return &Book{
		Host: h, library: lib,
		records: mud.NewCollection[Record](h, "record", func(old []byte) ([]byte, error) { return old, nil }), // 2 only adds fields
		headers: mud.NewCollection[header](h, "attempt", UpgradeAttempt),
		rounds:  mud.NewCollection[[]game.Move](h, "attempt"),
		days:    mud.NewCollection[match.Dealt](h, "day"),
		ranks:   mud.NewCollection[entry](h, "rank"),
	}
}

// everyBook returns the book of each game that has ever stored a record. That of
// one that is not installed can read and delete, but not deal.
func (lib *Library) everyBook(tx *mud.Tx) (books []*Book, err error) {
	withRecords, err := lib.host.Server().Owners(tx, "record")
	if err != nil {
		return nil, err
	}
	withAttempts, err := lib.host.Server().Owners(tx, "attempt")
	for _, id := range withRecords {
		if lib.installed(id) != nil || lib.IsGame(id) && slices.Contains(withAttempts, id) {
			books = append(books, lib.Book(id))
		}
	}
	return books, err
}

// Calendar returns what the server's calendar says now.
func (b *Book) Calendar() calendar.Page { return calendar.At(b.Host.Now()) }

// Record returns a player's record, which is zero before their first start.
func (b *Book) Record(player mud.Thing) (r Record, err error) {
	err = b.Host.View(func(tx *mud.Tx) error {
		r, _, err = b.records.Get(tx, string(player))
		return err
	})
	return r, err
}

// edit changes a player's record, and keeps the rankings that follow from it true.
func (b *Book) edit(tx *mud.Tx, player mud.Player, change func(*Record) error) error {
	r, _, err := b.records.Get(tx, string(player.Thing))
	if err != nil {
		return err
	}
	before := r
	if err := change(&r); err != nil {
		return err
	}
	if !player.Guest && before.Standing != r.Standing {
		if err := b.rerank(tx, player, before.rows(player.Thing), r.rows(player.Thing)); err != nil {
			return err
		}
	}
	return b.records.Put(tx, string(player.Thing), r)
}
