package mud_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// diary keeps one string on each player. Its writes fail on cue.
func diary(upgrades ...mud.Upgrade) mud.Module {
	return module("diary", func(h *mud.Host) map[string]run {
		entry := mud.NewBehavior[string](h, "entry", upgrades...)
		return map[string]run{
			"write": func(s *mud.Session, args string) error {
				body, err := s.Body(args)
				if err != nil {
					return err
				}
				return h.Update(func(tx *mud.Tx) error {
					tx.Send(s, text.Linef("Written."))
					err := entry.Set(tx, s.Player().Thing, body)
					switch body {
					case "panic":
						panic("ink spilt")
					case "fail":
						return errors.New("secret detail")
					}
					return err
				})
			},
			"read": func(s *mud.Session, _ string) error {
				return h.View(func(tx *mud.Tx) error {
					body, err := entry.Get(tx, s.Player().Thing)
					s.Send(text.Linef("%q", body))
					return err
				})
			},
			"wreck": func(*mud.Session, string) error { panic("wrecked") },
			"late":  func(*mud.Session, string) error { h.AddCard(mud.Card{}); return nil },
		}
	})
}

func TestFailureCostsOneCommand(t *testing.T) {
	server := mudtest.Start(t, diary())
	c := server.Join("Alice")
	c.Want("write kept", "Written.")
	for _, command := range []string{"write panic", "write fail", "wreck", "late"} {
		if got := c.Do(command); got != "Sorry, something went wrong with that. The operator has been told.\n" {
			t.Errorf("%s: got %q", command, got)
		}
		c.Want("read", `"kept"`)
	}
	has(t, server.Log(), "ink spilt", "secret detail", "wrecked", "after its Setup")
}

func TestVersions(t *testing.T) {
	server := mudtest.Start(t, diary())
	server.Join("Alice", "write old")
	shout := func(old []byte) ([]byte, error) { return bytes.ToUpper(old), nil }
	restart := func(m mud.Module) *mudtest.Client {
		server.Config.Modules = []mud.Module{m}
		server.Restart()
		return server.Join("Alice")
	}
	c := restart(diary(shout))
	c.Want("read", `"OLD"`)
	c.Do("write new")
	c = restart(diary())
	c.Want("read", "newer version")
	c.Want("write lost", "newer version")
	restart(diary(shout)).Want("read", `"new"`)
}

func TestBodies(t *testing.T) {
	c := startWith(t, "limits.body=11 limits.line=40", diary()).Join("Alice")
	has(t, c.Do("write", " a", "", "quit", "b ", " . ", "read"), `" a\n\nquit\nb "`)
	has(t, c.Do("write", "123456", "12345", "quit", "."), "too long")
	has(t, c.Do("write", strings.Repeat("x", 41), "quit", "."), "too long")
	has(t, c.Do("write", "x", "CANCEL"), "Cancelled")
	c.Want("write 123456789012", "too long")
	c.Want("write "+strings.Repeat("x", 40), "line is too long")
	c.Want("read", `" a\n\nquit\nb "`)
}

func TestFindingCommands(t *testing.T) {
	c := mudtest.Start(t, diary()).Join("Alice")
	c.Want("  WRI  x ", "Written.")
	c.Want("wr", "Did you mean wreck or write?")
	c.Want("raed", "Did you mean read?")
	c.Want("xyzzy", "Type help")
	c.Want("help set", "set width auto|N")
	c.Want("help xyzzy", "no such command")
}

type knock struct{ who string }

func TestGuardsThenChangeThenListeners(t *testing.T) {
	var order []string
	door := module("door", func(h *mud.Host) map[string]run {
		mud.On(h, func(knock) { panic("a listener's fault stops nothing") })
		mud.On(h, func(knock) { order = append(order, "listener") })
		mud.Guard(h, func(k knock) error {
			order = append(order, "guard")
			if k.who == "wolf" {
				return text.Refusef("Not by the hair.")
			}
			return nil
		})
		return map[string]run{"knock": func(s *mud.Session, who string) error {
			order = nil
			err := mud.Raise(h, knock{who}, func() error { order = append(order, "change"); return nil })
			s.Send(text.Linef("%v", order))
			return err
		}}
	})
	c := mudtest.Start(t, door).Join("Alice")
	c.Want("knock pig", "[guard change listener]")
	c.Want("knock wolf", "[guard] Not by the hair.")
}

func TestStartUpErrors(t *testing.T) {
	db, err := persist.Open(filepath.Join(t.TempDir(), "db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	claims := func(name, command string) mud.Module {
		return module(name, func(*mud.Host) map[string]run {
			return map[string]run{command: func(*mud.Session, string) error { return nil }}
		})
	}
	needy := mud.Module{Name: "needy", Setup: func(h *mud.Host) error { _, err := mud.Need[*knock](h); return err }}
	for want, modules := range map[string][]mud.Module{
		`command "go" is claimed by both module "a" and module "b"`: {claims("a", "go"), claims("b", "go")},
		`name "a" is claimed by both`:                               {claims("a", "go"), claims("a", "stop")},
		"one lower-case word":                                       {claims("a", "Go on")},
		"name of lower-case letters":                                {claims("a.b", "go")},
		"needs a *mud_test.knock":                                   {needy},
		"panicked in Setup":                                         {module("a", nil)},
	} {
		if _, err := mud.New(mud.Options{DB: db}, modules...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for key, value := range map[string]string{
		"timezone": "Mars/Base", "clock": "noon", "trusted": "10.0.0.0/99", "limits.line": "0", "limits.idle": "12", "nonsense": "1",
	} {
		_, err := mud.New(mud.Options{DB: db, Settings: map[string]string{key: value}})
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s=%s: got %v", key, value, err)
		}
	}
}

func TestSeedOutlastsARestart(t *testing.T) {
	dice := module("dice", func(h *mud.Host) map[string]run {
		return map[string]run{"roll": func(s *mud.Session, label string) error { s.Send(text.Linef("%x", h.Seed(label))); return nil }}
	})
	server := startWith(t, "secret=", dice)
	first := server.Join("Alice").Do("roll a")
	server.Restart()
	c := server.Join("Alice")
	if c.Do("roll a") != first || c.Do("roll b") == first || startWith(t, "secret=", dice).Join("Alice").Do("roll a") == first {
		t.Error("a seed must depend on the database's own secret and the label alone")
	}
}

func TestOneBadFileDoesNotStopAReload(t *testing.T) {
	var reread bool
	server := mudtest.Start(t, mud.Module{Name: "files", Setup: func(h *mud.Host) error {
		mud.Guard(h, func(mud.Reloading) error { return text.Refusef("a bad file") })
		mud.Guard(h, func(mud.Reloading) error { reread = true; return nil })
		return nil
	}})
	if err := server.MUD().Reload(); err == nil || err.Error() != "a bad file" || !reread {
		t.Errorf("got %v, and the second file was reread: %t", err, reread)
	}
}
