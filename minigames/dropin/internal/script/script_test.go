package script

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
)

func started(source string, config Config) (*Script, error) {
	config.Name = "dice.js"
	s, err := Load(source, config)
	if err != nil {
		return nil, err
	}
	return s, s.Start()
}

func running(t testing.TB, source string) *Script {
	t.Helper()
	s, err := started(source, Config{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// sample is a game for two, with a field to each line. The first line is for variables.
const sample = `
game({
  id: "dice", title: "Dice", seats: 2,
  verbs: { "add N": "Add" },
  setup: () => ({ sum: 0, turn: 0, mine: ["zero's", "one's"], hidden: "nobody's" }),
  moves: (s, seat) => (seat === s.turn ? ["add 1", "add 2"] : []),
  play(s, seat, { args }) { s.sum += Number(args); s.turn = 1 - seat; },
  result: (s) => s.sum >= 3 && win(1 - s.turn),
  view: (s, seat) => "Sum " + s.sum,
});`

// edited returns the sample with lines replaced, by their numbers.
func edited(lines map[int]string) string {
	all := strings.Split(sample, "\n")
	for n, line := range lines {
		all[n-1] = line
	}
	return strings.Join(all, "\n")
}

// tryOut plays "add 1" to the end, and returns every view on the way.
func tryOut(source string, config Config) (seen string, err error) {
	s, err := started(source, config)
	if err != nil {
		return "", err
	}
	dealt, err := s.deal(game.Deal{Seats: s.spec.seats.most})
	if err != nil {
		return "", err
	}
	p, err := s.start(dealt)
	for n := 0; err == nil && n < 4; n++ {
		for seat := game.Spectator; seat < len(p.names); seat++ {
			view, _, err := s.view(p, seat, false)
			if err != nil {
				return seen, err
			}
			seen += fmt.Sprintf("%d:%s%s ", seat, view.Report, view.Board)
		}
		if p.ending != nil {
			break
		}
		p, err = s.play(p, game.Move{Seat: p.due[0], Verb: "add", Args: "1"})
	}
	return seen + s.Printed(), err
}

func TestAMistakeNamesItsLineAndWhatToWrite(t *testing.T) {
	for want, lines := range map[string]map[int]string{
		`dice.js:2: a script is one file, with no import, export or require`: {2: "export default game({"},
		`dice.js:1: ReferenceError: require is not defined; a script is one`: {1: `const fs = require("fs");`},
		`dice.js:3: Unexpected token ILLEGAL; this line has curly quotes`:    {3: `id: “dice”,`},
		`dice.js:1: Unexpected token }`:                                      {1: `}); (function () {`},
		`dice.js:1: a script calls game({ ... }) once`:                       {2: "const dice = ({"},
		`dice.js:9: a game has no "veiw"; did you mean "view"?`:              {9: `veiw: (s) => "",`},
		`dice.js:2: the game needs view: (s, seat) =>`:                       {9: ""},
		`dice.js:3: seats must be a number, or the least and the most`:       {3: `id: "dice", title: "Dice", seats: "two",`},
		`dice.js:3: the game needs an id of 2 to 16 letters`:                 {3: `id: "Dice 2", title: "Dice", seats: 2,`},
		`dice.js:4: verbs must be like { "drop COLUMN"`:                      {4: `verbs: ["add"],`},
		`dice.js:5: the state must be an object, and is undefined`:           {5: `setup: () => { sum: 0 },`},
		`dice.js:5: "seen" in the state is a Set`:                            {5: `setup: () => ({ seen: new Set() }),`},
		`dice.js:5: mine must be a list with an item for each of the 2`:      {5: `setup: () => ({ mine: {} }),`},
		`dice.js:5: names are not known until setup is over`:                 {5: `setup: () => ({ first: name(0) }),`},
		`dice.js:6: moves must return a list such as ["add N"]`:              {6: `moves(s) { ["add 1"]; },`},
		`dice.js:6: moves gave "1", which does not begin with a verb`:        {6: `moves: () => [1, 2],`},
		`dice.js:6: nobody has a move, and result does not say`:              {6: `moves: () => [],`},
		`dice.js:7: "sum" in the state is NaN`:                               {7: `play(s) { s.sum += s.summ; },`},
		`dice.js:7: play returned a value and left the state as it was`:      {7: `play: (s) => ({ ...s, sum: 1 }),`},
		`dice.js:7: Error: oops`:                                             {7: `play() { throw new Error("oops"); },`},
		`dice.js:7: a game has no clock`:                                     {7: `play(s) { s.at = Date.now(); },`},
		`dice.js:7: the state has grown to`:                                  {7: `play(s) { s.big = "x".repeat(70000); },`},
		`dice.js:7: tell needs a seat from 0 to 1, and was given "hi"`:       {7: `play(s) { tell("hi"); },`},
		`dice.js:8: result must return win(seat), lose(), draw()`:            {8: `result: (s) => s.turn,`},
		`dice.js:8: win needs the winning seats`:                             {8: `result: (s) => win(),`},
		`dice.js:9: view returned nothing; is a return missing?`:             {9: `view(s) { "Sum"; },`},
		`dice.js:9: view has no "bord"; it takes board, status, controls`:    {9: `view: () => ({ bord: "" }),`},
		`dice.js:9: grid needs a list of rows, or from 1 to 26 columns`:      {9: `view: () => grid([1, 2]),`},
		`dice.js:9: "pink" is no color`:                                      {9: `view: () => color("pink", "x"),`},
		`dice.js:9: chance is only for setup, play`:                          {9: `view: () => "" + Math.random(),`},
		`dice.js:9: it recursed too deeply`:                                  {9: `view: function again() { return again() + 1; },`},
		`dice.js:1: play changed count, which is outside the state`:          {1: "let count = 0;", 7: `play(s) { s.sum = ++count; },`},
		`dice.js:1: play changed seen, which is outside the state`: {
			1: "const seen = new Set();", 7: `play(s) { seen.add(s.sum++); },`,
		},
		`dice.js:5: setup must always give mine or hidden`:                   {5: `setup: () => ({ turn: 0 }),`, 7: `play(s) { s.hidden = 1; },`},
		`dice.js:9: keypad needs the length of a word as a whole`:            {9: `view: () => keypad("add", "five", ["abc"]),`},
		`dice.js:3: the game needs a title of up to 80`:                      {3: `id: "dice", title: "D".repeat(81), seats: 2,`},
		`dice.js:9: controls is only for a keypad`:                           {9: `view: () => ({ controls: hand(["QS"]) }),`},
		`dice.js:7: the state holds itself`:                                  {7: `play(s) { s.again = s; },`},
		`dice.js:7: item 1 of a list in the state is a Block`:                {7: `play(s) { s.all = [1, line("x")]; },`},
		`dice.js:7: "sum" in the state is a Boolean`:                         {7: `play(s) { s.sum = new Boolean(1); },`},
		`dice.js:9: a list that holds itself cannot be shown`:                {9: `view() { const all = []; all.push(all); return all; },`},
		`dice.js:9: a picture cannot be joined to text`:                      {9: `view: () => "Hand: " + hand(["QS"]),`},
		`dice.js:9: a picture cannot be inside a line`:                       {9: `view: () => line(hand(["QS"])),`},
		`dice.js:9: an object cannot be shown`:                               {9: `view: (s) => [s],`},
		`dice.js:9: "1S" is no card`:                                         {9: `view: () => "" + rank("1S"),`},
		`dice.js:9: a cell has no "colour"`:                                  {9: `view: () => grid([[{ colour: "red" }]]),`},
		`dice.js:9: a cell cannot take what color, line or the like returns`: {9: `view: () => grid([[color("red", "X")]]),`},
		`dice.js:9: it fails`:                                                {9: `view: () => grid([[1]], { tap() { throw "it fails"; } }),`},
		`who has no mine[seat]`:                                              {9: `view: (s, seat) => s.mine[seat].length,`},
	} {
		if _, err := tryOut(edited(lines), Config{Strict: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s\n got %v", want, err)
		}
	}
}

func TestWhatIsFalseIsLeftOut(t *testing.T) {
	draw := func(no string) string {
		seen, err := tryOut(edited(map[int]string{9: `view: () => { const no = ` + no + `;
			return { controls: keypad("add", 1, ["ab"], { a: no }), board: [
			grid([{ text: 1, color: no, spoken: no }, no], { columns: 2, tap: () => no, lit: [no], pieces: { X: no } }),
			cards(["QS", no], { label: no, captions: [no], lit: no }), color(no, "x")] }; },`}), Config{})
		if err != nil {
			t.Errorf("%s: %v", no, err)
		}
		return seen
	}
	want := draw("undefined")
	for _, no := range []string{"false", "null", `""`} {
		if got := draw(no); got != want {
			t.Errorf("%s drew\n%s\nwant\n%s", no, got, want)
		}
	}
}

func TestSayJoinsItsPartsAndSquaresAreNamedAsAGridDoes(t *testing.T) {
	const play = `play(s, seat) { s.sum = 3; say(name(seat), " takes ", square(0, 8), " and ", color("red", square(5, 3, 2)), "."); },`
	seen, err := tryOut(edited(map[int]string{7: play}), Config{})
	if want := "Seat1 takes a8 and c1."; err != nil || !strings.Contains(seen, want) {
		t.Errorf("want %q, got %v and:\n%s", want, err, seen)
	}
}

func TestNoSlipShowsASecret(t *testing.T) {
	for _, slip := range []string{
		"JSON.stringify(s)", "Object.values(s).join()", "String(Object.values(s.mine))", "s.hidden",
		"String(s.mine[1 - seat])", "s.mine.join()", "[...s.mine]",
		"stash", "String(globalThis.stash)", "String([].stash)", "String(grid.stash)", "String(this.stash)", "String(Math.stash)", "LIST.join()",
		"String(line('').stash)", "String([].values().stash)", "String(Object.getOwnPropertyDescriptor(s, 'hidden').value)",
	} {
		seen, err := tryOut(edited(map[int]string{
			1: `let stash = ""; const LIST = words("a b");`,
			7: `play(s, seat) { s.sum++; s.turn = 1 - seat; stash = JSON.stringify(s); tell(0, s.mine[0]);
				for (const place of [globalThis, Array.prototype, grid, this, Math,
					Object.getPrototypeOf(line("")), Object.getPrototypeOf([].values())])
					try { place.stash = stash; } catch {}
				try { LIST.push(stash); } catch {} },`,
			9: "view(s, seat) { try { return " + slip + "; } catch { return 'kept'; } },",
		}), Config{})
		if err != nil || !strings.Contains(seen, "0:zero's") {
			t.Fatalf("%s: %v in %s", slip, err, seen)
		}
		for view := range strings.FieldsSeq(seen) {
			if strings.Contains(view, "nobody's") || strings.Contains(view, "zero's") && view[0] != '0' ||
				strings.Contains(view, "one's") && view[0] != '1' {
				t.Errorf("%s shows %s", slip, view)
			}
		}
	}
}

func TestMovesAndBotsGetNoSecrets(t *testing.T) {
	_, err := tryOut(edited(map[int]string{6: `moves: (s) => [s.hidden],`}), Config{})
	if err == nil || !strings.Contains(err.Error(), "dice.js:6: hidden is a secret here") {
		t.Errorf("moves got %v", err)
	}
	s := running(t, edited(map[int]string{9: `view: () => "", bot: (s) => s.mine[1],`}))
	dealt, _ := s.deal(game.Deal{Seats: 2})
	p, _ := s.start(dealt)
	_, err = s.choose(p, 0, rand.New(rand.NewPCG(1, 1)))
	if err == nil || !strings.Contains(err.Error(), "mine[1] is another seat's secret") {
		t.Errorf("the bot got %v", err)
	}
	if running(t, sample).spec.searches() {
		t.Error("a game with secrets is searched")
	}
}

func TestChanceComesFromTheDeal(t *testing.T) {
	s := running(t, edited(map[int]string{7: `play(s, seat) { s.sum++; s.turn = 1 - seat; (s.rolls ??= []).push(roll(1e9)); },`}))
	rolls := func(seed byte) []int {
		var end struct{ Rolls []int }
		_ = json.Unmarshal([]byte(playOut(t, s, seed, func(p *position, seat int) game.Move { return p.legal[seat][0] }).state), &end)
		return end.Rolls
	}
	if first := rolls(1); !slices.Equal(first, rolls(1)) || slices.Equal(first, rolls(2)) || first[0] == first[1] {
		t.Errorf("one deal rolls %v and %v, and another %v", first, rolls(1), rolls(2))
	}
}

func TestALogNamesItsLine(t *testing.T) {
	seen, err := tryOut(edited(map[int]string{7: `play(s) { s.sum = 3; console.log("at", { sum: s.sum }); },`}), Config{})
	if want := `dice.js:7: at {"sum":3}`; err != nil || !strings.Contains(seen, want) {
		t.Errorf("want %s in %s: %v", want, seen, err)
	}
}

func TestNoSourceMapIsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret.map")
	if err := os.WriteFile(path, []byte("not a map, so reading it would be an error"), 0o600); err != nil {
		t.Fatal(err)
	}
	comment := `\n//# sourceMappingURL=` + filepath.ToSlash(path)
	source := edited(map[int]string{9: `view: () => eval("1` + comment + `"),`}) + strings.Replace(comment, `\n`, "\n", 1)
	if _, err := tryOut(source, Config{}); err != nil {
		t.Error(err)
	}
}

func TestTheSearchTakesAWinAndBlocksOne(t *testing.T) {
	s := stock(t, "four.js")
	s.searchTime = time.Hour
	for moves, want := range map[string]string{"1 2 1 2 1 2": "1", "1 7 2 7 3": "4"} {
		dealt, _ := s.deal(game.Deal{Seats: 2})
		p, _ := s.start(dealt)
		for column := range strings.FieldsSeq(moves) {
			p, _ = s.play(p, game.Move{Seat: p.due[0], Verb: "drop", Args: column})
		}
		if move, err := s.choose(p, p.due[0], rand.New(rand.NewPCG(1, 2))); err != nil || move.Args != want {
			t.Errorf("after %s it chose %v, and not %s: %v", moves, move, want, err)
		}
	}
}

func TestHeartsKeepsItsRules(t *testing.T) {
	type state struct {
		Scores, Taken []int
		Trick         []string
		Led           string
		Broken        bool
		Round, Tricks int
		Mine          []struct{ Held []string }
	}
	s, dice := stock(t, "hearts.js"), rand.New(rand.NewPCG(1, 2))
	read := func(p *position) (st state) {
		_ = json.Unmarshal([]byte(p.state), &st)
		return st
	}
	end := playOut(t, s, 1, func(p *position, seat int) game.Move {
		st, move := read(p), p.legal[seat][dice.IntN(len(p.legal[seat]))]
		holds := func(suits string) bool {
			return slices.ContainsFunc(st.Mine[seat].Held, func(card string) bool { return strings.ContainsAny(card[len(card)-1:], suits) })
		}
		switch suit := move.Args[len(move.Args)-1:]; {
		case move.Verb == "pass":
		case st.Led == "" && st.Tricks == 0 && (move.Args != "2C" || len(st.Mine[seat].Held) != 13),
			st.Led != "" && suit != st.Led && holds(st.Led),
			st.Led == "" && suit == "H" && !st.Broken && holds("CDS"):
			t.Fatalf("%v is allowed in %+v", move, st)
		}
		return move
	})
	scores := read(end).Scores
	total := scores[0] + scores[1] + scores[2] + scores[3]
	if total%26 != 0 || slices.Max(scores) < 50 || scores[end.ending.Winners[0]] != slices.Min(scores) {
		t.Errorf("it ends at %v, won by %v", scores, end.ending.Winners)
	}

	p, _ := s.start([]byte(`{"seats":4,"state":{"round":0,"pass":1,"target":50,"scores":[1,2,3,4],"taken":[0,25,0,0],
		"turn":0,"led":"H","tricks":12,"trick":["","AH","2D","3D"],
		"mine":[{"held":["4D"],"passed":[]},{"held":[],"passed":[]},{"held":[],"passed":[]},{"held":[],"passed":[]}]}}`))
	p, err := s.play(p, game.Move{Verb: "play", Args: "four of Diamonds"})
	if err != nil || !slices.Equal(read(p).Scores, []int{27, 2, 29, 30}) || len(p.due) != 4 {
		t.Fatalf("shooting the moon gives %+v: %v", p, err)
	}
	held := read(p).Mine[2].Held
	if _, err := s.play(p, game.Move{Seat: 2, Verb: "pass", Args: strings.Join(held[:4], " ")}); err == nil {
		t.Error("four cards were passed")
	}
	p, err = s.play(p, game.Move{Seat: 2, Verb: "pass", Args: strings.ToLower(strings.Join(held[:3], ", "))})
	if err != nil || len(p.due) != 3 {
		t.Errorf("passing three at once gives %+v: %v", p, err)
	}
}
