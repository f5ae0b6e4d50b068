package mystery

import (
	"fmt"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minimystery/internal/lang"
	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// rehearse returns the seats that a program visits in a scene, and the one that it blows up or 0.
func rehearse(program lang.Program, start int, scene village.Scene) (visited village.Seats, target int) {
	var mini village.Mini
	mini.Run(program, scene, start)
	for _, visit := range mini.Visits {
		visited |= village.Seat(visit.Seat)
	}
	return visited, mini.Target
}

// SelfDefeating says why a move may not be meant, if its mini is to visit the seat that
// it is then to blow up. It returns "" for any other, and for one that will be refused.
func SelfDefeating(move game.Move) string {
	blank := notebook{cast: village.Village{Size: village.MaxSeats}}
	if move.Verb != "scan" && move.Verb != "submit" {
		return ""
	}
	o, err := blank.order(move)
	if err != nil {
		return ""
	}
	program, _ := lang.Parse(o.source)
	if visited, target := rehearse(program, o.start, blank.cast.Scene()); visited.Has(target) {
		return fmt.Sprintf("Seat %d is on this mini's own route. A murderer there may destroy it before the blast, and the day is spent.", target)
	}
	return ""
}

// ownTarget warns of a mini sent to the seat that it was to blow up. It judges
// by the program and the report, so it gives nothing away.
func ownTarget(cast village.Village, day *entry) text.Line {
	if cast.Possums|cast.Accomplices|cast.Tinkerers != 0 { // with whom it can be the right thing to do
		return nil
	}
	visited, meant := rehearse(day.Program, day.Start, village.Scene{Size: cast.Size, Twists: cast.Twists})
	target := meant
	if seen := day.sighting.Target; seen != 0 {
		target = seen.First()
	}
	if !visited.Has(target) {
		return nil
	}
	slip := "started on"
	if target != day.Start {
		if target != meant {
			return nil
		}
		slip = "was told to visit"
	}
	return text.Line{text.Near.Str("Warning:"), text.Strf(" the mini %s its own target, seat %d. "+
		"A murderer there destroys it before it can detonate, so strike from another seat.", slip, target)}
}
