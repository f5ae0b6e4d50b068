// Package things is what lies in rooms and is carried about, and the behaviors that are
// attached to it. It is a part of package behaviors, through which other modules reach it.
package things

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor-mud/parlor/behaviors/clock"
	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/behaviors/internal/worldfile"
	"github.com/parlor-mud/parlor/behaviors/rooms"
	"github.com/parlor-mud/parlor/behaviors/talk"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Fixture is a thing that the world places in a room.
type Fixture struct {
	Thing mud.Thing // "thing/" and its id in the file
	Room  mud.Thing // its home, if it can be carried
	ID    string
	Name  string // "the nim table"
}

// Matches reports whether a player could mean the fixture by what they typed: its
// id, or the start of any word of its name and what follows.
func (f Fixture) Matches(typed string) bool {
	return strings.EqualFold(typed, f.ID) || words.Begin(typed, f.Name)
}

// An Attachment is what a behavior adds to a fixture. Every field is optional.
type Attachment struct {
	// Command is suggested beside the fixture's name in the room.
	Command string
	// Look is shown after the fixture's description.
	Look func(*mud.Session) (text.Doc, error)
	// Near are commands for whoever holds the thing or is in the room where it lies,
	// and Held only for its holder. They are offered as by [mud.Host.AddCommands].
	Near, Held []mud.Command
}

// Things holds the things, and where each is. It is safe for concurrent use.
type Things struct {
	host    *mud.Host
	rooms   *rooms.Rooms
	talk    *talk.Talk
	current atomic.Pointer[catalogue]

	// Read-only once the server has started.
	behaviors map[string]func(Fixture) Attachment
	ofItems   map[string]Attachment // by id

	// Each thing that is away from home has one stored place, so no race or crash can
	// leave it in two, or in none.
	places  mud.Collection[mud.Thing] // by thing
	litter  *clock.Timer
	life    time.Duration
	started time.Time
	mu      sync.RWMutex
	away    map[mud.Thing]mud.Thing // a copy of places
}

// A catalogue is the things at one moment. Like a [rooms.Map], it never changes.
type catalogue struct {
	byThing map[mud.Thing]*fixture
	byHome  map[mud.Thing][]*fixture
}

type fixture struct {
	Fixture
	Attachment
	description, behavior string
	portable, attached    bool
	order                 int
}

// New is for Setup. There are no things until [Things.Lay] is called.
func New(h *mud.Host, rs *rooms.Rooms, t *talk.Talk) *Things {
	ts := &Things{
		host: h, rooms: rs, talk: t, behaviors: map[string]func(Fixture) Attachment{}, ofItems: map[string]Attachment{},
		places: mud.NewCollection[mud.Thing](h, "places"), life: h.Duration("limits.litter"), away: map[mud.Thing]mud.Thing{},
	}
	ts.current.Store(&catalogue{})
	ts.keepPlaces()
	h.AddCommands(ts.offered)
	mud.Guard(h, ts.take)
	mud.On(h, func(e rooms.Showing) {
		if here := ts.contents(e.Room); here != nil {
			*e.Doc = append(*e.Doc, listing("You see: ", here))
		}
	})
	return ts
}

// Thing returns the Thing of the thing with an id.
func Thing(id string) mud.Thing { return mud.Thing("thing/" + id) }

// Define registers a behavior, in Setup.
func (ts *Things) Define(behavior string, attach func(Fixture) Attachment) {
	ts.behaviors[behavior] = attach
}

// Behaviors lists those that are defined.
func (ts *Things) Behaviors() []string { return slices.Sorted(maps.Keys(ts.behaviors)) }

// Attach gives a module's own thing its attachment, in Setup.
func (ts *Things) Attach(id string, attachment Attachment) { ts.ofItems[id] = attachment }

// Lay swaps in a plan's things, once its rooms are there. It does so before it attaches
// any behavior, which may ask where its thing is, and again afterwards. Calls must take turns.
func (ts *Things) Lay(plan []worldfile.Thing) (err error) {
	before := ts.current.Load()
	var all []fixture
	for i, t := range plan {
		if t.Behavior != "" && ts.behaviors[t.Behavior] == nil {
			continue
		}
		f := fixture{
			Fixture: Fixture{Thing(t.ID), rooms.Thing(t.Room), t.ID, t.Name}, Attachment: ts.ofItems[t.ID],
			description: t.Description, behavior: t.Behavior, portable: t.Portable, order: i,
		}
		if was := before.byThing[f.Thing]; was != nil && was.attached && was.behavior == f.behavior && was.Fixture == f.Fixture {
			f.Attachment, f.attached = was.Attachment, true
		}
		all = append(all, f)
	}
	ts.current.Store(newCatalogue(all))
	for i, f := range all {
		if f.behavior != "" && !f.attached {
			err = errors.Join(err, mud.Catch(func() error {
				all[i].Attachment, all[i].attached = ts.behaviors[f.behavior](f.Fixture), true
				return nil
			}))
		}
	}
	ts.current.Store(newCatalogue(all))
	ts.sendStrandedHome()
	return err
}

func newCatalogue(all []fixture) *catalogue {
	c := &catalogue{byThing: map[mud.Thing]*fixture{}, byHome: map[mud.Thing][]*fixture{}}
	for _, f := range all {
		c.byThing[f.Thing] = &f
		c.byHome[f.Room] = append(c.byHome[f.Room], &f)
	}
	return c
}

func (ts *Things) fixture(thing mud.Thing) *fixture { return ts.current.Load().byThing[thing] }

// WithID returns the thing with an id, or nil.
func (ts *Things) WithID(id string) *Fixture {
	if f := ts.fixture(Thing(id)); f != nil {
		return &f.Fixture
	}
	return nil
}

// FirstOf returns the first thing whose home is a room, or nil.
func (ts *Things) FirstOf(room mud.Thing) *Fixture {
	if all := ts.current.Load().byHome[room]; len(all) > 0 {
		return &all[0].Fixture
	}
	return nil
}
