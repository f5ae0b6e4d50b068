package ledger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/internal/calendar"
	"github.com/parlor-mud/parlor/mud"
)

// Rankings over many days are added up from the keys of each day's. So they need nothing
// more stored with a result, and hold for those of any release.

// A Placing is a row of a day's ranking.
type Placing struct {
	Row
	Assisted, Won bool
	// Place is from 1, among the unaided or the assisted.
	Place, Score int
}

// A Row is a player, as a ranking has them.
type Row struct {
	Thing mud.Thing
	book  *Book
	key   string
}

// Player returns whose row it is, unless it has gone.
func (r Row) Player(tx *mud.Tx) (player mud.Player, found bool) {
	e, found, _ := r.book.ranks.Get(tx, r.key) // the day's own ranking reports any damage
	return mud.Player{Thing: r.Thing, Name: e.Name}, found
}

// Placings returns the first rows of a day's unaided or assisted division, or with a limit of 0 all.
func (b *Book) Placings(tx *mud.Tx, date calendar.Day, assisted bool, limit int) (all []Placing, err error) {
	board := DayBoard(date, assisted)
	keys, err := b.ranks.Keys(tx, string(board), limit)
	if err != nil {
		return nil, err
	}
	var last place
	next := Placing{Assisted: assisted}
	for i, key := range keys {
		if p := board.place(key); i == 0 || p.standing != last.standing {
			numbers := append(p.numbers(), 0, 0)
			last, next.Place, next.Won, next.Score = p, i+1, numbers[0] == 0, numbers[1]
		}
		next.Row = Row{mud.Thing(strings.TrimPrefix(key[len(board)+len(last.standing):], "/")), b, key}
		all = append(all, next)
	}
	return all, nil
}

// firstRanked returns the earliest day that has a ranking, or else today.
func (b *Book) firstRanked(tx *mud.Tx) (calendar.Day, error) {
	keys, err := b.ranks.Keys(tx, "day/", 1)
	if len(keys) == 0 {
		return b.Calendar().Today, err
	}
	return dateOf(keys[0]), nil
}

// dateOf returns the date in the key of a day's row.
func dateOf(key string) calendar.Day {
	written, _, _ := strings.Cut(strings.TrimPrefix(key, "day/"), "/")
	date, _ := calendar.Parse(written)
	return max(date, 0)
}

// FirstRanked returns the earliest day on which any game has a ranking, or else today.
func (lib *Library) FirstRanked(tx *mud.Tx) (first calendar.Day, err error) {
	books, err := lib.everyBook(tx)
	first = calendar.At(lib.host.Now()).Today
	for _, b := range books {
		date, failure := b.firstRanked(tx)
		first, err = min(first, date), cmp.Or(err, failure)
	}
	return first, err
}

// Placings returns a day's rows in every game, installed or not.
func (lib *Library) Placings(tx *mud.Tx, date calendar.Day) (all []Placing, err error) {
	books, err := lib.everyBook(tx)
	for _, b := range books {
		for _, assisted := range []bool{false, true} {
			some, failure := b.Placings(tx, date, assisted, 0)
			all, err = append(all, some...), cmp.Or(err, failure)
		}
	}
	return all, err
}

// A Total is how a player has done over some days.
type Total struct {
	Row
	// More is better of Count, and then less of Cost.
	Count, Cost, Place int
}

// Totals are in the order of their places.
type Totals struct {
	All     []Total
	byThing map[mud.Thing]int
}

// Rank puts some totals in order.
func Rank(byThing map[mud.Thing]Total) Totals {
	t := Totals{byThing: make(map[mud.Thing]int, len(byThing))}
	for _, total := range byThing {
		t.All = append(t.All, total)
	}
	better := func(a, b Total) int { return cmp.Or(b.Count-a.Count, a.Cost-b.Cost) }
	slices.SortFunc(t.All, func(a, b Total) int { return cmp.Or(better(a, b), cmp.Compare(a.Thing, b.Thing)) })
	for i := range t.All {
		t.byThing[t.All[i].Thing], t.All[i].Place = i, i+1
		if i > 0 && better(t.All[i-1], t.All[i]) == 0 {
			t.All[i].Place = t.All[i-1].Place
		}
	}
	return t
}

// Of returns a player's total, whose Place is 0 if they have none.
func (t Totals) Of(player mud.Thing) Total {
	if i, found := t.byThing[player]; found {
		return t.All[i]
	}
	return Total{}
}

// Leaders returns the first few, and then those of some players who come lower.
func (t Totals) Leaders(limit int, also []mud.Thing) []Total {
	shown := slices.Clone(t.All[:min(limit, len(t.All))])
	for _, player := range also {
		if i, found := t.byThing[player]; found && i >= limit {
			shown = append(shown, t.All[i])
		}
	}
	slices.SortStableFunc(shown, func(a, b Total) int { return a.Place - b.Place })
	return shown
}

// Wins ranks the days from one to another, in a division, by wins and then by total score. A
// first day of 0 is the earliest that there is.
func (b *Book) Wins(from, to calendar.Day, assisted bool) (Totals, error) {
	name := b.Host.Name() + " " + from.String() + division(assisted) + to.String()
	return b.library.Remember(name, to, func(tx *mud.Tx) (Totals, error) {
		first, err := b.firstRanked(tx)
		totals := map[mud.Thing]Total{}
		for date := max(from, first); date <= min(to, b.Calendar().Today+widestZones) && err == nil; date++ {
			var placings []Placing
			placings, err = b.Placings(tx, date, assisted, 0)
			day, _, _ := b.days.Get(tx, date.String()) // without par, the player has the benefit
			for _, p := range placings {
				if p.Won {
					t := totals[p.Thing]
					totals[p.Thing] = Total{Row: p.Row, Count: t.Count + 1, Cost: t.Cost + b.measureOf(p.Score, day.Par)}
				}
			}
		}
		return Rank(totals), err
	})
}
