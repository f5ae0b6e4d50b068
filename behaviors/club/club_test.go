package club_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/behaviors/club"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

const day = 24 * time.Hour

// start returns a server whose admin, Ada, joined before the settings took effect.
func start(t *testing.T, settings map[string]string) (*mudtest.Server, *mudtest.Client) {
	server := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{club.Module()}})
	server.Join("Ada")
	if err := server.MUD().SetAdmin("Ada", true); err != nil {
		t.Fatal(err)
	}
	server.Config.Settings = settings
	server.Restart()
	return server, server.Join("Ada")
}

func closed() map[string]string { return map[string]string{"joining": "invite"} }

func codeOf(c *mudtest.Client, command string) string {
	return regexp.MustCompile(`Code: (\w+)`).FindStringSubmatch(c.Want(command, "Code: "))[1]
}

// answer connects and goes through pairs of a prompt and what is typed at it.
func answer(server *mudtest.Server, dialogue ...string) *mudtest.Client {
	c := server.Connect()
	for i := 0; i < len(dialogue); i += 2 {
		c.Expect(dialogue[i])
		c.Send(dialogue[i+1])
	}
	return c
}

func joinBy(server *mudtest.Server, name, code string) *mudtest.Client {
	c := answer(server, "Name: ", name, "Invitation: ", code, "New password: ", mudtest.Password, ": ", mudtest.Password)
	c.Expect("Make yourself at home")
	return c
}

func wantRefused(server *mudtest.Server, code string) {
	c := answer(server, "Name: ", "Mallory", "Invitation: ", code)
	c.Expect("no invitation")
	c.Close()
}

func quit(c *mudtest.Client) {
	c.Send("quit")
	c.Closed()
}

func later(server *mudtest.Server, d time.Duration) { server.SetTime(server.Now().Add(d)) }

func lacks(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, s := range unwanted {
		if strings.Contains(got, s) {
			t.Fatalf("did not want %q in:\n%s", s, got)
		}
	}
}

func TestTheTitleGreetsAndTheMessageHasLines(t *testing.T) {
	server, ada := start(t, map[string]string{"title": " The  Tuesday Club "})
	server.Connect().Expect("Welcome to The Tuesday Club,")
	ada.Do("motd Cake at four.", "motd + Bring a fork.")
	server.Join("Bob").Want("motd", "Cake at four. Bring a fork.")
	lacks(t, ada.Do("motd Only this."), "Cake")
}

func TestAProfileHasALineAndADate(t *testing.T) {
	server, _ := start(t, nil)
	later(server, 3*day)
	bob := server.Join("Bob")
	bob.Want("describe Nice room", "describe me TEXT")
	bob.Want("describe ME = Fond of cats.", "Fond of cats.")
	ada := server.Join("Ada")
	ada.Want("finger bob", `"Fond of cats."`, "Joined: 2027-01-18.")
	ada.Do("describe me Runs the place.", "describe meadows all round")
	lacks(t, ada.Want("look", "meadows all round"), "Runs the place")
	ada.Do("ignore Bob")
	lacks(t, ada.Do("finger bob"), "cats")
	bob.Do("describe me clear")
	lacks(t, bob.Do("finger bob"), "cats")
}
