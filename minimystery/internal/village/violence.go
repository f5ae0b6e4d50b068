package village

// Guarded returns the living for whom a bodyguard would die. Bodyguards do not
// guard each other.
func (v *Village) Guarded() Seats {
	return v.Beside(v.Bodyguards&^v.Dead) &^ v.Dead &^ v.Bodyguards
}

// bearer returns who takes a blow that is meant for a seat. Of two bodyguards,
// the one in the lower seat is quicker.
func (v *Village) bearer(seat int) int {
	if v.Bodyguards == 0 || !v.Guarded().Has(seat) {
		return seat
	}
	return (v.Beside(Seat(seat)) & v.Bodyguards &^ v.Dead).First()
}

// Blast kills whoever is in a seat, or their bodyguard, and returns who died.
func (v *Village) Blast(seat int) (killed Seats) {
	killed = Seat(v.bearer(seat)) & v.Living()
	v.Dead |= killed
	return killed
}

// An Attack is what one murderer did in a night.
type Attack struct {
	Murderer int
	Up       bool
	Meant    int // 0 if nobody was that way
	Victim   int // the same, unless a bodyguard stepped in
	Doctor   int // who saved the victim, if anyone did
	Survived bool
}

// Aim returns what would come of a murderer's attack, and changes nothing.
func (v *Village) Aim(murderer int, up bool) Attack {
	a := Attack{Murderer: murderer, Up: up, Meant: v.nearest(UpTo(v.Size)&^v.Dead&^v.Murderers, murderer, up)}
	a.Victim = v.bearer(a.Meant)
	if v.Doctors != 0 {
		a.Doctor = (v.Beside(Seat(a.Victim)) & v.Doctors &^ v.Dead).First()
	}
	a.Survived = a.Doctor != 0 || v.Strong.Has(a.Victim)
	return a
}

// Night lets each active murderer attack: upwards if its seat is in up.
func (v *Village) Night(up Seats) []Attack {
	attacks := make([]Attack, 0, v.Active().Len())
	for seat := range v.Active().All() {
		attack := v.Aim(seat, up.Has(seat))
		if !attack.Survived {
			v.Dead |= Seat(attack.Victim)
		} else if attack.Doctor == 0 {
			v.Strong &^= Seat(attack.Victim)
		}
		attacks = append(attacks, attack)
	}
	return attacks
}
