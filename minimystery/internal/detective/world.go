package detective

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// A world stands for all the villages that differ only in ways nothing has yet
// tested. Who is afraid is decided when a mini calls, and who is strong when a
// murderer does, so the 83,160 daily villages begin as just 66 worlds.
type world struct {
	murderers, elders, thieves, witnesses, dead village.Seats

	afraid                 village.Seats // decided to be
	mayFear, mayResist     village.Seats // could still turn out afraid, or strong
	afraidLeft, strongLeft uint8         // how many of those will
}

// A story is a world, with the chance of the night coins that lead to it.
type story struct {
	world
	chance float64
}

func (s story) weight() float64 { return s.chance * float64(s.villages()) }

// village returns what the world has decided.
func (w world) village(size int) village.Village {
	return village.Village{
		Size: size, Murderers: w.murderers, Elders: w.elders, Thieves: w.thieves,
		Witnesses: w.witnesses, Afraid: w.afraid, Dead: w.dead,
	}
}

// villages counts the ways to place the undecided afraid and strong villagers.
func (w world) villages() (ways int) {
	either := (w.mayFear & w.mayResist).Len()
	fearOnly, resisters := w.mayFear.Len()-either, w.mayResist.Len()
	for n := range int(w.afraidLeft) + 1 {
		ways += choose(either, n) * choose(fearOnly, int(w.afraidLeft)-n) * choose(resisters-n, int(w.strongLeft))
	}
	return ways
}

func choose(n, k int) int {
	switch {
	case k > n:
		return 0
	case k == 0:
		return 1
	case k == 1:
		return n
	case k == 2:
		return n * (n - 1) / 2
	}
	return choose(n-1, k-1) * n / k
}

// settle rules out that any of seats will turn out afraid or strong.
func (w world) settle(seats village.Seats) world {
	w.mayFear &^= seats
	w.mayResist &^= seats
	return w
}

// frightened returns the part of the world in which a seat is afraid, if any.
func (w world) frightened(seat village.Seats) (world, bool) {
	if w.mayFear&seat == 0 || w.afraidLeft == 0 {
		return w, w.afraid&seat != 0
	}
	w.afraid |= seat
	w.afraidLeft--
	return w.settle(seat), true
}

// openingWorlds returns every way that a puzzle with these rules can begin.
func openingWorlds(rules village.Rules) ([]story, error) {
	cast, err := village.Parse(rules.Cast)
	if err != nil {
		return nil, err
	}
	w := world{strongLeft: uint8(cast.Strong.Len())}
	if rules.Open {
		w.murderers, w.elders, w.thieves, w.witnesses = cast.Murderers, cast.Elders, cast.Thieves, cast.Witnesses
		w.dead, w.afraid, w.mayResist = cast.Dead, cast.Afraid, cast.Strong
		return []story{{w, 1}}, nil
	}
	w.afraidLeft = uint8(cast.Afraid.Len())
	w.mayFear, w.mayResist = village.UpTo(cast.Size), village.UpTo(cast.Size)
	stories := []story{{w, 1}}
	stories = place(stories, cast.Murderers.Len(), func(w *world, s village.Seats) { w.murderers = s })
	stories = place(stories, cast.Elders.Len(), func(w *world, s village.Seats) { w.elders = s })
	stories = place(stories, cast.Thieves.Len(), func(w *world, s village.Seats) { w.thieves = s })
	stories = place(stories, cast.Witnesses.Len(), func(w *world, s village.Seats) { w.witnesses = s })
	return place(stories, cast.Dead.Len(), func(w *world, s village.Seats) { w.dead = s }), nil
}

// place splits each story by every way to give n undecided seats to one kind.
func place(stories []story, n int, give func(*world, village.Seats)) (placed []story) {
	var pick func(s story, free, taken village.Seats)
	pick = func(s story, free, taken village.Seats) {
		if taken.Len() == n {
			give(&s.world, taken)
			placed = append(placed, story{s.settle(taken), s.chance})
			return
		}
		for seat := range free.All() {
			pick(s, free&^village.UpTo(seat), taken|village.Seat(seat))
		}
	}
	for _, s := range stories {
		pick(s, s.mayFear, 0)
	}
	return placed
}
