package minigames_test

import (
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/minigames/internal/rules"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// unwrapped puts text on one line, with single spaces.
func unwrapped(s string) string { return strings.Join(strings.Fields(s), " ") }

func has(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(unwrapped(got), want) {
			t.Fatalf("want %q in:\n%s", want, got)
		}
	}
}

// lacks ends the test if got holds any of unwanted, however it was wrapped or aligned.
func lacks(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, s := range unwanted {
		if strings.Contains(got, s) || strings.Contains(unwrapped(got), s) {
			t.Fatalf("did not want %q in:\n%s", s, got)
		}
	}
}

func startWith(t *testing.T, settings map[string]string, modules ...mud.Module) *mudtest.Server {
	return mudtest.StartWith(t, mudtest.Config{Modules: modules, Settings: settings})
}

func makeAdmin(t *testing.T, server *mudtest.Server, name string) {
	t.Helper()
	if err := server.MUD().SetAdmin(name, true); err != nil {
		t.Fatal(err)
	}
}

// signUp has a guest take a name.
func signUp(t *testing.T, host *mud.Host, guest mud.Player, name string) {
	t.Helper()
	if _, err := host.Server().SignUp(t.Context(), netip.MustParseAddr("127.0.0.1"), name, mudtest.Password, "", guest); err != nil {
		t.Fatal(err)
	}
}

var codeLine = regexp.MustCompile(`(?m)^Code: (\S+)$`)

// codeOf returns the code that a command prints.
func codeOf(t testing.TB, c *mudtest.Client, command string) string {
	t.Helper()
	reply := c.Do(command)
	found := codeLine.FindStringSubmatch(reply)
	if found == nil {
		t.Fatalf("%q printed no code:\n%s", command, reply)
	}
	return found[1]
}

// arrive logs in a player who has an account, and returns what they are told before the first prompt.
func arrive(server *mudtest.Server, name string) (*mudtest.Client, string) {
	c := server.Connect()
	c.Send(name, mudtest.Password)
	return c, c.Expect("\n> ")
}

// logIn is arrive, with whatever follows that prompt too.
func logIn(server *mudtest.Server, name string) (*mudtest.Client, string) {
	c, told := arrive(server, name)
	return c, told + c.Do()
}

func deleteAccount(c *mudtest.Client) {
	c.Send("deleteaccount", mudtest.Password)
	c.Closed()
}

func quit(c *mudtest.Client) {
	c.Send("quit")
	c.Closed()
}

func later(server *mudtest.Server, d time.Duration) { server.SetTime(server.Now().Add(d)) }

func put[P any](shelf rules.Shelf, g game.Game[P]) error {
	wrapped, err := rules.Wrap(g)
	if err != nil {
		return err
	}
	return shelf.Put(wrapped)
}

func putGame[P any](t *testing.T, shelf rules.Shelf, g game.Game[P]) {
	t.Helper()
	if err := put(shelf, g); err != nil {
		t.Fatal(err)
	}
}
