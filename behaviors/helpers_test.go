package behaviors_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func pair(t *testing.T, modules ...mud.Module) (server *mudtest.Server, alice, bob *mudtest.Client) {
	server = mudtest.Start(t, append(modules, behaviors.Module())...)
	alice, bob = server.Join("Alice"), server.Join("Bob")
	hears(t, alice, "Bob arrives.\n")
	return server, alice, bob
}

func hears(t *testing.T, c *mudtest.Client, want string) {
	t.Helper()
	if got := c.Do(); got != want {
		t.Fatalf("heard %q, want %q", got, want)
	}
}

func lacks(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, bad := range unwanted {
		if strings.Contains(got, bad) {
			t.Errorf("%q in:\n%s", bad, got)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wait(server *mudtest.Server, d time.Duration) { server.SetTime(server.Now().Add(d)) }

// logIn returns a player who has an account, and what they were shown on coming in.
func logIn(server *mudtest.Server, name string) (*mudtest.Client, string) {
	c := server.Connect()
	c.Send(name, mudtest.Password)
	return c, strings.Join(strings.Fields(c.Expect("\n> ")), " ")
}

// leave returns once a player is wholly logged out.
func leave(t *testing.T, server *mudtest.Server, c *mudtest.Client, lines ...string) {
	t.Helper()
	before := server.MUD().Stats().Players
	c.Send(lines...)
	c.Closed()
	deadline := time.After(30 * time.Second)
	for server.MUD().Stats().Players == before {
		select {
		case <-deadline:
			t.Fatalf("after %q the connection closed, but the player stayed logged in", lines)
		case <-time.After(time.Millisecond):
		}
	}
}

// module is an outside author's, named "toy".
func module(setup func(h *mud.Host, world *behaviors.World)) mud.Module {
	return mud.Module{Name: "toy", Needs: []mud.Module{behaviors.Module()}, Setup: func(h *mud.Host) error {
		world, err := mud.Need[*behaviors.World](h)
		setup(h, world)
		return err
	}}
}

// withFile starts a server on a world file, with Alice logged in as an admin.
// The function that it returns rewrites the file, and has it reread.
func withFile(t *testing.T, source string, modules ...mud.Module) (*mudtest.Server, *mudtest.Client, func(string) error) {
	path := filepath.Join(t.TempDir(), "world.toml")
	must(t, os.WriteFile(path, []byte(source), 0o600))
	server := mudtest.StartWith(t, mudtest.Config{Modules: append(modules, behaviors.Module()), Settings: map[string]string{"world": path}})
	alice := server.Join("Alice")
	must(t, server.MUD().SetAdmin("alice", true))
	return server, alice, func(source string) error {
		must(t, os.WriteFile(path, []byte(source), 0o600))
		return server.MUD().Reload()
	}
}
