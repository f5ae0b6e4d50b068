package detective

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// followNight plays out every coin, and keeps the nights that match the report.
func (b *Belief) followNight(day village.Day) {
	n := night{named: b.rules.Named, day: day, dawn: make([]story, 0, 2*len(b.stories)), index: make(map[world]int32, 2*len(b.stories))}
	for i := range b.stories {
		s := &b.stories[i]
		n.village, n.dusk = s.village(&b.rules), s.dead
		n.attack(s, n.village.Active())
	}
	b.stories = n.dawn
}

type night struct {
	named   bool
	day     village.Day
	village village.Village // of the story being followed
	dusk    village.Seats   // its dead, before the attacks
	dawn    []story
	index   map[world]int32 // into dawn
}

// attack lets the first of the waiting murderers strike, and then the rest.
func (n *night) attack(s *story, waiting village.Seats) {
	prey := village.UpTo(n.village.Size) &^ s.dead &^ s.murderers
	victims := s.dead &^ n.dusk
	if short := n.day.Died - victims.Len(); prey == 0 || n.day.Night && (short < 0 || short > waiting.Len()) {
		return
	}
	if waiting == 0 {
		if !n.named || victims == n.day.Victims {
			n.keep(s)
		}
		return
	}
	murderer := waiting.First()
	waiting &^= village.Seat(murderer)
	for _, up := range [...]bool{false, true} {
		n.village.Dead = s.dead
		attack, after := n.village.Aim(murderer, up), *s
		after.chance /= 2
		if attack.Doctor == 0 {
			victim := village.Seat(attack.Victim)
			if s.mayResist&victim != 0 && s.strongLeft > 0 {
				survived := after
				survived.mayFear &^= victim
				survived.mayResist &^= victim
				survived.strongLeft--
				n.attack(&survived, waiting)
			}
			after.mayResist &^= victim
			after.dead |= victim
		}
		n.attack(&after, waiting)
	}
}

func (n *night) keep(s *story) {
	if i, seen := n.index[s.world]; seen {
		n.dawn[i].chance += s.chance
	} else if s.villages() > 0 {
		n.index[s.world] = int32(len(n.dawn))
		n.dawn = append(n.dawn, *s)
	}
}
