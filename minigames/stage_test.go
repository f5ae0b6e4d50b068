package minigames_test

import (
	"fmt"
	"io"
	"net/netip"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/internal/links"
	"github.com/parlor-mud/parlor/minigames/nim"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
)

// A screen is a door that keeps a stage and can click. Each Doc is drawn as its
// text and then its commands, in brackets.
type screen struct {
	in       chan [2]string // a line, and the position if it was clicked
	closed   chan struct{}
	clicked  string
	heard    chan string
	position string
}

func (s *screen) ReadLine() (string, error) {
	select {
	case line := <-s.in:
		s.clicked = line[1]
		return line[0], nil
	case <-s.closed:
		return "", io.EOF
	}
}

func (*screen) Draw(out []byte, doc text.Doc, _ mud.Terminal) []byte {
	for _, block := range doc {
		shown := text.Doc{block}
		if stage, ok := block.(text.Stage); ok {
			out = fmt.Appendf(out, "STAGE %s\n", stage.Position)
			shown = append(append(append(text.Doc{stage.Title, text.Line(stage.Buttons)}, stage.Board...), stage.Status...), stage.Report...)
			shown = append(shown, stage.Controls...)
		}
		out = append(out, shown.String()...)
		links.Rewrite(shown, func(command string) string { out = fmt.Appendf(out, " [%s]", command); return command })
		out = append(out, '\n')
	}
	return out
}

func (s *screen) Write(drawn []byte, prompt mud.Prompt) error {
	s.heard <- fmt.Sprintf("%sPROMPT %d\n", drawn, prompt.Kind)
	return nil
}

func (s *screen) Clicked() (string, bool) { return s.clicked, s.clicked != "" }
func (*screen) Terminal() mud.Terminal    { return mud.Terminal{Stage: true, Forms: true} }
func (*screen) Addr() netip.Addr          { return netip.MustParseAddr("127.0.0.1") }
func (s *screen) Close() error            { close(s.closed); return nil }

// until reads through a write that holds want, and notes the last stage's position.
func (s *screen) until(want string) (got string) {
	for !strings.Contains(got, want) {
		got += <-s.heard
	}
	if i := strings.LastIndex(got, "STAGE "); i >= 0 {
		s.position, _, _ = strings.Cut(got[i+len("STAGE "):], "\n")
	}
	return got
}

func (s *screen) send(line, position string) string {
	s.in <- [2]string{line, position}
	s.in <- [2]string{"deleteaccoun"}
	return s.until("deleteaccount in full.")
}

func openScreen(h *mud.Host, player mud.Player) (*screen, string) {
	s := &screen{in: make(chan [2]string), closed: make(chan struct{}), heard: make(chan string, 1000)}
	go h.Server().ServeAs(s, player, false)
	return s, s.send("", "")
}

// startWithGuest returns a server and its Host, as a front door has it, and a guest.
func startWithGuest(t *testing.T, modules ...mud.Module) (*mudtest.Server, *mud.Host, mud.Player) {
	var host *mud.Host
	server := mudtest.Start(t, append(modules, mud.Module{Name: "door", Setup: func(h *mud.Host) error { host = h; return nil }})...)
	guest, err := host.Server().NewGuest(netip.MustParseAddr("127.0.0.1"), "")
	if err != nil {
		t.Fatal(err)
	}
	return server, host, guest
}

func TestAClickBelongsToItsPosition(t *testing.T) {
	_, host, guest := startWithGuest(t, newToy(t).module())
	s, _ := openScreen(host, guest)
	has(t, s.send("toy level 1", "anywhere"), "STAGE", "[toy hint] [toy clear] [toy giveup]", "[toy do tap] [toy do ]")
	level := s.position
	has(t, s.send("toy do a", level), "Moves: [a]", "[toy undo]")
	has(t, s.send("toy do a", level), "earlier position", "Moves: [a]") // a double tap
	level = s.position
	s.send("toy start", level)
	for _, old := range []string{"toy do lose", "toy giveup", "toy hint", "toy clear", "toy undo", "toy replay 1"} {
		lacks(t, s.send(old, level), "Result", "Tier")
	}
	daily := s.position
	s, got := openScreen(host, guest)
	if has(t, got, "Toy 2027-01-15", "Moves: []"); s.position != daily {
		t.Errorf("the position was %q, and is %q after a new login", daily, s.position)
	}
	has(t, s.send("toy hint", daily), "Tier 1.", "That hint was free")
	lacks(t, s.send("toy hint", daily), "Tier 2.")

	s.send("toy practice", "")
	s.send("toy do half", "")
	has(t, s.send("toy practice", daily), "Moves: [half]")
	has(t, s.send("toy rules", ""), "[toy do win ] [toy top]")
	has(t, s.send("toy help", ""), "[toy giveup ]", "[toy stats ]", "[toy board]")
}

func TestABoxOpensOnlyForAGameThatIsUnderWay(t *testing.T) {
	_, host, guest := startWithGuest(t, newToy(t).module())
	s, _ := openScreen(host, guest)
	has(t, s.send("toy send me", ""), "not started")
	s.send("toy start", "")
	has(t, s.send("toy send", ""), "Type it like this")
	s.in <- [2]string{"toy send me"}
	s.until(fmt.Sprint("PROMPT ", int(mud.PromptBody)))
	s.in <- [2]string{"hello"}
	has(t, s.send(".", ""), "Moves: [mehello]")
}

func TestAGuestIsRankedOnceNamed(t *testing.T) {
	server, host, guest := startWithGuest(t, newToy(t).module())
	s, _ := openScreen(host, guest)
	for _, day := range []int{15, 16} {
		server.SetTime(january(day, 12, 0))
		s.send("toy start", "")
		s.send("toy do win", "")
	}
	alice := server.Join("Alice")
	lacks(t, alice.Do("toy top", "toy top week", "toy top streak"), "Guest")
	signUp(t, host, guest, "gus")
	for _, which := range []string{"", "yesterday", "week", "streak"} {
		alice.Want("toy top "+which, "1. Gus")
	}
	wantStats(server.Join("Gus"), 2, 2, 2, 2)
}

func TestAGuestWhoStaysAwayIsDeleted(t *testing.T) {
	server, host, gone := startWithGuest(t, newToy(t).module())
	regular, err := host.Server().NewGuest(netip.MustParseAddr("127.0.0.1"), "")
	if err != nil {
		t.Fatal(err)
	}
	visit := func(guest mud.Player) {
		s, _ := openScreen(host, guest)
		s.send("toy level 1", "")
		s.in <- [2]string{"quit"}
		<-s.closed
	}
	visit(gone)
	server.SetTime(january(30, 12, 0))
	visit(regular)
	server.SetTime(january(50, 12, 0))
	all := exported(t, server)
	lacks(t, all, string(gone.Thing))
	has(t, all, string(regular.Thing)+"/level/1")
}

func TestGoingBackToASeatBringsItsStage(t *testing.T) {
	server, host, guest := startWithGuest(t, newToy(t).module(), minigames.Module(nim.New()))
	s, _ := openScreen(host, guest)
	s.send("sit nim", "")
	server.Join("Bob", "sit nim")
	s.send("toy start", "")
	s.send("west", "")
	has(t, s.send("sit nim", "anywhere"), "back in your seat", "STAGE", "[stand]")
	has(t, s.send("nim level 9", "elsewhere"), "earlier position")
	has(t, s.send("nim level 3", s.position), "sets up a new game")
}
