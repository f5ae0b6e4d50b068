// Package building makes the world from three layers: the world file, what modules add,
// and what admins change. It is a part of package behaviors, through which other modules reach it.
package building

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/things"
	"github.com/parlor-mud/parlor/mud"
)

// A Builder lays out the world from its three layers. It is safe for concurrent use.
type Builder struct {
	host     *mud.Host
	rooms    *rooms.Rooms
	things   *things.Things
	embedded string              // the world file, unless the operator gives one
	added    worldfile.Additions // read-only once the server has started

	roomChanges, thingChanges mud.Collection[worldfile.Change] // by id
	used                      mud.Collection[bool]             // each room and thing that there has been

	mu      sync.Mutex
	base    worldfile.World // the file, with the additions
	changes worldfile.Changes
	plan    worldfile.World // base under changes
}

// New is for Setup. The world is laid out once every module's Setup has run.
func New(h *mud.Host, rs *rooms.Rooms, ts *things.Things, embedded string) *Builder {
	b := &Builder{
		host: h, rooms: rs, things: ts, embedded: embedded, added: worldfile.Additions{Rooms: map[string]worldfile.Room{}},
		roomChanges: mud.NewCollection[worldfile.Change](h, "rooms"), thingChanges: mud.NewCollection[worldfile.Change](h, "things"),
		used: mud.NewCollection[bool](h, "ids"),
	}
	mud.Guard(h, func(mud.Starting) error {
		b.changes = worldfile.Changes{Rooms: stored.All(h, b.roomChanges), Things: stored.All(h, b.thingChanges)}
		return b.load()
	})
	mud.Guard(h, func(mud.Reloading) error { return b.load() })
	return b
}

// load reads the world file. A mistake in it changes nothing.
func (b *Builder) load() error {
	h := b.host
	// The embedded world's optional things are for games that a host may well do without.
	file, err := worldfile.Parse("world.toml", b.embedded, b.things.Behaviors())
	level := slog.LevelDebug
	if path := h.Setting("world"); path != "" {
		file, err = worldfile.Read(path, b.things.Behaviors())
		level = slog.LevelWarn
	}
	if err != nil {
		return err
	}
	for _, warning := range file.Warnings {
		h.Log().Log(context.Background(), level, "world file", "warning", warning)
	}
	defer b.rooms.Rescue()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.base = file.With(b.added)
	plan := b.base.Under(b.changes)
	stored.LogFailure(h, h.Update(func(tx *mud.Tx) error { return b.admit(tx, plan) }))
	err = b.lay(plan)
	if hidden := b.hidden(); hidden != nil {
		h.Log().Info("admins' changes lie over the world file; revert undoes them", "ids", hidden)
	}
	return err
}

func (b *Builder) lay(plan worldfile.World) error {
	b.plan = plan
	b.rooms.Lay(plan)
	return b.things.Lay(plan.Things)
}

// hidden lists the rooms and things that are not as the file has them.
func (b *Builder) hidden() (ids []string) {
	for _, id := range slices.Sorted(maps.Keys(b.changes.Rooms)) {
		if room, has := b.base.Rooms[id]; has && !reflect.DeepEqual(room, b.plan.Rooms[id]) {
			ids = append(ids, id)
		}
	}
	for _, thing := range b.base.Things {
		if _, changed := b.changes.Things[thing.ID]; changed && !slices.Contains(b.plan.Things, thing) {
			ids = append(ids, thing.ID)
		}
	}
	return ids
}

// change lets edit alter a copy of the admins' changes, saves it and lays out the result.
func (b *Builder) change(edit func(worldfile.Changes) error) error {
	defer b.rooms.Rescue()
	b.mu.Lock()
	defer b.mu.Unlock()
	changes := b.changes.Clone()
	if err := edit(changes); err != nil {
		return err
	}
	plan := b.base.Under(changes)
	err := b.host.Update(func(tx *mud.Tx) error {
		return errors.Join(
			b.admit(tx, plan),
			save(tx, b.roomChanges, b.changes.Rooms, changes.Rooms),
			save(tx, b.thingChanges, b.changes.Things, changes.Things),
		)
	})
	if err != nil {
		return err
	}
	b.changes = changes
	return b.lay(plan)
}

func save(tx *mud.Tx, c mud.Collection[worldfile.Change], before, after map[string]worldfile.Change) (err error) {
	for id := range before {
		if _, kept := after[id]; !kept {
			err = errors.Join(err, c.Delete(tx, id))
		}
	}
	for id, change := range after {
		if !reflect.DeepEqual(change, before[id]) {
			err = errors.Join(err, c.Put(tx, id, change))
		}
	}
	return err
}

// Export prints the running world as a world file.
func (b *Builder) Export(out io.Writer) error {
	b.mu.Lock()
	plan := b.plan
	b.mu.Unlock()
	return worldfile.Write(out, plan)
}
