package markup

import (
	"slices"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A Stage is a [text.Stage] with each part as HTML, so that the page can leave
// alone the parts that have not changed.
type Stage struct {
	Game     string `json:"game"`
	Address  string `json:"address"`
	Match    string `json:"match"`
	Position string `json:"position"`

	Title    string `json:"title"`
	Goal     string `json:"goal"`
	Board    string `json:"board"`
	Status   string `json:"status"`
	Report   string `json:"report"`
	Notes    string `json:"notes"`
	Controls string `json:"controls"`
	Buttons  string `json:"buttons"`

	LeftMillis int64 `json:"left,omitempty"`
	Shared     bool  `json:"shared,omitempty"`
	Due        bool  `json:"due,omitempty"`
	Over       bool  `json:"over,omitempty"`
	Stays      bool  `json:"stays,omitempty"`
}

// DrawStage draws a stage for a viewer with these settings.
func DrawStage(s text.Stage, viewer mud.Terminal) *Stage {
	part := func(draw func(*pen)) string {
		p := pen{viewer: viewer}
		draw(&p)
		return p.out.String()
	}
	board, notes := splitBoard(s.Board)
	return &Stage{
		Game: text.Clean(s.Game), Address: text.Clean(s.Address), Match: text.Clean(s.Match), Position: text.Clean(s.Position),
		Title: part(func(p *pen) { p.spans(s.Title) }),
		Goal:  part(func(p *pen) { p.spans(s.Goal) }),
		Board: part(func(p *pen) {
			p.onBoard = true
			p.doc(board)
		}),
		Status: part(func(p *pen) { p.doc(s.Status) }),
		Report: part(func(p *pen) { p.doc(s.Report) }),
		Notes: part(func(p *pen) {
			p.legends(board)
			p.doc(notes)
		}),
		Controls: part(func(p *pen) { p.controls(s.Controls) }),
		Buttons:  part(func(p *pen) { p.choices(s.Buttons) }),

		LeftMillis: s.Left.Milliseconds(), Shared: s.Shared, Due: s.Due, Over: s.Over, Stays: s.Stays,
	}
}

// splitBoard parts a board's first pictures from what follows them. That comes and
// goes from move to move, so it is shown where it cannot change the board's size.
func splitBoard(doc text.Doc) (board, notes text.Doc) {
	for len(doc) > 0 && isBlank(doc[0]) {
		doc = doc[1:]
	}
	end := slices.IndexFunc(doc, isPicture)
	if end < 0 {
		return doc, nil
	}
	for i := end; i < len(doc) && (isPicture(doc[i]) || isBlank(doc[i])); i++ {
		if isPicture(doc[i]) {
			end = i + 1
		}
	}
	for i := end; i < len(doc); i++ { // a hand of cards may follow some text
		if _, drawn := doc[i].(text.Drawing); drawn {
			end = i + 1
		}
	}
	return doc[:end], doc[end:]
}

func isBlank(block text.Block) bool {
	line, ok := block.(text.Line)
	return ok && len(line) == 0
}

func isPicture(block text.Block) bool {
	switch block.(type) {
	case text.Picture, text.Drawing:
		return true
	}
	return false
}

// legends explains a board's marks, whose number grows as a game goes on.
func (p *pen) legends(board text.Doc) {
	for _, block := range board {
		if pic, ok := block.(text.Picture); ok && len(pic.Legend) > 0 && len(pic.Tiles) == 0 && !p.viewer.ScreenReader {
			p.legend(pic.Legend)
		}
	}
}

// tiles writes the form of a picture that is a grid of squares.
func (p *pen) tiles(rows []text.Line) {
	p.raw(`<div class="tiles" aria-hidden="true">`)
	for _, row := range rows {
		p.raw("<div>")
		for _, span := range row {
			p.rawf(`<span%s>%s</span>`, classAttribute(roleClass(span.Role)), escape(span.Text))
		}
		p.raw("</div>")
	}
	p.raw("</div>")
}
