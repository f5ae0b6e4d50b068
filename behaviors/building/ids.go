package building

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/things"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// thingsOf returns a plan's rooms and things.
func thingsOf(plan worldfile.World) map[mud.Thing]bool {
	all := map[mud.Thing]bool{}
	for id := range plan.Rooms {
		all[rooms.Thing(id)] = true
	}
	for _, thing := range plan.Things {
		all[things.Thing(thing.ID)] = true
	}
	return all
}

// admit uses up the ids of a plan, and clears what comes or goes with it.
func (b *Builder) admit(tx *mud.Tx, plan worldfile.World) error {
	differing := thingsOf(b.plan)
	for _, thing := range slices.Sorted(maps.Keys(thingsOf(plan))) { // out of order, many new keys take quadratic time
		if differing[thing] {
			delete(differing, thing)
			continue
		}
		differing[thing] = true
		if _, used, damage := b.used.Get(tx, string(thing)); !used && damage == nil {
			if err := b.used.Put(tx, string(thing), true); err != nil {
				return err
			}
		}
	}
	if b.plan.Start == "" || len(differing) == 0 { // a start with the wrong file must lose nobody's place
		return nil
	}
	return mud.Raise(b.host, rooms.Clearing{Tx: tx, Things: differing}, nil)
}

// newID makes an id from a name. It is one that no room or thing has had, since any
// module may have stored something under that.
func (st site) newID(name string) (id string, err error) {
	stem := strings.Join(words.Keywords(name), "-")
	if stem == "" {
		return "", text.Refusef("A name needs a word in it.")
	}
	err = st.host.View(func(tx *mud.Tx) error {
		id = stem
		for n := 2; id == "here" || st.base.Mentions(id) || st.changes.Mentions(id) || st.wasUsed(tx, id); n++ {
			id = stem + "-" + strconv.Itoa(n)
		}
		return nil
	})
	return id, cmp.Or(err, words.AtMost(name, longestName))
}

// wasUsed counts damage as use. What was destroyed before ids were recorded shows only
// in what is stored under the name of its behavior.
func (b *Builder) wasUsed(tx *mud.Tx, id string) bool {
	has := func(bucket string, thing mud.Thing) bool {
		module, name, _ := strings.Cut(bucket, ".")
		_, found, err := mud.NewCollection[json.RawMessage](b.host.Server().Alias(module), name).Get(tx, string(thing))
		return found || errors.Is(err, persist.ErrDamaged) || errors.Is(err, persist.ErrNewer)
	}
	return has("world.ids", rooms.Thing(id)) || has("world.ids", things.Thing(id)) ||
		slices.ContainsFunc(b.things.Behaviors(), func(behavior string) bool { return has(behavior, things.Thing(id)) })
}
