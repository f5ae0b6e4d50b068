package detective

import "github.com/parlor-mud/parlor/minimystery/internal/village"

// A digest stands for a log, which may have thousands of entries, or for a whole
// report. That of an empty log is 0.
type digest uint64

func (d digest) with(n int) digest { return (d ^ d>>29 + digest(n) + 1) * 0x9e3779b97f4a7c15 }

func (d digest) withLog(events []village.Event) digest {
	for _, e := range events {
		d = d.with(int(e))
	}
	return d
}

// miniReport adds to a log the rest of what the player is told before night.
// Whatever the rules withhold is left out.
func miniReport(rules *village.Rules, e end, hit bool, blasted village.Seats, ending village.Ending) digest {
	d := e.log
	// The other endings may be the night's doing.
	if ending == village.Solved || ending == village.ElderKilled {
		d = d.with(-1 - int(ending))
	}
	if rules.LogOnly {
		return d
	}
	for _, letter := range []byte(e.fate) {
		d = d.with(int(letter))
	}
	if hit {
		d = d.with(1)
	}
	if rules.Named {
		d = d.with(int(blasted))
	}
	return d
}

func nightReport(rules *village.Rules, died int, victims village.Seats) digest {
	if rules.Named {
		return digest(0).with(int(victims))
	}
	return digest(0).with(died)
}
