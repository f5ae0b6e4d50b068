package solo

import (
	"container/list"
	"sync"

	"github.com/parlor-mud/parlor/minigames/internal/ledger"
	"github.com/parlor-mud/parlor/minigames/internal/par"
	"github.com/parlor-mud/parlor/minigames/internal/place"
	"github.com/parlor-mud/parlor/minigames/internal/registry"
	"github.com/parlor-mud/parlor/minigames/internal/skill"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
)

// bytesPerMatch is how much of a large attempt counts as one more match.
const bytesPerMatch = 32 << 10

// A Cache keeps in memory the unfinished attempt that each player last touched, for
// as many players as the limit allows.
//
// A player has one session, which runs one command at a time, and a new login
// waits for the old to end. So an attempt cannot change between a command's
// reading it and writing it, and game code runs outside any transaction.
type Cache struct {
	host     *mud.Host
	where    *whereabouts.Keeper
	pars     *par.Pars
	unjudged skill.Queue

	mu       sync.Mutex
	room     int // for more matches
	byPlayer map[mud.Thing]*list.Element
	recent   list.List // of kept, from the latest
}

type kept struct {
	player mud.Thing
	sheet  *ledger.Sheet
	weight int
}

// New is for the engine's Setup.
func New(h *mud.Host, where *whereabouts.Keeper, pars *par.Pars, unjudged skill.Queue, mostMatches int) *Cache {
	c := &Cache{host: h, where: where, pars: pars, unjudged: unjudged, room: mostMatches, byPlayer: map[mud.Thing]*list.Element{}}
	mud.On(h, func(e mud.LoggedOut) { c.Drop(e.Session.Player().Thing) })
	return c
}

// Place returns where a visitor plays by themselves.
func (c *Cache) Place(v place.Visitor) place.Place { return lonePlace{c, v} }

// Drop forgets what is in memory for a player.
func (c *Cache) Drop(player mud.Thing) { c.remove(player) }

func (c *Cache) remove(player mud.Thing) *ledger.Sheet {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element := c.byPlayer[player]; element != nil {
		return c.evict(element)
	}
	return nil
}

// evict needs the lock.
func (c *Cache) evict(element *list.Element) *ledger.Sheet {
	k := c.recent.Remove(element).(kept)
	delete(c.byPlayer, k.player)
	c.room += k.weight
	return k.sheet
}

// take returns a player's current attempt, or nil. It stays in memory only if it
// is given back to keep, so any failure drops it.
func (c *Cache) take(player mud.Thing, g *registry.Game) (*ledger.Sheet, error) {
	if sheet := c.remove(player); sheet != nil && sheet.Game == g.Code {
		return sheet, nil
	}
	return g.Book.Current(player)
}

// keep leaves out a finished attempt, whose par may yet change on disk.
func (c *Cache) keep(player mud.Thing, sheet *ledger.Sheet) {
	if sheet.Over() {
		return
	}
	k := kept{player, sheet, 1 + sheet.Size()/bytesPerMatch}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byPlayer[player], c.room = c.recent.PushFront(k), c.room-k.weight
	for c.room < 0 {
		c.evict(c.recent.Back())
	}
}
