package markup

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func sketch(shapes ...text.Shape) text.Drawing {
	picture := text.Picture{Rows: []text.Line{text.Linef("characters")}, Spoken: []string{"A sentence."}}
	return text.Drawing{Picture: picture, Width: 20, Height: 10, Shapes: shapes}
}

func drawn(d text.Drawing) string { return Draw(text.Doc{d}, mud.Terminal{}) }

func at(xy ...float64) (points []text.Point) {
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, text.Point{X: pair[0], Y: pair[1]})
	}
	return points
}

func TestShapesAsSVG(t *testing.T) {
	corner := at(0, 0, 2, 0, 2, 2)
	for want, shape := range map[string]text.Shape{
		`<path class="d-body" stroke-width="50" d="M0 0 200 0 200 200"/>`: {Points: corner, Size: 0.5},
		`<path class="d-edge" stroke-width="150"`:                         {Points: corner, Size: 1, Edged: true},
		`<path class="d-current"`:                                         {Points: corner, Size: 1, Flowing: true},
		`d="M0 0Q200 0 200 200"`:                                          {Points: corner, Smooth: true},
		`d="M100 100Q0 0 100 0 200 0 200 100 200 200 100 100Z"`:           {Points: at(0, 0, 2, 0, 2, 2, 0, 0), Smooth: true},
		`<path class="d-body" d="M0 0 200 0 200 200Z"/>`:                  {Kind: text.Area, Points: corner},
		`translate(100 200)"><circle class="d-body" r="300"/>`:            {Kind: text.Disc, Points: at(1, 2), Size: 3},
		`class="d-label d-tile d-t-good" aria-hidden="true"`: {
			Kind: text.Label, Points: at(1, 2), Role: text.TileGood, Text: "A",
		},
		`class="d-area d-strong d-edged d-card"`: {Kind: text.Area, Points: corner, Role: text.Strong, Smooth: true, Edged: true},
		`role="img" aria-label="A wall"`:         {Points: corner, Text: "A wall"},
		`data-id="ball" data-places=";100 100;100 200"`: {
			Kind: text.Disc, ID: "ball", Points: at(1, 2), Via: [][]text.Point{nil, at(1, 1)},
		},
		`data-places="100 100;" display="none"`: {Kind: text.Disc, Via: [][]text.Point{at(1, 1)}},
	} {
		got := drawn(sketch(shape))
		if !strings.Contains(got, want) || !strings.Contains(got, `viewBox="0 0 2000 1000"`) || !strings.Contains(got, "A sentence.") {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

func TestShapesWithOneCommandAreOneButton(t *testing.T) {
	part := text.Shape{Kind: text.Disc, Points: at(1, 1), Command: "toy press 1", Text: "Lamp 1"}
	quoted := text.Shape{Kind: text.Label, Points: at(1, 1), Command: "quit", Role: text.Quote}
	got := drawn(sketch(part, part, quoted))
	if strings.Count(got, "data-command") != 2 || strings.Count(got, `role="button" tabindex="0" aria-label="Lamp 1"`) != 1 {
		t.Errorf("want two clickable parts of one button in\n%s", got)
	}
}

func TestTextInADrawingStaysText(t *testing.T) {
	const awkward = `"'></g></svg><b class="x">&amp;` + "\x00\u202e\xff"
	var shapes []text.Shape
	for kind := range text.Label + 1 {
		shapes = append(shapes,
			text.Shape{Kind: kind, Points: at(1, 1), Text: awkward, ID: awkward, Role: 255},
			text.Shape{Kind: kind, Points: at(1, 1), Text: awkward, Command: awkward})
	}
	known := strings.Fields("div svg g path circle text p class viewBox role aria-label aria-hidden tabindex " +
		"data-command data-id data-places transform d r dy stroke-width font-size")
	decoder, groups := xml.NewDecoder(strings.NewReader(drawn(sketch(shapes...)))), 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if element.Name.Local == "g" {
			groups++
		}
		for _, a := range append(element.Attr, xml.Attr{Name: element.Name}) {
			if !slices.Contains(known, a.Name.Local) || strings.Contains(a.Value, "<") && a.Value != text.Clean(awkward) {
				t.Errorf("%s has %s=%q", element.Name.Local, a.Name.Local, a.Value)
			}
		}
	}
	if groups != len(shapes) {
		t.Errorf("%d shapes were drawn, want %d", groups, len(shapes))
	}
}

func TestShapesWithBadNumbersAreLeftOut(t *testing.T) {
	good := text.Shape{Kind: text.Disc, Points: at(1, 1), Size: 1}
	bad := []text.Shape{{Kind: 99, Points: at(1, 1)}, {Kind: text.Disc}, {Points: at(1, 1), Size: -1}}
	for _, n := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e6} {
		bad = append(bad, text.Shape{Points: at(1, 1, n, 1)}, text.Shape{Points: at(1, 1), Size: n},
			text.Shape{Points: at(1, 1), Via: [][]text.Point{at(1, n)}})
	}
	if got, want := drawn(sketch(append(bad, good)...)), drawn(sketch(good)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestADrawingThatCannotBeShownGivesItsPicture(t *testing.T) {
	drawings := []text.Drawing{
		sketch(make([]text.Shape, mostShapes+1)...),
		sketch(text.Shape{Points: make([]text.Point, mostPoints+1)}),
		sketch(text.Shape{Via: make([][]text.Point, mostPoints+1)}),
	}
	for _, n := range []float64{0, -5, math.NaN(), math.Inf(1), math.SmallestNonzeroFloat64} {
		both, one := sketch(), sketch()
		both.Width, both.Height, one.Height = n, n, n
		drawings = append(drawings, both, one)
	}
	for _, d := range drawings {
		if got, want := drawn(d), Draw(text.Doc{d.Picture}, mud.Terminal{}); got != want {
			t.Errorf("%v by %v with %d shapes: got %.200s", d.Width, d.Height, len(d.Shapes), got)
		}
	}
}

func TestAScreenReaderGetsADrawingsSentencesAndButtons(t *testing.T) {
	listener := mud.Terminal{ScreenReader: true}
	if got := Draw(text.Doc{sketch(text.Shape{Points: at(1, 1)})}, listener); got != "<p>A sentence.</p>" {
		t.Errorf("with nothing to click: %s", got)
	}
	got := Draw(text.Doc{sketch(text.Shape{Points: at(1, 1), Command: "toy go"})}, listener)
	if strings.Count(got, "A sentence.") != 1 || !strings.Contains(got, `aria-label="toy go"`) {
		t.Errorf("with a button: %s", got)
	}
}
