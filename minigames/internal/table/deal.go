package table

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/match"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/minigames/internal/screen"
	"github.com/parlor-mud/parlor/minigames/internal/seating"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

var errAway = text.Refusef("That table's game has been taken away for now. Seats are kept until it is back.")

// ready returns those whom a game would be dealt to: bots, and people who are looking.
// If someone asks for it, it does not wait for those whose links have only just dropped.
func (d *draft) ready(asked bool) []seating.Sitter {
	return d.Those(func(who seating.Sitter) bool {
		if who.Bot || d.Slow || d.newcomer != nil && who.Thing == d.by {
			return true
		}
		is := d.t.presenceOf(&d.state, who.Thing)
		return is == looking || is == dropped && asked
	})
}

// begins reports whether a game is to be dealt without anyone's asking: one that all have
// agreed to, or one that needs no starting, as soon as it has its players.
func (d *draft) begins() bool {
	switch {
	case d.game == nil || d.underWay() || len(d.People()) == 0:
		return false
	case d.Asker != "":
		return d.Agreed() && len(d.ready(true)) >= seating.Quorum(d.game.Info)
	}
	return !d.Slow && d.sheet == nil && d.game.Info.MinSeats == 0 && len(d.ready(false)) >= seating.Quorum(d.game.Info)
}

func (d *draft) proceed() error {
	if !d.begins() {
		return nil
	}
	return d.deal(0)
}

// deal uses a practice puzzle or a level, and so never today's.
func (d *draft) deal(level int) (err error) {
	info, book := d.game.Info, d.game.Book
	if level == 0 && !info.Daily && len(info.Levels) > 0 {
		level = 1 + rand.New(rand.NewChaCha8(d.game.Code.RandomSeed())).IntN(len(info.Levels))
	}
	var m match.Match
	if level > 0 {
		m = match.OfLevel(info, level)
	}
	m.Mode, m.Slow, m.Options = match.Table, d.Slow, d.Options
	for _, who := range d.dealIn() {
		m.Players = append(m.Players, match.Player{Thing: who.Thing, Name: who.Name, Bot: who.Bot})
		if info.Seats > 1 {
			m.Names = append(m.Names, who.Name)
		}
	}
	m.Dealt, err = book.Deal(d.caller(), m)
	if err != nil {
		return err
	}
	d.Withdraw()
	d.Dealt++
	d.lay(book.NewSheet(d.Latest().MatchID(), m))
	d.telling.Parts, d.redraw = screen.Opening, true
	if err := d.change.Begin(); err != nil {
		return fmt.Errorf("starting a table's game: %s", err.Error()) // not the kind that dealing again would mend
	}
	return nil
}

// dealIn returns who is to play, and tells those who are left out.
func (d *draft) dealIn() []seating.Sitter {
	if d.game.Info.Seats < 2 {
		return d.People()
	}
	d.Trim(d.game.Info.Seats)
	again := slices.EqualFunc(d.match().Players, d.Sitters, func(p match.Player, who seating.Sitter) bool { return p.Name == who.Name })
	if again && !d.underWay() { // take turns to go first
		d.Sitters = append(d.Sitters[1:], d.Sitters[0])
	}
	ready := d.ready(true)
	ready = ready[:min(len(ready), d.game.Info.Seats)]
	for _, who := range d.People() {
		if !slices.Contains(ready, who) {
			d.inform(who.Thing, who.Name, text.Line{
				text.Strf("A game has begun at %s without you, since you were not there. You keep your seat, and are in the next if you are at the table: ", d.Name),
				text.Cmd("sit"), text.Str("."),
			})
		}
	}
	return ready
}

// start deals at a player's asking, on a level if one is given. A game that has begun is only shown.
func (d *draft) start(s *mud.Session, level int) error {
	going := d.underWay() && !match.Unplayable(d.look())
	d.welcome(s, lastReport)
	switch {
	case going && level == 0:
		return nil
	case going && d.sheet.Moved():
		return d.refuseUnderWay()
	case len(d.ready(true)) < seating.Quorum(d.game.Info):
		d.gathering = true
		return nil
	}
	d.remark(s.Player().Name, " sets up a new game at ")
	return d.deal(level)
}

// choose changes the options of the next game, and of one that nobody has played in yet.
func (d *draft) choose(player mud.Player, words []string) error {
	options, err := rules.ChangeOptions(d.game.Info, d.Options, words)
	switch {
	case err != nil:
		return err
	case options == d.Options:
		return text.Refusef("The table has chosen that already.")
	case d.underWay() && (d.sheet.Moved() || d.sheet.Terms.Party):
		return d.refuseUnderWay()
	}
	d.Options = options
	d.Withdraw() // what was accepted was another game
	d.remark(player.Name, " chooses "+strings.Join(words, " ")+" at ")
	d.clear()
	return d.proceed()
}

func (d *draft) refuseUnderWay() error { return d.game.Refuse("This game has to end first.", "board") }
