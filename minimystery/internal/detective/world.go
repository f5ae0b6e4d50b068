package detective

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// A world stands for all the villages that differ only in ways nothing has yet
// tested. Who is afraid is decided when a mini calls, and who is strong when a
// murderer does, so the 83,160 daily villages begin as just 66 worlds.
type world struct {
	murderers, elders, thieves, witnesses, dead village.Seats
	newcomers                                   village.Newcomers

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
func (w *world) village(rules *village.Rules) village.Village {
	return village.Village{
		Size: rules.Size(), Twists: rules.Twists, Murderers: w.murderers, Elders: w.elders, Thieves: w.thieves,
		Witnesses: w.witnesses, Newcomers: w.newcomers, Afraid: w.afraid, Dead: w.dead,
	}
}

// villages counts the ways to place the undecided afraid and strong villagers.
func (w *world) villages() (ways int) {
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
	cast, err := rules.Roster()
	if err != nil {
		return nil, err
	}
	w := world{strongLeft: uint8(cast.Strong.Len())}
	if rules.Open {
		w.murderers, w.elders, w.thieves, w.witnesses = cast.Murderers, cast.Elders, cast.Thieves, cast.Witnesses
		w.newcomers, w.dead, w.afraid, w.mayResist = cast.Newcomers, cast.Dead, cast.Afraid, cast.Strong
		return []story{{w, 1}}, nil
	}
	w.afraidLeft = uint8(cast.Afraid.Len())
	w.mayFear, w.mayResist = village.UpTo(cast.Size), village.UpTo(cast.Size)
	stories := []story{{w, 1}}
	for _, kind := range []struct {
		seats village.Seats
		give  func(*world, village.Seats)
	}{
		{cast.Murderers &^ cast.Possums &^ cast.Accomplices, func(w *world, s village.Seats) { w.murderers = s }},
		{cast.Possums, func(w *world, s village.Seats) { w.murderers, w.newcomers.Possums = w.murderers|s, s }},
		{cast.Accomplices, func(w *world, s village.Seats) { w.murderers, w.newcomers.Accomplices = w.murderers|s, s }},
		{cast.Elders, func(w *world, s village.Seats) { w.elders = s }},
		{cast.Thieves, func(w *world, s village.Seats) { w.thieves = s }},
		{cast.Witnesses, func(w *world, s village.Seats) { w.witnesses = s }},
		{cast.Doctors, func(w *world, s village.Seats) { w.newcomers.Doctors = s }},
		{cast.Bodyguards, func(w *world, s village.Seats) { w.newcomers.Bodyguards = s }},
		{cast.Gossips, func(w *world, s village.Seats) { w.newcomers.Gossips = s }},
		{cast.Tinkerers, func(w *world, s village.Seats) { w.newcomers.Tinkerers = s }},
		{cast.Dead, func(w *world, s village.Seats) { w.dead = s }},
	} {
		if kind.seats != 0 {
			stories = place(stories, kind.seats.Len(), kind.give)
		}
	}
	return stories, nil
}

// place splits each story by every way to give n undecided seats to one kind.
func place(stories []story, n int, give func(*world, village.Seats)) []story {
	placed := make([]story, 0, len(stories)*choose(stories[0].mayFear.Len(), n))
	var pick func(s *story, free, taken village.Seats)
	pick = func(s *story, free, taken village.Seats) {
		if taken.Len() == n {
			placed = append(placed, story{s.settle(taken), s.chance})
			give(&placed[len(placed)-1].world, taken)
			return
		}
		for seat := range free.All() {
			pick(s, free&^village.UpTo(seat), taken|village.Seat(seat))
		}
	}
	for i := range stories {
		pick(&stories[i], stories[i].mayFear, 0)
	}
	return placed
}
