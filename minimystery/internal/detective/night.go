package detective

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// followNight plays out every coin, and keeps the nights that match the report.
func (b *Belief) followNight(day village.Day) {
	dawn, index := make([]story, 0, 2*len(b.stories)), make(map[world]int32, 2*len(b.stories))
	n := night{day: day, keep: func(s story, victims village.Seats) {
		if b.rules.Named && victims != day.Victims {
			return
		}
		if i, seen := index[s.world]; seen {
			dawn[i].chance += s.chance
		} else if s.villages() > 0 {
			index[s.world] = int32(len(dawn))
			dawn = append(dawn, s)
		}
	}}
	n.fall(&b.rules, b.stories)
	b.stories = dawn
}

// A night calls keep for each way that the attacks can go and leave someone
// innocent alive, with as many dead as its day reports, if it does.
type night struct {
	day     village.Day
	keep    func(dawn story, victims village.Seats)
	village village.Village // of the story being followed
	dusk    village.Seats   // its dead, before the attacks
}

func (n *night) fall(rules *village.Rules, stories []story) {
	for _, s := range stories {
		n.village, n.dusk = s.village(rules), s.dead
		n.attack(s, n.village.Active())
	}
}

// attack lets the first of the waiting murderers strike, and then the rest.
func (n *night) attack(s story, waiting village.Seats) {
	prey := village.UpTo(n.village.Size) &^ s.dead &^ s.murderers
	victims := s.dead &^ n.dusk
	if short := n.day.Died - victims.Len(); prey == 0 || n.day.Night && (short < 0 || short > waiting.Len()) {
		return
	}
	if waiting == 0 {
		n.keep(s, victims)
		return
	}
	murderer := waiting.First()
	waiting &^= village.Seat(murderer)
	for _, up := range [...]bool{false, true} {
		n.village.Dead = s.dead
		attack, after := n.village.Aim(murderer, up), s
		after.chance /= 2
		if attack.Doctor == 0 {
			victim := village.Seat(attack.Victim)
			if s.mayResist&victim != 0 && s.strongLeft > 0 {
				survived := after
				survived.mayFear &^= victim
				survived.mayResist &^= victim
				survived.strongLeft--
				n.attack(survived, waiting)
			}
			after.mayResist &^= victim
			after.dead |= victim
		}
		n.attack(after, waiting)
	}
}
