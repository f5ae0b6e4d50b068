package village

import "strings"

// A Scene is all that a run can depend on. All but Dead hold only the living.
type Scene struct {
	Size   int
	Dead   Seats // or playing dead
	Afraid Seats
	Deadly Seats // those who wipe logs
	Twists
	Clues
}

// Clues are what villagers give to a mini without harming it.
type Clues struct {
	Alarmed   Seats  // witnesses next to a murderer
	Gossiping Seats  // gossips with someone to tell of
	Tinkering Seats  // tinkerers with someone to point at
	tips      uint64 // four bits a seat: a gossip's kind, or a tinkerer's seat less one
}

func (s *Clues) tip(seat int) int { return int(s.tips >> (4 * (seat - 1)) & 15) }

// Says returns what the villager in a seat adds to a visitor's log, if anything.
func (s *Clues) Says(seat int) (Event, bool) {
	if s.Gossiping.Has(seat) {
		return Gossip + Event(s.tip(seat)), true
	}
	return Alarm, s.Alarmed.Has(seat)
}

// Pointer returns the seat that a tinkerer points at.
func (s *Clues) Pointer(tinkerer int) int { return s.tip(tinkerer) + 1 }

// Point makes a seat a tinkerer's, who points at another.
func (s *Clues) Point(tinkerer, at int) {
	s.Tinkering |= Seat(tinkerer)
	s.tips |= uint64(at-1) << (4 * (tinkerer - 1))
}

// Scene returns the village as a mini finds it.
func (v Village) Scene() Scene {
	living, active := v.Living(), v.Active()
	scene := Scene{
		Size: v.Size, Twists: v.Twists, Dead: v.Dead | v.Possums,
		Afraid: v.Afraid & living, Deadly: active&^v.Possums | v.Thieves&living,
	}
	for seat := range (v.Witnesses & living).All() {
		if active.Has(v.nearest(living, seat, true)) || active.Has(v.nearest(living, seat, false)) {
			scene.Alarmed |= Seat(seat)
		}
	}
	for seat := range (v.Gossips & living).All() {
		if subject := v.nearest(living, seat, true); subject != 0 {
			kind := v.Kind(subject)
			if kind == 'S' || kind == 'A' { // neither shows
				kind = 'N'
			}
			scene.Gossiping |= Seat(seat)
			scene.tips |= uint64(strings.IndexRune(letters, kind)) << (4 * (seat - 1))
		}
	}
	for seat := range (v.Tinkerers & living).All() {
		for near := Seat(seat); scene.Deadly != 0 && !scene.Tinkering.Has(seat); {
			near |= v.Beside(near)
			if near&scene.Deadly != 0 {
				scene.Point(seat, (near & scene.Deadly).First())
			}
		}
	}
	return scene
}

// Harmless returns the scene without anyone who would destroy a mini.
func (s Scene) Harmless() Scene {
	s.Afraid, s.Deadly = 0, 0
	return s
}
