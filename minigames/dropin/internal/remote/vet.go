package remote

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// Limits on the parts of a reply that the engine stores, loops over or shows to
// people who did not ask for them.
const (
	mostSlots  = 256
	mostPuzzle = 64 << 10
	mostPoster = 256 << 10
	mostShare  = 4 << 10
	mostText   = 64 << 10
	mostNumber = 1<<31 - 1
	mostDepth  = 24
)

type bound struct {
	what           string
	n, least, most int
}

func within(bounds ...bound) error {
	for _, b := range bounds {
		if b.n < b.least || b.n > b.most {
			return fmt.Errorf("%s is %d, but must be from %d to %d", b.what, b.n, b.least, b.most)
		}
	}
	return nil
}

// vet reports what is out of bounds. With clean, it takes control characters out of all text,
// so that no line end can make two commands of one, and confines every link to the game's command.
func vet(r *rules.Reply, info *game.Info, clean bool) error {
	w := walker{clean: clean, linked: clean, id: info.ID}
	w.err = within(bound{"the size of the puzzle", len(r.Puzzle), 0, mostPuzzle}, bound{"Par", r.Par, -mostNumber, mostNumber})
	if r.Info != nil {
		w.err = cmp.Or(w.err, vetInfo(r.Info))
		w.measure("Rules", reflect.ValueOf(&r.Info.Rules).Elem())
	}
	if r.View != nil {
		w.err = cmp.Or(w.err, vetView(r.View, max(info.Seats, 1)-1))
		w.measure("Share", reflect.ValueOf(&r.View.Share).Elem())
	}
	for i := range r.Frames {
		w.measure("frame", reflect.ValueOf(&r.Frames[i]).Elem())
	}
	reply := reflect.ValueOf(r).Elem()
	for i := range reply.NumField() {
		if part := reply.Field(i); !part.IsZero() {
			w.measure(reply.Type().Field(i).Name, part)
		}
	}
	return w.err
}

// mostIn returns the limit on the text in a part of a reply.
func mostIn(part string) int {
	switch part {
	case "Share":
		return mostShare
	case "Info", "Solutions":
		return 8 * mostText
	case "Frames":
		return sandbox.MostOutput
	}
	return mostText
}

func vetView(v *game.View, lastSeat int) error {
	if !slices.Contains([]game.Outcome{game.Playing, game.Won, game.Lost, game.Drawn}, v.Outcome) {
		return fmt.Errorf("%.20q is no Outcome", v.Outcome)
	}
	bounds := []bound{
		{"the size of Facts", len(v.Party.Facts), 0, mostPuzzle},
		{"the size of Summary", len(v.Summary), 0, 200},
		{"the number of Ties", len(v.Ties), 0, 16},
		{"the number of seats that are Due", len(v.Party.Due), 0, rules.MostSeats},
		{"Score", v.Score, -mostNumber, mostNumber},
	}
	if lastSeat > 0 && v.Outcome == game.Playing {
		bounds = append(bounds, bound{"Turn", v.Turn, game.Spectator, lastSeat})
	}
	for _, seat := range v.Party.Due {
		bounds = append(bounds, bound{"a seat that is Due", seat, 0, lastSeat})
	}
	return within(bounds...)
}

func vetInfo(info *game.Info) error {
	for _, verb := range info.Verbs {
		err := within(bound{"the size of a verb's name", len(verb.Name), 0, 32}, bound{"a verb's Words", verb.Words, 0, 32},
			bound{"the size of a verb's Args and Help", len(verb.Args) + len(verb.Help), 0, 400})
		if err != nil {
			return err
		}
	}
	for _, level := range info.Levels {
		if err := within(bound{"the size of a level's Group and Label", len(level.Group) + len(level.Label), 0, 200}); err != nil {
			return err
		}
	}
	return within(
		bound{"the size of Title", len(info.Title), 0, 80},
		bound{"the size of Unit", len(info.Unit), 0, 80},
		bound{"the size of Blurb", len(info.Blurb), 0, 400},
		bound{"the size of Credit", len(info.Credit), 0, 1000},
		bound{"the size of Poster", len(info.Poster), 0, mostPoster},
		bound{"the size of the names of Ties", len(strings.Join(info.Ties, "")), 0, 200},
		bound{"the number of Verbs", len(info.Verbs), 0, 64},
		bound{"the number of Levels", len(info.Levels), 0, 1000},
		bound{"Seats", info.Seats, 0, rules.MostSeats},
		bound{"RulesNumber", info.RulesNumber, 0, mostNumber},
	)
}

