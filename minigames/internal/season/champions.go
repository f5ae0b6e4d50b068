package season

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// mostChampions share one week.
const mostChampions = 12

// A title is who won the league in a week that is over.
type title struct {
	Winners []mud.Player `json:"winners,omitempty"`
	Settled time.Time    `json:"settled"`
}

// champions remember each week's winners.
type champions struct {
	*season
	titles mud.Collection[title] // by Monday
	mu     sync.Mutex            // one week is settled at a time
}

func newChampions(s *season) *champions {
	h := s.Host
	c := &champions{season: s, titles: mud.NewCollection[title](h, "title")}
	ctx, stop := context.WithCancel(context.Background())
	h.Go(func(serving context.Context) {
		<-serving.Done()
		stop()
	})
	mud.On(h, func(mud.Starting) { h.At(h.Now(), func() { c.keepUp(ctx) }) })
	mud.Guard(h, c.forget)
	return c
}

// lastMonday begins the latest week whose results are all in.
func (c *champions) lastMonday() calendar.Day { return c.calendar().OldestRanked.Monday() - daysInWeek }

// keepUp settles each week that is over, such as those of an earlier release, and does so again when the day turns.
func (c *champions) keepUp(ctx context.Context) {
	c.Host.At(calendar.NextTurn(c.Host.Now()), func() { c.keepUp(ctx) })
	var first calendar.Day
	err := c.Host.View(func(tx *mud.Tx) (err error) {
		first, err = c.library.FirstRanked(tx)
		return err
	})
	for monday := c.lastMonday(); monday+daysInWeek > first && err == nil && ctx.Err() == nil; monday -= daysInWeek {
		err = c.settle(monday, false)
	}
	c.log("settling the league", err)
}

// settle stores the winners of a week that is over, and announces the latest. Again does so
// though they are stored, since its results have been changed.
func (c *champions) settle(monday calendar.Day, again bool) error {
	var old title
	var known bool
	read := func(tx *mud.Tx) { old, known, _ = c.titles.Get(tx, monday.String()) } // a damaged one is worked out again
	if err := c.Host.View(func(tx *mud.Tx) error { read(tx); return nil }); err != nil || known && !again || monday > c.lastMonday() {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	t := title{Settled: c.Host.Now().UTC()}
	err := c.Host.View(func(tx *mud.Tx) error {
		if read(tx); known && !again {
			return nil
		}
		league, err := c.addUp(monday)(tx)
		t.Winners = leaders(tx, league)
		return err
	})
	if err != nil || known && (!again || slices.Equal(old.Winners, t.Winners)) {
		return err
	}
	defer c.changed()
	return c.Host.Update(func(tx *mud.Tx) error {
		t.Winners = current(tx, t.Winners)
		if news := wonLine(t.Winners); news != nil && monday == c.lastMonday() {
			tx.After(func() {
				mud.Broadcast(slices.DeleteFunc(c.Host.Sessions(), (*mud.Session).Confined), text.Envelope{Kind: text.Talk}, news)
			})
		}
		return c.titles.Put(tx, monday.String(), t)
	})
}

// current returns those of some players who are still here, under their present names.
func current(tx *mud.Tx, players []mud.Player) (here []mud.Player) {
	for _, player := range players {
		if now, stands, _ := tx.Current(player); stands {
			here = append(here, mud.Player{Thing: now.Thing, Name: now.Name})
		}
	}
	return here
}

// title is zero for a week that is not settled. A damaged one is worked out again.
func (c *champions) title(tx *mud.Tx, monday string) title {
	t, _, _ := c.titles.Get(tx, monday)
	return t
}

// line says who won last week, or is nil.
func (c *champions) line(tx *mud.Tx) text.Line {
	if c.lastMonday()+daysInWeek != c.calendar().Today.Monday() { // in Monday's first hour, last week is still open
		return nil
	}
	return wonLine(c.of(tx, c.lastMonday()))
}

// of returns who won a week, if it is settled.
func (c *champions) of(tx *mud.Tx, monday calendar.Day) []mud.Player {
	return current(tx, c.title(tx, monday.String()).Winners)
}

func wonLine(winners []mud.Player) text.Line {
	if len(winners) == 0 {
		return nil
	}
	return append(names(winners), text.Good.Str(" won last week's league."))
}

// each visits every title, from the earliest.
func (c *champions) each(tx *mud.Tx, visit func(monday string, t title) error) error {
	mondays, err := c.titles.Keys(tx, "", 0)
	for _, monday := range mondays {
		err = errors.Join(err, visit(monday, c.title(tx, monday)))
	}
	return err
}

func (t title) find(player mud.Thing) int {
	return slices.IndexFunc(t.Winners, func(winner mud.Player) bool { return winner.Thing == player })
}

// forget takes a deleted account's name off its titles, which go to nobody else.
func (c *champions) forget(e mud.Forgetting) error {
	if e.Player.Guest {
		return nil
	}
	return c.each(e.Tx, func(monday string, t title) error {
		if i := t.find(e.Player.Thing); i >= 0 {
			t.Winners = slices.Delete(t.Winners, i, i+1)
			return c.titles.Put(e.Tx, monday, t)
		}
		return nil
	})
}
