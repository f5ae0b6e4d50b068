package ledger

import (
	"context"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/mud"
)

// followAccounts keeps every game's data in step with the accounts, whether or not
// the game is installed.
func (lib *Library) followAccounts() {
	f := forgetter{lib, mud.NewCollection[bool](lib.host, "forgotten")}
	mud.Guard(lib.host, f.begin)
	mud.On(lib.host, func(e mud.Forgotten) { f.finish(e.Player.Thing) })
	lib.host.Go(f.resume)
	mud.Guard(lib.host, lib.rankNamed)
	mud.On(lib.host, lib.succeed)
	mud.Guard(lib.host, lib.repair)
}

// Erasing is raised after an account is deleted, and again at each start until its
// guards have all succeeded.
type Erasing struct{ Player mud.Thing }

// A forgetter deletes a player's record with their account, and their attempts
// afterwards, a few at a time.
type forgetter struct {
	*Library
	pending mud.Collection[bool] // by Thing, so that a crash leaves nothing behind
}

func (f forgetter) begin(e mud.Forgetting) error {
	books, err := f.everyBook(e.Tx)
	if err != nil {
		return err
	}
	player := e.Player.Thing
	for _, b := range books {
		r, _, damage := b.records.Get(e.Tx, string(player))
		if err := b.unrank(e.Tx, player, r.rows(player), damage); err != nil {
			return err
		}
		if err := b.records.Delete(e.Tx, string(player)); err != nil {
			return err
		}
	}
	return f.pending.Put(e.Tx, string(player), true)
}

func (f forgetter) finish(player mud.Thing) {
	err := f.eachAttempt(player, func(tx *mud.Tx, b *Book, key string) error {
		h, _, damage := b.headers.Get(tx, key)
		listed := dayRows(player, h.Match)
		for _, old := range h.Result(0).Listed {
			if listed != nil {
				listed[old] = ""
			}
		}
		if err := b.unrank(tx, player, listed, damage); err != nil {
			return err
		}
		return b.Drop(tx, key)
	})
	if err == nil {
		err = mud.Raise(f.host, Erasing{player}, nil)
	}
	if err == nil {
		err = f.host.Update(func(tx *mud.Tx) error { return f.pending.Delete(tx, string(player)) })
	}
	if err != nil {
		f.host.Log().Error("deleting an account's games", "player", player, "error", err.Error())
	}
}

func (f forgetter) resume(ctx context.Context) {
	var players []string
	err := f.host.View(func(tx *mud.Tx) (err error) {
		players, err = f.pending.Keys(tx, "", 0)
		return err
	})
	if err != nil {
		f.host.Log().Error("listing deleted accounts", "error", err.Error())
	}
	for _, player := range players {
		if ctx.Err() == nil {
			f.finish(mud.Thing(player))
		}
	}
}

// unrank deletes a player's rows. If what they were worked out from is damaged,
// it searches for them.
func (b *Book) unrank(tx *mud.Tx, player mud.Thing, known rows, damage error) error {
	if damage != nil {
		keys, err := b.ranks.Keys(tx, "", 0)
		if err != nil {
			return err
		}
		known = rows{}
		for _, key := range keys {
			if strings.HasSuffix(key, "/"+string(player)) {
				known[key] = ""
			}
		}
	}
	return b.rerank(tx, mud.Player{}, known, nil)
}

// rankNamed lists someone who has just taken a name, for all that they did before.
func (lib *Library) rankNamed(e mud.Naming) error {
	tx, player := e.Tx, e.Player
	books, err := lib.everyBook(tx)
	if err != nil {
		return err
	}
	var deleted calendar.Day
	if !e.Member {
		deleted = lib.deletedOn(tx, player)
	}
	for _, b := range books {
		if err := b.disqualify(tx, mud.Player{Thing: player.Thing, Guest: true}, deleted, false); err != nil {
			return err
		}
		if err := b.rankAfresh(tx, player); err != nil {
			return err
		}
	}
	return nil
}

// rankAfresh writes all of a player's rows. What is damaged has none.
func (b *Book) rankAfresh(tx *mud.Tx, player mud.Player) error {
	r, _, _ := b.records.Get(tx, string(player.Thing))
	all := r.rows(player.Thing)
	keys, err := b.headers.Keys(tx, Key(player.Thing, string(match.Daily)+"/"), 0)
	if err != nil {
		return err
	}
	for _, key := range keys {
		if isHeader(key) {
			h, _, _ := b.headers.Get(tx, key)
			for listed, row := range dayRows(player.Thing, h.Match) {
				all[listed] = row
			}
		}
	}
	return b.rerank(tx, player, nil, all)
}
