package script

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
)

func TestAStateIsLoadedAsJavaScriptWouldParseIt(t *testing.T) {
	s := running(t, sample)
	for _, saved := range []string{
		`{}`, `{"b":[],"a":[1,-2.5,1e+21,true,false,null,"",{"c":[[]]}]}`, `{"1":0,"z":"é\"\\\n😀"}`,
		`{"__proto__":{"x":1},"constructor":2,"toString":3}`,
	} {
		if got := s.save(s.load(saved)); got != saved {
			t.Errorf("%s came back as %s", saved, got)
		}
	}
	if err := s.guard(func() { s.load(`{"a":[1`) }); err == nil {
		t.Error("half a state was loaded")
	}
}

func TestAStateIsSavedAsJavaScriptWouldWriteIt(t *testing.T) {
	s := running(t, sample)
	for _, state := range []string{
		`{ a: undefined, b: [undefined, , null], c: { d: undefined } }`, `{ n: [-0, 0.1 + 0.2, 1e21, 1e-7, 2 ** 53, -3] }`,
		`{ z: 1, 2: "\u0001\u2028<é", get y() { return true; } }`, `Object.assign(Object.create(null), { "a\"b": [[], {}] })`,
	} {
		value, want := must(s.vm.RunString("("+state+")")), must(s.vm.RunString("JSON.stringify("+state+")"))
		if got := s.save(value); got != want.String() {
			t.Errorf("%s is saved as %s, want %s", state, got, want)
		}
	}
}

func TestEachSeatHasItsOwnViewIfItCouldDiffer(t *testing.T) {
	const open = `setup: () => ({ sum: 0, turn: 0 }),`
	for _, lines := range []map[int]string{
		{5: open, 9: `view: (s, seat = 0) => "is" + seat,`},
		{5: open, 9: `view: (...all) => "is" + all[1],`},
		{5: open, 9: `view(s) { return "is" + arguments[1]; },`},
		{9: `view: (s) => "is" + Object.keys(s.mine),`},
	} {
		if seen, err := tryOut(edited(lines), Config{}); err != nil || !strings.Contains(seen, "0:is0 1:is1 ") {
			t.Errorf("%s: %s, %v", lines[9], seen, err)
		}
	}
}

func TestOnlyAFewMovesComeWithAView(t *testing.T) {
	for count, want := range map[string]bool{"7": true, "7000": false} {
		s := running(t, edited(map[int]string{6: `moves: () => Array.from({ length: ` + count + ` }, (_, n) => "add " + n),`}))
		dealt, _ := s.ask(rules.Request{Op: rules.OpDeal, Deal: &game.Deal{Seats: 2}})
		_, _ = s.ask(rules.Request{Op: rules.OpStart, Puzzle: dealt.Puzzle})
		if r, err := s.ask(rules.Request{Op: rules.OpView}); err != nil || r.Due != want || (r.Moves != nil) != want {
			t.Errorf("of %s moves, %d came: %v", count, len(r.Moves), err)
		}
	}
}

func TestThePackKeepsItsOrderAndValues(t *testing.T) {
	s := running(t, sample)
	const some = `[deck().length, ...[0, 8, 12, 13, 36, 51].map((i) => deck()[i]).map((card) => card + "=" + suit(card) + rank(card))].join()`
	if got, want := must(s.vm.RunString(some)).String(), "52,2C=C2,10C=C10,AC=C14,2D=D2,QS=S12,AH=H14"; got != want {
		t.Errorf("got %s, want %s: a stored game's shuffles depend on it", got, want)
	}
}
