package detective

import "math"

// A record is the verdicts on one player's games.
type record struct {
	skill, luck, days, dailyLuck []float64
	sampled                      int
}

func (r *record) add(v Verdict) {
	r.skill, r.luck = append(r.skill, float64(v.Skill)), append(r.luck, float64(v.Luck))
	r.days = append(r.days, float64(len(v.Days)))
	for _, day := range v.Days {
		r.dailyLuck = append(r.dailyLuck, float64(day.Luck))
	}
	if v.Sampled {
		r.sampled++
	}
}

func mean(xs []float64) (m float64) {
	for _, x := range xs {
		m += x
	}
	return m / float64(len(xs))
}

func covariance(xs, ys []float64) (c float64) {
	mx, my := mean(xs), mean(ys)
	for i := range xs {
		c += (xs[i] - mx) * (ys[i] - my)
	}
	return c / float64(len(xs))
}

// correlation is 0 if either side never varies.
func correlation(xs, ys []float64) float64 {
	return covariance(xs, ys) / max(math.Sqrt(covariance(xs, xs)*covariance(ys, ys)), 1e-9)
}

// beats returns the share of xs that are above their ys.
func beats(xs, ys []float64) float64 {
	above := 0
	for i := range xs {
		if xs[i] > ys[i] {
			above++
		}
	}
	return float64(above) / float64(len(xs))
}
