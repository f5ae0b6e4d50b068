package mud_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// converse sends each even string, and expects the next.
func converse(c *mudtest.Client, steps ...string) {
	for i := 0; i < len(steps); i += 2 {
		c.Send(steps[i])
		c.Expect(steps[i+1])
	}
}

func TestSignUpAndLogIn(t *testing.T) {
	server := mudtest.Start(t)
	c := server.Connect()
	c.Expect("Name: ")
	converse(c,
		"al", "3 to 16 letters", "Ren\xe9", "3 to 16 letters", "a b c", "3 to 16 letters", strings.Repeat("a", 17), "3 to 16 letters",
		strings.Repeat("a", 20000), "too long", "next", "reserved",
		"aLICE", "New password: ", "", "Name: ", "aLICE", "Hello, Alice!",
		"short", "at least 8", strings.Repeat("x", 257), "at most 256",
		" spaces count ", "Repeat password: ", "spaces count", "do not match",
		" spaces count ", "Repeat password: ", " spaces count ", "> ", "quit", "Goodbye, Alice")
	c.Closed()

	server.Restart()
	c = server.Connect()
	converse(c, "ALICE", "Password: ", "spaces count", "Wrong password", "", "Name: ")
	c.Send("alice", " spaces count ", "help")
	c.Expect("deleteaccount")
	if strings.Contains(server.Log(), "spaces count") {
		t.Error("a password is in the log")
	}
}

func TestTwoClaimOneName(t *testing.T) {
	server := mudtest.Start(t)
	slow := server.Connect()
	converse(slow, "Alice", "New password: ", "another one", "Repeat password: ")
	server.Join("Alice")
	converse(slow, "another one", "just taken")
}

func TestSecondLoginTakesOver(t *testing.T) {
	server := mudtest.Start(t)
	first := server.Join("Alice")
	second := server.Join("alice")
	has(t, first.Closed(), "somewhere else")
	second.Want("set", "Your settings")
	if got := server.MUD().Stats().Players; got != 1 {
		t.Errorf("%d players, want 1", got)
	}
}

func TestSettingsAreRemembered(t *testing.T) {
	server := mudtest.Start(t)
	c := server.Connect()
	converse(c, "screenreader", "Screen reader mode is on")
	c.Send("Alice", mudtest.Password, mudtest.Password)
	c.Expect("\n> ")
	c.Want("set colour on", "Color is now on")
	c.Want("SET w 44", "Width is now 44")
	c.Want("set width 39", "from 40 to 500")
	c.Want("set contrast maybe", "on or off")
	c.Want("set co on", "These are the settings")
	server.Restart()
	c = server.Join("Alice")
	c.Want("set", "color, on", "unicode, auto (now off)", "width, 44", "screenreader, on")
	has(t, c.Do("set screenreader off"), "\x1b[")
	c.Do("set color auto")
	c.Send("set prompt off", "quit")
	if got := c.Closed(); strings.ContainsAny(got, ">\x1b") {
		t.Errorf("a prompt or colour remains: %q", got)
	}
}

func TestPasswordAndDeletion(t *testing.T) {
	server := mudtest.Start(t)
	c := server.Join("Alice", "set width 44")
	c.Want("password hunter22", "by itself")
	converse(c, "password", "Password: ", "", "Nothing has changed",
		"password", "Password: ", mudtest.Password, "New password: ", "brand new one", "Repeat password: ", "brand new one", "is changed",
		"deleteaccount", "Password: ", mudtest.Password, "Wrong password", "brand new one", "is deleted")
	c.Closed()
	server.Join("Alice").Want("set", "width auto")
	if err := server.MUD().SetPassword(t.Context(), "Nobody", "long enough"); err == nil {
		t.Error("set the password of nobody")
	}
}

func TestLoginQuotas(t *testing.T) {
	server := startWith(t, "trusted= limits.accounts_per_hour=1 limits.wrong_passwords_per_minute=2")
	for range 4 { // the right password is never counted
		server.Join("Alice")
	}
	c := server.Connect()
	c.Send("Bob")
	if got := c.Expect("Too many new accounts"); strings.Contains(got, "password") {
		t.Errorf("a password was asked for before the refusal:\n%s", got)
	}
	has(t, server.Log(), "refused a sign-up")
	c.Send("Alice", "wrong", "wrong", mudtest.Password)
	has(t, c.Closed(), "Too many wrong passwords")
	server.SetTime(server.Now().Add(time.Hour))
	server.Join("Alice")
	server.Join("Bob")
}

func TestConnectionLimits(t *testing.T) {
	for settings, want := range map[string]string{
		"trusted= limits.connections_per_address=2":             "from your address",
		"limits.connections=2 limits.connections_per_address=1": "is full",
	} {
		server := startWith(t, settings)
		server.Connect().Expect("Name: ")
		server.Connect().Expect("Name: ")
		for range 3 {
			has(t, server.Connect().Closed(), want)
		}
		if got := strings.Count(server.Log(), "refused a connection"); got != 1 {
			t.Errorf("three refusals left %d lines in the log", got)
		}
	}
}

func TestTimeouts(t *testing.T) {
	has(t, startWith(t, "limits.login=20ms").Connect().Closed(), "logging in is up")
	c := startWith(t, "limits.idle=20ms").Connect()
	c.Send("Alice", mudtest.Password, mudtest.Password)
	has(t, c.Closed(), "idle")
}

func TestTheOperatorsNewPasswordEndsEveryConnection(t *testing.T) {
	entering, admit := make(chan struct{}), make(chan struct{})
	var hold atomic.Bool
	server := mudtest.Start(t, mud.Module{Name: "slow", Setup: func(h *mud.Host) error {
		mud.On(h, func(mud.LoggedOut) {
			if hold.Swap(false) {
				close(entering)
				<-admit
			}
		})
		return nil
	}})
	reset := func() {
		t.Helper()
		if err := server.MUD().SetPassword(t.Context(), "ALICE", mudtest.Password); err != nil {
			t.Fatal(err)
		}
	}
	alice, bob := server.Join("Alice"), server.Join("Bob")
	reset()
	has(t, alice.Closed(), "Your password has been changed")
	bob.Want("set", "Your settings")

	// This one has given the old password, and waits for the earlier session to end.
	server.Join("Alice")
	hold.Store(true)
	thief := server.Connect()
	thief.Send("Alice", mudtest.Password, "set width 44")
	<-entering
	reset()
	close(admit)
	has(t, thief.Closed(), "Your password has been changed")
	server.Join("Alice").Want("set", "width auto")
}

func TestAPastedMarkIsDroppedFromAllButAPassword(t *testing.T) {
	server := mudtest.Start(t)
	const marked = "\ufeff" + mudtest.Password
	converse(server.Connect(), "\ufeffAlice", "New password: ", marked, "Repeat password: ", marked, "> ", "se\ufefft", "Your settings")
	converse(server.Connect(), "Alice", "Password: ", mudtest.Password, "Wrong password", marked, "> ")
}
