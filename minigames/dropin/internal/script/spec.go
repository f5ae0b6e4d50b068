package script

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud/text"
)

// A spec is what a script has passed to game(), apart from the code of its functions.
type spec struct {
	id, title, blurb, credit, goal, unit, poster string

	rules            text.Doc
	version, seconds int
	daily            *bool
	seats            seatRange
	verbs            []game.Verb
	open             map[string]bool // verbs whose words play judges
	levels           []game.Level
	options          []game.Option

	has map[string]bool // functions
	// seatless says that its view cannot tell one seat from another.
	seatless bool
	// secrets says that its state has "mine" or "hidden", and rolls that play may draw on chance.
	secrets, rolls bool
}

const longestTitle = 80

const functions = "setup moves turn play timeout result view bot score summary share reveal hint solve par"

type seatRange struct{ least, most int }

// UnmarshalJSON reads 2, or [2, 6].
func (r *seatRange) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &r.most) == nil {
		r.least = r.most
		return nil
	}
	var pair [2]int
	err := json.Unmarshal(data, &pair)
	r.least, r.most = pair[0], pair[1]
	return err
}

// readSpec throws at a mistake.
func (sc scope) readSpec() spec {
	sp := spec{seats: seatRange{1, 1}, open: map[string]bool{}, has: map[string]bool{}}
	if view := sc.spec.Get("view"); view != nil {
		sp.seatless = seatless.MatchString(view.String())
	}
	fields := map[string]func(goja.Value){
		"id": field(sc, &sp.id, `text, such as "dice"`), "title": field(sc, &sp.title, "text"), "blurb": field(sc, &sp.blurb, "text"),
		"credit": field(sc, &sp.credit, "text"), "goal": field(sc, &sp.goal, "text"), "poster": field(sc, &sp.poster, "the text of an SVG image"),
		"unit": field(sc, &sp.unit, `a noun, such as "guess"`), "version": field(sc, &sp.version, "a whole number"),
		"seconds": field(sc, &sp.seconds, "a whole number"), "daily": field(sc, &sp.daily, "true or false"),
		"seats":   field(sc, &sp.seats, "a number, or the least and the most, as [2, 6]"),
		"rules":   func(v goja.Value) { sp.rules = sc.readRules(v) },
		"verbs":   func(v goja.Value) { sc.readVerbs(&sp, v) },
		"levels":  func(v goja.Value) { sp.levels = sc.readLevels(v) },
		"options": func(v goja.Value) { sp.options = sc.readOptions(v) },
	}
	for name := range strings.FieldsSeq(functions) {
		fields[name] = func(v goja.Value) {
			if _, sp.has[name] = goja.AssertFunction(v); !sp.has[name] {
				panic(sc.fault("%s must be a function, and is %s", name, sc.describe(v)))
			}
		}
	}
	known := slices.Sorted(maps.Keys(fields))
	for _, key := range sc.spec.Keys() {
		sc.during.function = key
		if read := fields[key]; read != nil {
			read(sc.spec.Get(key))
		} else if nearest := text.Nearest(strings.ToLower(key), known); nearest != "" {
			panic(sc.fault("a game has no %q; did you mean %q?", key, nearest))
		} else {
			panic(sc.fault("a game has no %q. Put a helper outside game({ ... }). A game may have: %s", key, strings.Join(known, ", ")))
		}
	}
	if blamed, mistake := sp.mistake(); mistake != "" {
		panic(sc.faultAt(sc.lineOf(blamed), "%s", mistake))
	}
	sp.rolls = sc.rollsOutside(sc.spec.Get("setup").String())
	return sp
}

// field returns what reads plain data into a target.
func field[T any](sc scope, target *T, wanted string) func(goja.Value) {
	return func(v goja.Value) {
		decoder := json.NewDecoder(strings.NewReader(sc.helper("snapshot", v).String()))
		decoder.DisallowUnknownFields()
		if decoder.Decode(target) != nil {
			panic(sc.fault("%s must be %s", sc.during.function, wanted))
		}
	}
}

// mistake returns the first that shows in the fields taken together, and the field to blame.
func (sp spec) mistake() (blamed, why string) {
	for _, needed := range [][2]string{
		{"setup", "setup: () => ({ ... }), which returns the opening state"}, {"play", "play(s, seat, { verb, args }) { ... }, which changes the state"},
		{"result", "result: (s) => ..., which returns win(), lose(), draw() or nothing"}, {"view", "view: (s, seat) => ..., which returns what to show"},
	} {
		if !sp.has[needed[0]] {
			return "", "the game needs " + needed[1]
		}
	}
	alone := sp.seats.most == 1
	switch {
	case !regexp.MustCompile(`^[a-z]{2,16}$`).MatchString(sp.id):
		return "id", `the game needs an id of 2 to 16 letters from a to z, which is its command: id: "dice"`
	case sp.title == "" || len(sp.title) > longestTitle:
		return "title", fmt.Sprintf(`the game needs a title of up to %d letters: "Dice"`, longestTitle)
	case len(sp.verbs) == 0:
		return "verbs", `the game needs verbs: { "drop COLUMN": "Drop a disc" }`
	case sp.seats.least < 1 || sp.seats.least == 1 && !alone || sp.seats.least > sp.seats.most || sp.seats.most > rules.MostSeats:
		return "seats", fmt.Sprintf("seats must be 1, or from 2 to %d, or a range such as [2, 6]", rules.MostSeats)
	case !alone && !sp.has["moves"] && !sp.has["turn"]:
		return "seats", "a game for several needs moves: (s, seat) => [...], or else turn: (s) => the seat to move"
	case sp.has["moves"] && sp.has["turn"]:
		return "turn", "a game with moves has no turn: whoever has a move is due"
	case sp.seconds < 0 || sp.seconds > 0 && alone:
		return "seconds", "seconds must be above 0, and is only for a game with several seats"
	case sp.seconds > 0 && !sp.has["moves"] && !sp.has["timeout"]:
		return "seconds", "a timed game that lists no moves needs timeout(s) { ... }, which ends the turn"
	case alone && sp.daily != nil && !*sp.daily && sp.levels == nil:
		return "daily", "a game for one needs levels, unless it is daily"
	case !alone && (sp.levels != nil || sp.daily != nil && *sp.daily):
		return "seats", "daily and levels are only for a game with one seat"
	}
	for _, function := range []string{"hint", "solve", "par", "score"} {
		if sp.has[function] && !alone {
			return function, function + " is only for a game with one seat"
		}
	}
	return "", ""
}

