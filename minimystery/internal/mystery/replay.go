package mystery

import (
	"cmp"
	"context"
	"fmt"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// Frames implements [game.Replayer].
func (m *match) Frames(context.Context) ([]text.Doc, error) {
	c := m.truth
	const opening = "The village as you found it"
	frames := []text.Doc{{m.unveiled(opening, c.Opening), text.Line{text.Title.Str(opening)}}}
	for i, day := range c.Secrets {
		frames = append(frames, m.dayFrame(i+1, day))
		if day.Attacks != nil {
			frames = append(frames, m.nightFrame(i+1, day))
		}
	}
	return frames, nil
}

func (c command) dayFrame(number int, day village.Secret) text.Doc {
	mini := strip{"  Mini", make([]text.Span, day.Dusk.Size)}
	var route []int
	for _, visit := range day.Route {
		mini.cells[visit.Seat-1], route = text.Cool.Str("^"), append(route, visit.Seat)
	}
	story := "Your mini visited " + seatList(route, "and")
	switch last := route[len(route)-1]; {
	case day.Blasted != 0 && !day.Blasted.Has(day.Target):
		mini.cells[day.Blasted.First()-1] = text.Bad.Str("***")
		story += fmt.Sprintf(", then aimed at %d (%s), but the bodyguard at %d took the blast.",
			day.Target, kindTile(day.Dusk, day.Target).meaning, day.Blasted.First())
	case day.Blasted != 0:
		mini.cells[day.Target-1] = text.Bad.Str("***")
		story += fmt.Sprintf(", then blew up %d (%s).", day.Target, kindTile(day.Dusk, day.Target).meaning)
	case day.Fate == village.Detonated:
		story += fmt.Sprintf(", then wasted its blast on %d.", day.Target)
	case day.Fate == village.Murdered, day.Fate == village.Scared:
		mini.cells[last-1] = text.Bad.Str("X")
		story += fmt.Sprintf(", and %d (%s) destroyed it.", last, kindTile(day.Dusk, last).meaning)
	case day.Fate == village.Finished:
		story += ", and came home."
	default:
		story += fmt.Sprintf(", and never came back (%s).", day.Fate)
	}
	title := text.Title.Strf("Day %d", number)
	f := c.street(day.Dusk).film(facades(morningOf(day)))
	f.add(headline(canvasWidth/2, cream, title.Text))
	f.send(outing{route, day.Fate, (village.Seat(day.Target) & village.UpTo(day.Dusk.Size)).First()}, func(int) {})
	for seat := range day.Blasted.All() {
		f.change(seat, facades(day.Dusk)[seat-1])
	}
	return text.Doc{f.drawing(title.Text, revealedPicture(day.Dusk, mini)), text.Line{title, text.Str(". " + story + dayEvents(day))}}
}

func morningOf(day village.Secret) village.Village {
	day.Dusk.Dead &^= day.Blasted
	return day.Dusk
}

// dayEvents tells what Whodunit's kinds did during a day.
func dayEvents(day village.Secret) (told string) {
	morning := morningOf(day)
	for _, visit := range day.Route {
		if deed := reactionAt(morning, visit.Seat); deed != "" {
			told += fmt.Sprintf(" The %s at %d %s.", kindTile(morning, visit.Seat).meaning, visit.Seat, deed)
		}
	}
	for seat := range (day.Dusk.Active() &^ morning.Active()).All() {
		told += fmt.Sprintf(" The accomplice at %d took over.", seat)
	}
	return told
}

// reactionAt says what one of Whodunit's kinds does when a mini calls, if anything.
func reactionAt(v village.Village, seat int) string {
	switch scene := v.Scene(); {
	case v.Dead.Has(seat):
	case scene.Tinkering.Has(seat):
		return fmt.Sprintf("set the register to %d", scene.Pointer(seat))
	case scene.Gossiping.Has(seat):
		said, _ := scene.Says(seat)
		return "said " + said.Subject()
	case v.Possums.Has(seat):
		return "played dead"
	case (v.Accomplices &^ v.Active()).Has(seat):
		return "lay low"
	}
	return ""
}

func (c command) nightFrame(number int, day village.Secret) text.Doc {
	knives := strip{"  Dark", make([]text.Span, day.Dawn.Size)}
	line := text.Line{text.Title.Strf("Night %d", number), text.Str(".")}
	f := c.street(day.Dusk).film(facades(day.Dusk))
	f.add(box(0, 0, canvasWidth, f.height, "#02030a55"), headline(canvasWidth/2, cream, line[0].Text))
	for _, attack := range day.Attacks {
		f.prowl(attack, facades(day.Dawn))
		arrow, way := "<--", "down"
		if attack.Up {
			arrow, way = "-->", "up"
		}
		knives.cells[attack.Murderer-1] = text.Bad.Str(arrow)
		who := capital(kindTile(day.Dawn, attack.Murderer).meaning)
		line = append(line, text.Strf(" %s %d went %s and %s.", who, attack.Murderer, way, outcomeOf(attack)))
	}
	return text.Doc{f.drawing(line[0].Text, revealedPicture(day.Dawn, knives)), line}
}

// prowl shows a murderer going out and back, and the victim as the morning will find them.
func (f *film) prowl(attack village.Attack, dawn []facade) {
	const walk, wait = 5, 3
	lair, prey := f.kerb(attack.Murderer), f.kerb(cmp.Or(attack.Victim, attack.Murderer))
	track := onward(onward([]text.Point{lair, lair}, prey, walk, wait), lair, walk, 1)
	f.move(prowler, track)
	f.now += walk + wait
	if attack.Victim != 0 {
		f.change(attack.Victim, dawn[attack.Victim-1])
	}
	f.now += len(track) - walk - wait
}

func outcomeOf(attack village.Attack) string {
	switch {
	case attack.Victim == 0:
		return "found nobody"
	case attack.Victim != attack.Meant && attack.Survived:
		return fmt.Sprintf("attacked %d, but bodyguard %d stepped in and doctor %d saved them", attack.Meant, attack.Victim, attack.Doctor)
	case attack.Victim != attack.Meant:
		return fmt.Sprintf("attacked %d, but bodyguard %d died in their place", attack.Meant, attack.Victim)
	case attack.Doctor != 0:
		return fmt.Sprintf("attacked %d, whom doctor %d saved", attack.Victim, attack.Doctor)
	case attack.Survived:
		return fmt.Sprintf("attacked %d, who survived", attack.Victim)
	}
	return fmt.Sprintf("killed %d", attack.Victim)
}
