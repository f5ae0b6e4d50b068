package mystery

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// tip is general advice that suits the last report.
func (n *notebook) tip() string {
	if tips := n.caseTips(); len(tips) > len(n.entries) {
		return tips[len(n.entries)]
	}
	if len(n.entries) == 0 {
		return "Visit a seat or two, then blow up another: even a miss rules a seat out. A long scan mostly comes back wiped."
	}
	switch last := n.entries[len(n.entries)-1]; {
	case last.Fate == village.Murdered:
		return "A wiped log is a clue: the culprit is on that mini's route. Visit some of those seats, and blow up one of the others."
	case last.Hit:
		return "The next murderer has left bodies too. Look for a row of them that the last one cannot explain."
	case last.Night && last.Died == 0:
		return "A quiet night means a strong victim, or a murderer with nobody left on that side."
	case last.Fate == village.Scared:
		return "The afraid are innocent, so that seat is cleared. Keep your next route away from it."
	case len(n.entries)%2 == 0:
		return "A mini can act on what it finds. To blow up 6 only if 5 is dead: `$ scan 5:6`"
	}
	return "The dead lie in unbroken rows beside their murderers. Find a body, then suspect the living at each end of its row."
}

// caseTips is advice on what is unusual in a case, for its first days.
func (n *notebook) caseTips() (tips []string) {
	for _, t := range []struct {
		applies bool
		tip     string
	}{
		{n.cast.Tinkerers != 0, "A tinkerer's pointer can be used at once: " +
			"after `set 4 visit`, `if eq 4` is false only if one was there, and `detonate` then strikes true."},
		{n.rules.Fuse > 0, "Posting costs steps, and the mini's fate is free. `set 4 visit` clears a seat in two."},
		{n.rules.Room > 0, "Post only where there is news, as in `if dead { post register }`."},
		{n.cast.Possums != 0, "A body that no night can explain is a possum. To blow up 4 if it looks dead: `$ scan 4:4`"},
		{n.cast.Gossips != 0, "A gossip tells of a seat that the mini need not risk, so visit every other seat."},
		{n.cast.Accomplices != 0, "Murderers pass over their own, so someone alive in a row of bodies is the accomplice."},
		{n.cast.Bodyguards != 0, "A blast that finds no murderer may have killed their bodyguard. A strong suspect is worth a second."},
		{n.cast.Doctors != 0, "Quiet nights may mean that the murderer has come up against a doctor's neighbour."},
	} {
		if t.applies {
			tips = append(tips, t.tip)
		}
	}
	return tips
}