// A walker visits every part of a value by reflection, so that a field that the
// contract gains is covered too. It keeps the first error.
type walker struct {
	clean bool
	id    string
	// linked says that a Command is a link, to be confined to the game with that id.
	linked bool
	size   int // bytes of text, and one for each span, line and block
	err    error
}

func (w *walker) measure(part string, v reflect.Value) {
	if !v.IsZero() {
		w.size = 0
		w.walk(v, 0)
		w.check(bound{"the size of the " + part, w.size, 0, mostIn(part)})
	}
}

func (w *walker) check(b bound) {
	if w.err == nil {
		w.err = within(b)
	}
}

func (w *walker) walk(v reflect.Value, depth int) {
	if depth > mostDepth {
		w.check(bound{"the depth of nesting", depth, 0, mostDepth})
	}
	if w.err != nil || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		w.text(v.Addr().Convert(reflect.TypeFor[*string]()).Interface().(*string))
	case reflect.Interface:
		block := reflect.New(v.Elem().Type()).Elem()
		block.Set(v.Elem())
		w.walk(block, depth+1)
		v.Set(block)
	case reflect.Pointer:
		w.walk(v.Elem(), depth)
	case reflect.Slice, reflect.Struct:
		w.parts(v, depth)
	}
}

func (w *walker) parts(v reflect.Value, depth int) {
	switch part := v.Addr().Interface().(type) {
	case *json.RawMessage, *[]text.Point, *[][]text.Point:
		return // no text, and the browser's door has limits of its own
	case *text.Line:
		w.size += len(*part)
		for i := range *part {
			w.span(&(*part)[i])
		}
		return
	case *text.Span:
		w.span(part)
		return
	case *game.Move: // a body has lines, and is never a link
		w.text(&part.Verb, &part.Args)
		w.size += len(part.Body)
		w.check(bound{"a move's Seat", part.Seat, 0, rules.MostSeats - 1})
		return
	case *game.Info:
		poster := part.Poster // which is only ever served as an image
		defer func() { part.Poster = poster }()
	case *text.Field: // whose choices are words for its form's command, and no links
		linked := w.linked
		w.linked = false
		defer func() { w.linked = linked }()
	case *text.Doc:
		defer w.dropStrays(part)
	case *text.Clip:
		defer w.dropStrays((*text.Doc)(part))
	case *text.Shape:
		w.role(part.Role)
	case *text.Keypad:
		w.check(bound{"a keypad's Length", part.Length, 0, 64})
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			w.walk(v.Field(i), depth+1)
		}
		if command := v.FieldByName("Command"); command.IsValid() && w.linked {
			confine(command.Addr().Interface().(*string), w.id)
		}
		return
	}
	w.size += v.Len()
	for i := range v.Len() {
		w.walk(v.Index(i), depth+1)
	}
}

func (w *walker) span(s *text.Span) {
	w.text(&s.Text, &s.Plain, &s.Spoken, &s.Command)
	w.role(s.Role)
	if w.linked {
		confine(&s.Command, w.id)
	}
}

func (w *walker) dropStrays(doc *text.Doc) {
	if w.clean {
		*doc = withoutStrays(*doc)
	}
}

func (w *walker) role(role text.Role) {
	if role > text.TileCool || role > text.Quote && role < text.Tile {
		w.err = cmp.Or(w.err, fmt.Errorf("%d is no Role", role))
	}
}

func (w *walker) text(all ...*string) {
	for _, s := range all {
		w.size += len(*s)
		if w.clean && strings.ContainsFunc(*s, func(r rune) bool { return r < ' ' || r > '~' }) {
			*s = text.Clean(*s)
		}
	}
}
