package club

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/behaviors/internal/stored"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const recentLife = 7 * 24 * time.Hour

// A remark is a line of chat.
type remark struct {
	From  mud.Player `json:"from"`
	When  time.Time  `json:"when"`
	Words string     `json:"words"`
	// Deaf could not hear it then, as when it may have told them a game's secrets.
	Deaf []mud.Thing `json:"deaf,omitempty"`
}

// recent keeps the latest chat.
type recent struct {
	*Club
	remarks mud.Collection[remark] // by number
	most    int
}

func (c *Club) newRecent() mud.Command {
	r := recent{c, mud.NewCollection[remark](c.host, "chat"), c.host.Number("limits.recent")}
	c.recent = r
	mud.On(c.host, func(e behaviors.Speech) {
		if e.Chat {
			stored.LogFailure(c.host, r.keep(e))
		}
	})
	mud.Guard(c.host, func(e mud.Forgetting) error {
		return r.drop(e.Tx, func(said remark) bool { return said.From.Thing == e.Player.Thing })
	})
	mud.On(c.host, func(mud.Starting) { c.host.At(c.host.Now(), r.expire) })
	return mud.Command{Name: "recent", Bare: true, Summary: fmt.Sprintf("The last week of chat, up to %d lines", r.most), Run: r.show}
}

func (r recent) keep(e behaviors.Speech) error {
	said := remark{From: e.From.Player(), When: r.host.Now().UTC(), Words: e.Words}
	hushing := behaviors.Hushing{From: e.From, Deaf: func(who mud.Thing) { said.Deaf = append(said.Deaf, who) }}
	if err := mud.Raise(r.host, hushing, nil); err != nil {
		return err
	}
	return r.host.Update(func(tx *mud.Tx) error {
		keys, err := r.remarks.Keys(tx, "", 0)
		if _, exists, _ := tx.Current(said.From); !exists {
			return err
		}
		last := 0
		if len(keys) > 0 {
			last, _ = strconv.Atoi(keys[len(keys)-1])
		}
		for _, key := range keys[:max(len(keys)+1-r.most, 0)] {
			err = errors.Join(err, r.remarks.Delete(tx, key))
		}
		return errors.Join(err, r.remarks.Put(tx, fmt.Sprintf("%012d", last+1), said))
	})
}

// drop deletes some remarks, and any that is damaged.
func (r recent) drop(tx *mud.Tx, goes func(remark) bool) error {
	keys, err := r.remarks.Keys(tx, "", 0)
	for _, key := range keys {
		if said, _, damage := r.remarks.Get(tx, key); damage != nil || goes(said) {
			err = errors.Join(err, r.remarks.Delete(tx, key))
		}
	}
	return err
}

func (r recent) old(said remark) bool { return r.host.Now().Sub(said.When) >= recentLife }

// expire deletes what is too old to be shown, and does so again each day.
func (r recent) expire() {
	r.host.At(r.host.Now().Add(24*time.Hour), r.expire)
	stored.LogFailure(r.host, r.host.Update(func(tx *mud.Tx) error { return r.drop(tx, r.old) }))
}

// heard returns the remarks that a player may read, from the earliest, with their speakers' present names.
func (r recent) heard(tx *mud.Tx, me mud.Player, circle Circle) (heard []remark, err error) {
	keys, err := r.remarks.Keys(tx, "", 0)
	for _, key := range keys {
		said, _, _ := r.remarks.Get(tx, key) // a damaged one is old
		from := said.From.Thing
		if r.old(said) || !circle.Has(from) || slices.Contains(said.Deaf, me.Thing) || !r.world.Reaches(tx, from, me.Thing) {
			continue
		}
		said.From, _, _ = tx.Current(said.From)
		said.When = said.When.In(r.host.Now().Location())
		heard = append(heard, said)
	}
	return heard, err
}

// ChatSince shows the last thing that others have said since a time, or is nil.
func (c *Club) ChatSince(tx *mud.Tx, me mud.Player, circle Circle, since time.Time) text.Line {
	const longest = 60
	heard, _ := c.recent.heard(tx, me, circle) // the command reports any damage
	heard = slices.DeleteFunc(heard, func(said remark) bool { return said.When.Before(since) || said.From.Thing == me.Thing })
	if len(heard) == 0 {
		return nil
	}
	last := heard[len(heard)-1]
	words := fmt.Sprintf("%.*s", longest, last.Words)
	if words != last.Words {
		words += "..."
	}
	line := text.Line{text.Name.Str(last.From.Name), text.Str(` in chat: "`), text.Quote.Str(words), text.Str(`"`)}
	if len(heard) > 1 || words != last.Words {
		line = append(line, text.Faint.Str(" More: "), text.Cmd("recent"))
	}
	return line
}

func (r recent) show(s *mud.Session, _ string) error {
	return r.host.View(func(tx *mud.Tx) error {
		circle, err := r.Circle(tx, s.Player())
		heard, unlisted := r.heard(tx, s.Player(), circle)
		doc, day := text.Doc{}, ""
		for _, said := range heard {
			if name := said.When.Format("Monday 2 January"); name != day {
				day, doc = name, append(doc, text.Line{text.Title.Str(name)})
			}
			when := text.Faint.Str(said.When.Format("15:04 "))
			doc = append(doc, text.Line{when, text.Name.Str(said.From.Name), text.Str(": "), text.Quote.Str(said.Words)})
		}
		if len(doc) == 0 {
			doc = append(doc, text.Linef("There has been no chat this week."))
		}
		footing := text.Line{text.Faint.Strf("Chat is kept for a week, up to %d lines.", r.most)}
		if !s.Terminal().Stage {
			footing = append(footing, text.Faint.Str(" To add to it: "), text.Usage("chat", "TEXT"))
		}
		doc = append(doc, footing)
		if advice := circle.Advice(); advice != nil {
			doc = append(doc, advice)
		}
		if !s.Player().Guest {
			doc = append(doc, text.Buttons{{Text: "Write", Spoken: "Chat", Command: "chat "}})
		}
		s.Send(doc...)
		return errors.Join(err, unlisted)
	})
}
