package pinning

import (
	"context"
	"slices"

	"github.com/parlor-mud/parlor/minigames/pinning/internal/loop"
	"github.com/parlor-mud/parlor/minigames/pinning/internal/rope"
	"github.com/parlor-mud/parlor/mud/text"
)

// A pull is what comes of tightening the rope. The solver gives the verdict,
// and the motion is then made to fit it.
type pull struct {
	lost int // crossings that come out
	// slipped holds the regions where it slips most plainly: each that needed a pin
	// of its own or, failing any, the smallest group that needed one between them.
	slipped loop.Set
	shared  bool // slipped is such a group
	moments []rope.Moment
}

func (m *match) pull() pull {
	left := m.Taut(m.pins)
	p := pull{lost: len(m.Crossings) - left, moments: rope.Pull(m.Board, m.pins, left)}
	if p.lost == 0 {
		return p
	}
	unmet := m.Ideal().Unmet(m.pins)
	p.slipped, p.shared = unmet[0], unmet[0].Len() > 1
	for _, need := range unmet {
		if need.Len() == 1 {
			p.slipped |= need
		}
	}
	return p
}

func (m *match) verdict(p pull) text.Line {
	if p.lost == 0 {
		return text.Line{text.Good.Str("It holds!"), text.Strf(" All %s stay.", crossings(len(m.Crossings)))}
	}
	line, where := text.Line{text.Bad.Str("It slips")}, text.Strong.Str(list(p.slipped))
	switch {
	case p.shared:
		line = append(line, text.Str(" across "), where, text.Str(", one of which needs a pin,"))
	case p.slipped.Len() > 1:
		line = append(line, text.Str(" at "), where, text.Str(", which each need a pin,"))
	default:
		line = append(line, text.Strf(" at the %s ", m.kind(p.slipped.Lowest())), where, text.Str(", which needs a pin,"))
	}
	return append(line, text.Strf(" and loses %s.", crossings(p.lost)))
}

// Frames shows the pull in a few steps. After giving up, it shows what would
// have happened.
func (m *match) Frames(context.Context) ([]text.Doc, error) {
	p := m.pull()
	frames := []text.Doc{{
		m.pulledDrawing(p, m.grid(p.slipped, m.spokenPins()), 0, 0),
		text.Linef("The rope lies slack, with %s.", crossings(len(m.Crossings))),
	}}
	from := 0
	for _, to := range frameMoments(p.moments) {
		before, now := p.moments[from].Crossings, p.moments[to].Crossings
		caption := text.Linef("The rope draws in, with %s.", crossings(now))
		if now < before {
			caption = text.Line{text.Bad.Strf("The rope loses %s", crossings(before-now)), text.Strf(", and has %d left.", now)}
		}
		frames, from = append(frames, text.Doc{m.pulledDrawing(p, m.sketch(p.moments[to]), from, to), caption}), to
	}
	frames[len(frames)-1][1] = m.verdict(p)
	return frames, nil
}

// frameMoments picks the moments that become frames, after the first: some evenly
// spaced, and the one at which the first crossing comes out.
func frameMoments(moments []rope.Moment) (picked []int) {
	const most = 6
	for n := 1; n <= most; n++ {
		picked = append(picked, n*(len(moments)-1)/most)
	}
	picked = append(picked, slices.IndexFunc(moments, func(at rope.Moment) bool { return at.Crossings < moments[0].Crossings }))
	slices.Sort(picked)
	return slices.DeleteFunc(slices.Compact(picked), func(n int) bool { return n < 1 })
}
