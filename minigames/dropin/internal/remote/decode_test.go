package remote

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parlor-mud/parlor/minigames/dropin/internal/guest"
	"github.com/parlor-mud/parlor/minigames/dropin/internal/sandbox"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A filler gives every field of a value something other than zero, and notes its name.
type filler struct {
	words string
	names map[string]bool
	inDoc bool
}

func (f filler) fill(v reflect.Value) {
	switch part := v.Addr().Interface().(type) {
	case *json.RawMessage:
		*part = json.RawMessage(`{"raw":[1]}`)
		return
	case *game.Outcome:
		*part = game.Won
		return
	case *text.Doc:
		for _, kind := range []text.Block{
			text.Line{}, text.Table{}, text.Picture{}, text.Drawing{}, text.Slider{},
			text.Keypad{}, text.Editor{}, text.Edit{}, text.Form{},
		} {
			if _, nests := kind.(text.Edit); nests && f.inDoc {
				continue
			}
			block := reflect.New(reflect.TypeOf(kind)).Elem()
			filler{f.words, f.names, true}.fill(block)
			f.names[block.Type().Name()] = true
			*part = append(*part, block.Interface().(text.Block))
		}
		*part = append(*part, text.Line{}, text.Clip{(*part)[0]})
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				f.names[field.Name] = true
				f.fill(value)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case reflect.Array:
		f.fill(v.Index(0))
	case reflect.String:
		v.SetString(f.words)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float64:
		v.SetFloat(0.1)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// everything returns a reply with all its parts, and the JSON that a Go guest makes of it.
func everything(words string) (rules.Reply, []byte) {
	var r rules.Reply
	filler{words, map[string]bool{}, false}.fill(reflect.ValueOf(&r).Elem())
	r.Error, r.Refusal, r.Info.ID, r.Info.Seats = "", nil, "dice", 2
	return r, new(guest.Encoder).Encode(r)
}

func dice() *Guest { return &Guest{info: game.Info{ID: "dice", Seats: 2}} }

func TestEveryFieldOfTheContractCrosses(t *testing.T) {
	want, said := everything(`dice "é" \ <b>`)
	got, err := dice().decode(said, rules.OpView)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	var sent, received rules.Request
	filler{"two\nlines\x00", map[string]bool{}, false}.fill(reflect.ValueOf(&sent).Elem())
	if err := json.Unmarshal(new(guest.Encoder).Encode(sent), &received); err != nil || !reflect.DeepEqual(sent, received) {
		t.Errorf("sent %+v\ngot %+v, %v", sent, received, err)
	}
}

func TestEveryFieldOfAViewCrossesTheQuickWayToo(t *testing.T) {
	all, _ := everything(`dice "é" \ <b>`)
	views := []game.View{*all.View}
	for field, value := range reflect.ValueOf(all.View.Party).Fields() { // each alone, since a Party that seems empty is left out
		var view game.View
		reflect.ValueOf(&view.Party).Elem().FieldByIndex(field.Index).Set(value)
		views = append(views, view)
	}
	for _, view := range views {
		want := rules.Reply{View: &view, Due: true, Moves: all.Moves, Doc: all.Doc}
		got, err := dice().decode(new(guest.Encoder).Reply(rules.OpView, &want), rules.OpView)
		view.Share, view.Reveal = nil, nil
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestTheSpecNamesEveryField(t *testing.T) {
	spec, err := os.ReadFile("../../../../docs/guest-abi.md")
	if err != nil {
		t.Fatal(err)
	}
	f := filler{"x", map[string]bool{}, false}
	f.fill(reflect.ValueOf(&rules.Reply{}).Elem())
	f.fill(reflect.ValueOf(&rules.Request{}).Elem())
	for name := range f.names {
		if !regexp.MustCompile("[`\"]" + name + "[`\"]").Match(spec) {
			t.Errorf("guest-abi.md lacks %s", name)
		}
	}
}

func TestOnlyTheGamesOwnCommandIsLeftInALink(t *testing.T) {
	commands := regexp.MustCompile(`"Command":"[^"]*"`)
	for _, foreign := range []string{"quit", "dicey roll", "dice;quit", "say dice x", " dice"} {
		_, said := everything(foreign)
		r, err := dice().decode(said, rules.OpView)
		if err != nil {
			t.Fatal(err)
		}
		left := string(new(guest.Encoder).Encode(r))
		// A field's choice is an argument to its form's command, which has to go with the form.
		if found := commands.FindString(left); found != "" || strings.Contains(left, `"Form"`) || strings.Contains(left, `"Keypad"`) {
			t.Errorf("of %q there is left %s in %.300s", foreign, found, left)
		}
		if !strings.Contains(r.View.Board.String(), foreign) {
			t.Errorf("the text of %q is gone", foreign)
		}
	}
}

func TestAChoiceKeepsTheWordsThatItStandsFor(t *testing.T) {
	said := `{"Doc":[{"Form":{"Command":"dice bid","Fields":[{"Choices":[{"Text":"Three fives","Command":"3x5"}]}],` +
		`"Also":[{"Command":"quit"}]}}]}`
	r, err := dice().decode([]byte(said), rules.OpControls)
	want := text.Form{
		Command: "dice bid", Fields: []text.Field{{Choices: text.Line{{Text: "Three fives", Command: "3x5"}}}}, Also: text.Line{{}},
	}
	if diff := cmp.Diff(text.Doc{want}, r.Doc); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestNoLineEndReachesACommand(t *testing.T) {
	const words = "dice x\r\nquit\x1b\u2028"
	_, said := everything(words)
	r, err := dice().decode(said, rules.OpView)
	if err != nil {
		t.Fatal(err)
	}
	if r.Info.Poster != words || r.Move.Body != words {
		t.Errorf("the poster is %q and the body %q", r.Info.Poster, r.Move.Body)
	}
	left := regexp.MustCompile(`"(Poster|Body)":"[^"]*"`).ReplaceAll(new(guest.Encoder).Encode(r), nil)
	if found := regexp.MustCompile(`.{30}(\\u00|\x{2028})`).Find(left); found != nil {
		t.Errorf("there is left %s", found)
	}
}

func TestBlocksForTheClientAreDropped(t *testing.T) {
	said := `{"Doc":[{"Data":{"Name":"Char.Login"}},{"Stage":{"Game":"nim"}},{"Clip":[{"Data":{}}]},{"Later":1},{"Line":[{"Text":"hi"}]}]}`
	r, err := dice().decode([]byte(said), rules.OpAnswer)
	if diff := cmp.Diff(text.Doc{text.Clip{}, text.Linef("hi")}, r.Doc, cmpopts.EquateEmpty()); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestRubbishIsAFault(t *testing.T) {
	line := func(n int) string { return fmt.Sprintf(`[{"Line":[{"Text":%q}]}]`, strings.Repeat("x", n)) }
	for said, want := range map[string]string{
		``: "unexpected EOF", `[]`: "unmarshal JSON", ` null`: "no object", `{}`: "missing", `{"View":{}} {}`: "after top-level",
		`{"View":{"Outcome":"maybe"}}`:                                                                 "no Outcome",
		`{"View":{"Turn":99}}`:                                                                         "Turn is 99",
		`{"View":{"Score":1e30}}`:                                                                      "unmarshal JSON",
		`{"View":{"Party":{"Due":[2]}}}`:                                                               "Due is 2",
		`{"View":{"Goal":[{"Role":200}]}}`:                                                             "no Role",
		`{"View":{"Board":[{"Keypad":{"Length":1000000}}]}}`:                                           "Length",
		`{"View":{},"Info":{"Seats":1000000000}}`:                                                      "Seats",
		`{"View":{},"Hint":{"Play":[{"Seat":-5}]}}`:                                                    "Seat is -5",
		`{"View":{"Share":` + line(mostShare) + `}}`:                                                   "the Share",
		`{"View":{"Board":` + line(mostText) + `}}`:                                                    "the View",
		`{"Refusal":` + line(mostText) + `}`:                                                           "the Refusal",
		`{"View":{},"Puzzle":` + line(mostPuzzle) + `}`:                                                "the puzzle",
		`{"View":{"Board":[{"Table":[` + strings.Repeat("[],", mostText) + `[]]}]}}`:                   "the View",
		`{"View":{"Board":` + strings.Repeat(`[{"Clip":`, 99) + `[]` + strings.Repeat(`}]`, 99) + `}}`: "nesting",
	} {
		_, err := dice().decode([]byte(said), rules.OpView)
		if _, ok := errors.AsType[*sandbox.Fault](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v, want a fault with %q", said, err, want)
		}
	}
}

func TestAFieldThatTheContractGainsIsConfined(t *testing.T) {
	var later struct {
		Side *struct {
			Docs  []text.Doc
			Rows  [][]text.Line
			Badge text.Span
			Marks []text.Shape
		}
	}
	filler{"quit", map[string]bool{}, false}.fill(reflect.ValueOf(&later).Elem())
	(&walker{clean: true, linked: true, id: "dice"}).walk(reflect.ValueOf(&later), 0)
	if left := string(new(guest.Encoder).Encode(later)); strings.Contains(left, `"Command"`) || !strings.Contains(left, `"Text":"quit"`) {
		t.Errorf("there is left %s", left)
	}
}

func TestRepliesAreReadAsLenientlyAsEver(t *testing.T) {
	said := `{"view":{"board":[{"line":[{"text":"caf` + "\xe9" + `"}]}],"party":{"limit":5},"Score":1,"Score":2,"Later":[]},"Doc":null}`
	r, err := dice().decode([]byte(said), rules.OpView)
	want := &game.View{Board: text.Doc{text.Linef("caf\ufffd")}, Party: game.Party{Limit: 5}, Score: 2}
	if diff := cmp.Diff(want, r.View); diff != "" || err != nil || r.Doc != nil {
		t.Error(diff, err, r.Doc)
	}
}