// readRules joins the lines of a paragraph, since each screen wraps it its own way.
func (sc scope) readRules(v goja.Value) (doc text.Doc) {
	if !goja.IsString(v) {
		return drawer{}.doc(sc.blocks(v))
	}
	for i, paragraph := range regexp.MustCompile(`\n\s*\n`).Split(strings.TrimSpace(v.String()), -1) {
		if i > 0 {
			doc = append(doc, text.Line{})
		}
		doc = append(doc, text.Linef("%s", strings.Join(strings.Fields(paragraph), " ")))
	}
	return doc
}

// entries returns an object's keys and values, in the order in which they were written.
func (sc scope) entries(v goja.Value, wanted string) iter.Seq2[string, goja.Value] {
	if sc.asRecord(v) == nil {
		panic(sc.fault("%s must be %s", sc.during.function, wanted))
	}
	return func(yield func(string, goja.Value) bool) {
		for _, key := range v.(*goja.Object).Keys() {
			if !yield(key, v.(*goja.Object).Get(key)) {
				return
			}
		}
	}
}

func (sc scope) readVerbs(sp *spec, v goja.Value) {
	const wanted = `like { "drop COLUMN": "Drop a disc", "bid N": { help: "Bid", example: "3", open: true } }`
	for usage, value := range sc.entries(v, wanted) {
		var given struct {
			Help, Example string
			Open          bool
		}
		if goja.IsString(value) {
			given.Help = value.String()
		} else {
			field(sc, &given, wanted)(value)
		}
		name, args := text.Cut(usage)
		if !regexp.MustCompile(`^[a-z]+$`).MatchString(name) {
			panic(sc.fault("the verb %q must be letters from a to z", name))
		}
		sp.open[name] = given.Open
		sp.verbs = append(sp.verbs, game.Verb{Name: name, Args: args, Help: given.Help, Example: given.Example, Open: true})
	}
}

// readLevels passes over a level's other fields, which are for setup.
func (sc scope) readLevels(v goja.Value) (levels []game.Level) {
	var given []struct {
		ID, Name, Group string
		Par             int
	}
	if json.Unmarshal([]byte(sc.helper("snapshot", v).String()), &given) != nil {
		panic(sc.fault(`levels must be a list like [{ name: "Easy", par: 4, size: 3 }]`))
	}
	for _, level := range given {
		levels = append(levels, game.Level{ID: level.ID, Label: level.Name, Group: level.Group, Par: level.Par})
	}
	return levels
}

func (sc scope) readOptions(v goja.Value) (options []game.Option) {
	const wanted = `like { wild: { help: "1s are wild", choices: ["on", "off"] } }, where each choice is text`
	for name, value := range sc.entries(v, wanted) {
		var given struct {
			Help    string
			Choices []string
		}
		field(sc, &given, wanted)(value)
		options = append(options, game.Option{Name: name, Help: given.Help, Choices: given.Choices})
	}
	return options
}

// party reports whether players gather until one starts. Two who only take turns need not.
func (sp spec) party() bool {
	return sp.seats.most > 2 || sp.seats.most == 2 && (sp.secrets || sp.seconds > 0)
}

// searches reports whether the bot is ours, which may look ahead only where nothing is hidden.
func (sp spec) searches() bool {
	return sp.seats.most > 1 && sp.has["moves"] && !sp.has["bot"] && !sp.secrets
}

func (sp spec) info() *game.Info {
	alone := sp.seats.most == 1
	info := &game.Info{
		ID: sp.id, Title: sp.title, Blurb: cmp.Or(sp.blurb, sp.goal), Credit: sp.credit, Rules: sp.rules, Poster: sp.poster,
		RulesNumber: sp.version, Verbs: slices.Clone(sp.verbs), Levels: sp.levels, Options: sp.options, Hidden: sp.secrets,
		Daily: alone && (sp.daily == nil && sp.levels == nil || sp.daily != nil && *sp.daily),
	}
	if alone {
		_, info.Unit = text.Cut(text.Count(2, cmp.Or(sp.unit, "move")))
	} else {
		info.Seats = sp.seats.most
	}
	if sp.party() {
		info.MinSeats = sp.seats.least
	}
	for i := range info.Verbs { // a move's words may be a secret, so the table hears only what play says
		info.Verbs[i].Reported = sp.secrets && !alone
	}
	for ability, has := range map[game.Ability]bool{
		game.Undo: alone, game.Moves: sp.has["moves"], game.Bots: !alone && sp.has["bot"] || sp.searches(), game.Solutions: sp.has["solve"],
		game.Hints: sp.has["hint"] || sp.has["solve"], game.Par: sp.has["par"] || sp.has["solve"] && !sp.secrets,
	} {
		if has {
			info.Abilities |= ability
		}
	}
	return info
}
