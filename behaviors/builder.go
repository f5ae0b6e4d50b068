package behaviors

import (
	"context"
	_ "embed"
	"errors"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

//go:embed world.toml
var embeddedWorld string

// A builder makes layouts from three layers: the world file, what modules add, and
// what admins have changed.
type builder struct {
	world         *World
	rooms, things mud.Collection[worldfile.Change] // by id
	used          mud.Collection[bool]             // each room and thing that there has been

	// Read-only once the server has started.
	definitions map[string]func(Fixture) Attachment
	added       worldfile.Additions
	looks       map[string]func(*mud.Session) (text.Doc, error)
	items       map[string]Attachment

	mu       sync.Mutex
	base     worldfile.World // the file, with the additions
	changes  worldfile.Changes
	attached map[mud.Thing]fixture // as each was when its behavior was attached
}

func newBuilder(w *World) *builder {
	b := &builder{
		world: w, rooms: mud.NewCollection[worldfile.Change](w.host, "rooms"), things: mud.NewCollection[worldfile.Change](w.host, "things"),
		used:        mud.NewCollection[bool](w.host, "ids"),
		definitions: map[string]func(Fixture) Attachment{}, added: worldfile.Additions{Rooms: map[string]worldfile.Room{}},
		looks: map[string]func(*mud.Session) (text.Doc, error){}, items: map[string]Attachment{}, attached: map[mud.Thing]fixture{},
	}
	mud.Guard(w.host, func(mud.Starting) error {
		b.changes = worldfile.Changes{Rooms: readAll(w.host, b.rooms), Things: readAll(w.host, b.things)}
		return b.load()
	})
	mud.Guard(w.host, func(mud.Reloading) error { defer w.rescue(); return b.load() })
	return b
}

// readAll logs and passes over what is damaged, which must not close the whole world.
func readAll[V any](h *mud.Host, c mud.Collection[V]) map[string]V {
	all := map[string]V{}
	err := h.View(func(tx *mud.Tx) error {
		keys, failure := c.Keys(tx, "", 0)
		for _, key := range keys {
			value, found, err := c.Get(tx, key)
			if failure = errors.Join(failure, err); found {
				all[key] = value
			}
		}
		return failure
	})
	if err != nil {
		h.Log().Error("damaged data; run parlor check", "error", err.Error())
	}
	return all
}

// load reads the world file. A mistake in it changes nothing.
func (b *builder) load() error {
	h := b.world.host
	// The embedded world's optional things are for games that a host may well do without.
	file, err := worldfile.Parse("world.toml", embeddedWorld, b.behaviors())
	level := slog.LevelDebug
	if path := h.Setting("world"); path != "" {
		file, err = worldfile.Read(path, b.behaviors())
		level = slog.LevelWarn
	}
	if err != nil {
		return err
	}
	for _, warning := range file.Warnings {
		h.Log().Log(context.Background(), level, "world file", "warning", warning)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.base = file.With(b.added)
	b.world.logFailure(h.Update(func(tx *mud.Tx) error { return b.admit(tx, b.base.Under(b.changes)) }))
	err = b.publish()
	if hidden := b.hidden(); hidden != nil {
		h.Log().Info("admins' changes lie over the world file; revert undoes them", "ids", hidden)
	}
	return err
}

func (b *builder) behaviors() []string { return slices.Sorted(maps.Keys(b.definitions)) }

// hidden lists the rooms and things that are not as the file has them.
func (b *builder) hidden() (ids []string) {
	plan := b.world.layout.Load().plan
	for _, id := range slices.Sorted(maps.Keys(b.changes.Rooms)) {
		if room, has := b.base.Rooms[id]; has && !reflect.DeepEqual(room, plan.Rooms[id]) {
			ids = append(ids, id)
		}
	}
	for _, thing := range b.base.Things {
		if _, changed := b.changes.Things[thing.ID]; changed && !slices.Contains(plan.Things, thing) {
			ids = append(ids, thing.ID)
		}
	}
	return ids
}

// change lets edit alter a copy of the admins' changes, saves it and swaps it in.
func (b *builder) change(edit func(l *layout, changes worldfile.Changes) error) error {
	defer b.world.rescue()
	b.mu.Lock()
	defer b.mu.Unlock()
	changes := b.changes.Clone()
	if err := edit(b.world.layout.Load(), changes); err != nil {
		return err
	}
	err := b.world.host.Update(func(tx *mud.Tx) error {
		if err := b.admit(tx, b.base.Under(changes)); err != nil {
			return err
		}
		return errors.Join(save(tx, b.rooms, b.changes.Rooms, changes.Rooms), save(tx, b.things, b.changes.Things, changes.Things))
	})
	if err != nil {
		return err
	}
	b.changes = changes
	return b.publish()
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

// publish swaps in the layout before it attaches anything, so that attach can ask
// about its room, and again afterwards. It needs the lock.
func (b *builder) publish() (err error) {
	l := b.layOut(b.base.Under(b.changes))
	b.world.layout.Store(l)
	maps.DeleteFunc(b.attached, func(thing mud.Thing, _ fixture) bool { return l.fixtures[thing] == nil })
	for _, t := range l.plan.Things {
		if f, attach := l.fixtures[fixtureThing(t.ID)], b.definitions[t.Behavior]; attach != nil && !b.isAttached(f) {
			err = errors.Join(err, mud.Catch(func() error {
				b.attached[f.Thing] = fixture{Fixture: f.Fixture, behavior: f.behavior, Attachment: attach(f.Fixture)}
				return nil
			}))
		}
	}
	b.world.layout.Store(b.layOut(l.plan))
	return err
}

// isAttached reports whether what was last attached to a fixture still fits it.
func (b *builder) isAttached(f *fixture) bool {
	was, found := b.attached[f.Thing]
	return found && was.behavior == f.behavior && was.Fixture == f.Fixture
}
