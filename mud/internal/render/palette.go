package render

import (
	"fmt"
	"strings"
	"sync"

	"github.com/muesli/termenv"

	"github.com/parlor-mud/parlor/mud/text"
)

const reset = termenv.CSI + termenv.ResetSeq + "m"

// A palette holds the escape sequence that switches on each role.
type palette [256]string

// A look is a role's appearance. Colours are hex, or one of the eight basic
// ones by number: some clients draw nothing for the bright eight.
type look struct {
	fore, back string
	bold       bool
}

// A style is a role's look in each palette. The basic colours are chosen here
// because termenv's nearest matches include bright backgrounds. The contrast
// palette keeps the terminal's own foreground for text, and tells good from
// near by blue and orange in place of green and yellow.
type style struct{ rich, basic, richContrast, basicContrast look }

func styles() map[text.Role]style {
	bold := look{bold: true}
	strong := func(fore string) look { return look{fore: fore, bold: true} }
	tile := func(fore, back string) look { return look{fore: fore, back: back} }
	const black, white = "#000000", "#ffffff"
	return map[text.Role]style{
		text.Title:     {strong("#d7875f"), strong("3"), bold, bold},
		text.Strong:    {bold, bold, bold, bold},
		text.Faint:     {rich: look{fore: "#8a8a8a"}},
		text.Good:      {strong("#5faf5f"), strong("2"), strong("#00afff"), strong("6")},
		text.Near:      {look{fore: "#d7af00"}, look{fore: "3"}, strong("#ff8700"), strong("3")},
		text.Bad:       {strong("#d75f5f"), strong("1"), strong("#ff5fff"), strong("5")},
		text.Cool:      {look{fore: "#00afff"}, strong("4"), bold, bold},
		text.Name:      {strong("#af87d7"), strong("5"), bold, bold},
		text.Code:      {look{fore: "#00afaf"}, look{fore: "6"}, bold, bold},
		text.Tile:      {tile(black, "#d0d0d0"), tile("0", "7"), tile(black, white), tile("0", "7")},
		text.TileFaint: {tile("#d0d0d0", "#444444"), tile("7", "0"), tile(white, black), tile("7", "0")},
		text.TileGood:  {tile(black, "#5faf5f"), tile("0", "2"), tile(black, "#5fd7ff"), tile("0", "6")},
		text.TileNear:  {tile(black, "#d7af00"), tile("0", "3"), tile(black, "#ff8700"), tile("0", "3")},
		text.TileBad:   {tile(white, "#af0000"), tile("7", "1"), tile(white, "#870087"), tile("7", "5")},
		text.TileCool:  {tile(white, "#005faf"), tile("7", "4"), tile(white, "#0000af"), tile("7", "4")},
	}
}

// palettes is indexed by termenv profile, then by contrast. Profiles are always
// explicit: termenv's own detection would look at the server's stdout.
var palettes = sync.OnceValue(func() *[termenv.Ascii + 1][2]palette {
	var all [termenv.Ascii + 1][2]palette
	for role, s := range styles() {
		for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256} {
			all[profile][0][role] = s.rich.sequence(profile)
			all[profile][1][role] = s.richContrast.sequence(profile)
		}
		all[termenv.ANSI][0][role] = s.basic.sequence(termenv.ANSI)
		all[termenv.ANSI][1][role] = s.basicContrast.sequence(termenv.ANSI)
	}
	return &all
})

func paletteFor(screen Screen) *palette {
	profile := termenv.Ascii
	switch {
	case screen.Colors > 256:
		profile = termenv.TrueColor
	case screen.Colors > 16:
		profile = termenv.ANSI256
	case screen.Colors > 0:
		profile = termenv.ANSI
	}
	if screen.Contrast {
		return &palettes()[profile][1]
	}
	return &palettes()[profile][0]
}

func (l look) sequence(profile termenv.Profile) string {
	var codes []string
	if l.bold {
		codes = append(codes, termenv.BoldSeq)
	}
	if l.fore != "" {
		codes = append(codes, color(profile, l.fore).Sequence(false))
	}
	if l.back != "" {
		codes = append(codes, color(profile, l.back).Sequence(true))
	}
	if len(codes) == 0 {
		return ""
	}
	return termenv.CSI + strings.Join(codes, ";") + "m"
}

// color is [termenv.Profile.Color], except that a grey on the 256-colour ramp is
// found there: termenv looks only in the colour cube, which has four greys.
func color(profile termenv.Profile, name string) termenv.Color {
	const firstGrey, greys, darkest, step = 232, 24, 8, 10
	for i := 0; i < greys && profile == termenv.ANSI256; i++ {
		if name == fmt.Sprintf("#%02[1]x%02[1]x%02[1]x", darkest+step*i) {
			return termenv.ANSI256Color(firstGrey + i)
		}
	}
	return profile.Color(name)
}
