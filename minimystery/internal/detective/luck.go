package detective

import "math"

// An outcome is a report's chance, and the days to go after it.
type outcome struct{ chance, days float64 }

// A spread is every outcome that a mini or a night could have had.
type spread struct {
	outcomes   []outcome
	mean, came float64 // days to go: as expected, and after the report that came
}

// swing returns the days that luck saved.
func (s spread) swing() float64 { return s.mean - s.came }

// and returns the spread of one thing followed by another, if there was another.
func (s spread) and(next spread) spread {
	if len(next.outcomes) == 0 {
		return s
	}
	both := spread{mean: s.mean + next.mean, came: s.came + next.came}
	for _, a := range s.outcomes {
		for _, b := range next.outcomes {
			both.outcomes = append(both.outcomes, outcome{a.chance * b.chance, a.days + b.days})
		}
	}
	return both
}

// rank returns the chance of a worse outcome than the one that came, and half
// that of an equal one.
func (s spread) rank() (rank float64) {
	for _, o := range s.outcomes {
		switch worse := rounded(o.days - s.came); {
		case worse > 0:
			rank += o.chance
		case worse == 0:
			rank += o.chance / 2
		}
	}
	return rank
}

// A fortune sums up the luck of some days.
type fortune struct{ swing, variance float64 }

func (f *fortune) add(s spread) {
	f.swing += s.swing()
	for _, o := range s.outcomes {
		f.variance += o.chance * (o.days - s.mean) * (o.days - s.mean)
	}
}

// rank places the whole swing on a bell curve as wide as the risks that were run.
func (f *fortune) rank() float64 {
	if rounded(f.variance) == 0 {
		return 0.5
	}
	return math.Erfc(-f.swing/math.Sqrt(2*f.variance)) / 2
}
