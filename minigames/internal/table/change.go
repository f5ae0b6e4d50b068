package table

import (
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/whereabouts"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A change is all that follows from one command or alarm. It is one commit, and
// one message to each person.
type change struct {
	by mud.Thing
	// news is for the table and the room, and announced is what the room hears of moves.
	news, announced text.Doc
	// told is each seat's account of the moves.
	told map[int]text.Doc
	// telling is for everyone at the table, and redraw says whether they get it.
	telling screen.Telling
	redraw  bool
	// newcomer says that whoever made the change needs the position, and nobody else.
	newcomer bool
	quitters []*mud.Session // who have lost by leaving, and are not shown the ending
	leavers  []*mud.Session
	writes   []func(*mud.Tx) error
	counted  []mud.Thing
}

// change runs edit, which alters the table in memory, stores the outcome, and then
// tells everyone. If anything fails, memory is thrown away.
func (t *table) change(by mud.Thing, edit func(*change) error) error {
	c := &change{by: by, told: map[int]text.Doc{}}
	before, wasOver := t.sheet, t.sheet != nil && t.sheet.Over()
	t.loaded = false
	if err := edit(c); err != nil {
		return err
	}
	ended := t.sheet != nil && t.sheet.Over() && (!wasOver || t.sheet != before)
	if ended {
		t.settle(c)
	}
	if t.opposed() && len(people(t.Sitters)) == 0 {
		t.seating, t.sheet, t.views, c.redraw, ended = seating{}, nil, nil, false, false
	}
	err := t.all.host.Update(func(tx *mud.Tx) error {
		for _, write := range c.writes {
			if err := write(tx); err != nil {
				return err
			}
		}
		return t.store(tx)
	})
	if err != nil {
		return err
	}
	t.loaded, t.stored = true, t.clone()
	t.summarise(true)
	t.setAlarm()
	t.publish(c, ended)
	for _, player := range c.counted {
		t.all.cardChanged(t.gameID, player)
	}
	if len(c.counted) > 0 {
		t.all.cardChanged(t.gameID, "")
	}
	return nil
}

func (t *table) store(tx *mud.Tx) error {
	if !t.equal(t.stored) {
		if err := t.seatings.Put(tx, t.key, t.seating); err != nil {
			return err
		}
	}
	if t.sheet == nil {
		return t.game.Book.Drop(tx, t.sheetKey())
	}
	return t.game.Book.Save(tx, t.sheet)
}

// forAccount adds a write about someone, unless their account has gone.
func (c *change) forAccount(who sitter, write func(*mud.Tx, mud.Player) error) {
	c.writes = append(c.writes, func(tx *mud.Tx) error {
		if player, err := tx.Player(who.Name); err == nil && player.Thing == who.Thing {
			return write(tx, player)
		}
		return nil
	})
}

func (t *table) note(c *change, who sitter, edit func(*whereabouts.State)) {
	c.forAccount(who, func(tx *mud.Tx, _ mud.Player) error { return t.all.where.Edit(tx, who.Thing, edit) })
}

// inform tells a sitter something, at their next login if need be.
func (t *table) inform(c *change, who sitter, news string) {
	if v := t.visits[who.Thing]; v != nil && v.session != nil {
		s := v.session
		c.writes = append(c.writes, func(tx *mud.Tx) error { tx.Send(s, text.Line{text.Str(news)}); return nil })
		return
	}
	t.note(c, who, func(st *whereabouts.State) { st.Tell(news) })
}

// count enters a game in a side's record. One that is damaged must not stop the table.
func (t *table) count(c *change, side sitter, won bool) {
	if side.Thing == "" || !rules.CountsTables(t.game.Info) {
		return
	}
	g, people := t.game, t.People
	c.counted = append(c.counted, side.Thing)
	c.forAccount(side, func(tx *mud.Tx, player mud.Player) error {
		if err := g.Book.CountGame(tx, player, people, won); err != nil {
			g.Code.Log.Error("counting a game at a table", "player", player.Name, "error", err.Error())
		}
		return nil
	})
}

// settle counts a game that has just ended, and tells those who missed the end.
func (t *table) settle(c *change) {
	for seat, side := range t.Sides {
		if result := t.sheet.Result(seat); len(t.sheet.Rounds) > 0 && result.Summary != calledOff {
			t.count(c, side, result.Outcome == game.Won)
		}
	}
	for _, who := range people(t.Sitters) {
		if v, seat := t.visits[who.Thing], t.seatOf(who.Thing); v != nil && !v.here && seat != game.Spectator {
			t.inform(c, who, "Your game at "+t.name()+" ended while you were away: "+t.sheet.Result(seat).Phrase()+".")
		}
	}
}
