package mystery

import (
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/minimystery/internal/village"
	"github.com/parlor-mud/parlor/mud/text"
)

// scene draws the village as the player knows it, to be played on.
func (n *notebook) scene() text.Drawing {
	f := n.lastDay()
	f.add(robot(f.home)...)
	n.entitle(f, n.tally())
	for i, r := range n.records {
		bell := f.doorbell(i+1, r.meaning)
		bell.Choice = strconv.Itoa(i + 1)
		f.add(bell)
		if note := n.notes[i+1]; note != "" {
			f.houses = append(f.houses, f.tag(i+1, note)...)
		}
	}
	return f.drawing("day "+strconv.Itoa(len(n.entries)), n.board())
}

// lastDay films the latest report. It has only the notebook to go by, so it can give nothing away.
func (n *notebook) lastDay() *film {
	shown := make([]facade, len(n.records))
	for i, r := range n.yesterday {
		shown[i] = r.facade()
	}
	f := n.street(n.cast).film(shown)
	if len(n.entries) == 0 {
		f.add(headline(canvasWidth/2, twilight, n.setting()))
		return f
	}
	e := &n.entries[len(n.entries)-1]
	learn := func(seats village.Seats) {
		for seat := range seats.All() {
			if now := n.records[seat-1].facade(); now != shown[seat-1] {
				shown[seat-1] = now
				f.change(seat, now)
			}
		}
	}
	f.send(e.outing(), func(seat int) { learn(village.Seat(seat) & e.sighting.Passed &^ e.Victims &^ e.sighting.Target) })
	learn(village.UpTo(n.cast.Size) &^ e.Victims)
	paint, words := n.upshot(e)
	across := canvasWidth / 2.0
	if e.Night {
		across = 108
	}
	outcome := f.fromNow(headline(across, paint, words))
	if e.Night || n.rules.LogOnly {
		f.nightfall(len(n.entries))
		learn(e.Victims)
	}
	f.above = append(f.above, outcome...) // where the night does not dim it
	if e.Night {
		f.add(headline(282, twilight, "Night: "+strconv.Itoa(e.Died)+" died"))
	}
	return f
}

// outing is what a report tells of where its mini went. After a wiped log that is only where it set out.
func (e *entry) outing() outing {
	o := outing{route: e.sighting.Route, fate: e.Fate, target: e.sighting.Target.First()}
	if len(o.route) == 0 {
		o.route = []int{e.start}
	}
	switch {
	case o.target != 0:
		o.fate = village.Detonated
	case len(e.Log) > 0 && e.Log[len(e.Log)-1] == village.End:
		o.fate = village.Finished
	case o.fate == village.Murdered && e.sighting.Wiped == 0, o.fate == village.Scared && e.sighting.Afraid == 0:
		o.fate = "" // or it would seem to have ended where it was last seen
	}
	return o
}

// upshot is what came of a mini, in a few words and their colour.
func (n *notebook) upshot(e *entry) (paint, words string) {
	at := func(seats village.Seats) string {
		if seats == 0 {
			return ""
		}
		return " at " + strconv.Itoa(seats.First())
	}
	switch {
	case e.Hit:
		return leaf, "Murderer killed" + at(e.sighting.Target) + "!"
	case e.Fate == village.Detonated:
		return amber, "Blast: no murderer" + at(e.sighting.Target)
	case e.Fate == village.Finished:
		return frost, "Your mini came home"
	case e.Fate == village.Murdered:
		return salmon, "Mini lost, log wiped" + at(e.sighting.Wiped)
	case e.Fate == village.Scared:
		return amber, "Mini scared off" + at(e.sighting.Afraid)
	case e.Fate == "":
		return frost, text.Count(len(e.Log), "event") + " logged"
	}
	return amber, "Mini broke down: " + string(e.Fate)
}

// entitle heads a film with that morning's tally while it runs, so as not to give away its
// end, and then with some words. It winds the film back to its start.
func (n *notebook) entitle(f *film, words string) {
	f.add(standing(words))
	ticks := f.now
	f.now = 0
	if len(n.entries) > 0 {
		morning := *n
		morning.entries = n.entries[:len(n.entries)-1]
		f.flash(ticks, standing(morning.tally()))
	}
}

// tally is the day, and what is left of the time and the murderers.
func (n *notebook) tally() string {
	parts := []string{"Day " + strconv.Itoa(len(n.entries)+1)}
	if left := n.rules.Deadline - len(n.entries); left == 1 {
		parts = append(parts, "the last")
	} else if left > 1 {
		parts = append(parts, text.Count(left, "day")+" left")
	}
	if !n.rules.LogOnly {
		parts = append(parts, text.Count(n.atLarge(), "murderer")+" at large")
	}
	return strings.Join(parts, " \u00b7 ")
}

// setting heads a village to which no mini has been.
func (n *notebook) setting() string {
	if n.rules.Open {
		return "Red eyes are a murderer's"
	}
	return "Who lives behind these windows?"
}

// finale is the last day, after which the village is shown as it was all along.
func (m *match) finale() text.Drawing {
	f := m.lastDay()
	f.now += 4
	for i, now := range facades(m.truth.Now) {
		f.change(i+1, now)
	}
	m.entitle(f, "Day "+strconv.Itoa(len(m.entries))+" \u00b7 "+strings.TrimSuffix(m.verdict()[0].Text, "."))
	return f.drawing("the end", revealedPicture(m.truth.Now))
}

// unveiled draws a village with nothing hidden and nothing happening, under a heading.
func (c command) unveiled(heading string, v village.Village) text.Drawing {
	f := c.street(v).film(facades(v))
	f.add(headline(canvasWidth/2, cream, heading))
	return f.drawing(heading, revealedPicture(v))
}
