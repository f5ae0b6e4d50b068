package dropin_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
)

func stranger(t *testing.T) []byte { return inC(t, unruly, `-DTITLE="Stranger"`) }

// played starts a server on which Ada has made a move in Unruly, and Ops is an admin.
func played(t *testing.T, modules ...mud.Module) *site {
	t.Helper()
	s := start(t, files{"a.wasm": inC(t, unruly)}, nil, modules...)
	s.Join("Ada", "unruly start").Want("unruly do well", "Unruly counts 1.")
	s.admin()
	return s
}

func TestANewcomerIsHeldBackUntilAnAdminKeepsTheRecords(t *testing.T) {
	t.Parallel()
	s := played(t)
	must(t, s.put("a.wasm", nil))
	has(t, s.put("b.wasm", stranger(t)), "those of Unruly")
	s.Restart()

	reasonAndRemedy := []string{"b.wasm", "held back", "those of Unruly", "gamefiles keep unruly", "gamefiles clear unruly"}
	has(t, s.Log(), reasonAndRemedy...)
	has(t, s.greeting("Ops"), reasonAndRemedy...)
	ada, ops := s.Join("Ada"), s.admin()
	ops.Want("gamefiles", reasonAndRemedy...)
	ada.Want("gamefiles keep unruly", "Only an admin")
	ada.Want("unruly board", "no such command")

	ops.Want("GameFiles  KEEP Unruly", "Stranger is running, with the records of Unruly.")
	ada.Want("unruly board", "Stranger counts 1.")
	has(t, s.Log(), "admin=Ops records=keep")
	s.Restart()
	s.Join("Ada").Want("unruly board", "Stranger counts 1.")
}

func TestAReplacementWithAnotherTitleIsHeldBackUntilTheRecordsAreCleared(t *testing.T) {
	t.Parallel()
	s := played(t)
	has(t, s.put("a.wasm", stranger(t)), "those of Unruly")
	s.Restart()
	ada, ops := s.Join("Ada"), s.admin()
	ops.Want("gamefiles", "running as unruly", "held back", "its last version plays on")

	for slip, want := range map[string]string{
		"gamefiles clear unruly":         "type gamefiles clear unruly forever",
		"gamef clear unruly forever":     "in full",
		"gamefiles c unruly forever":     "keep ID",
		"gamefiles clear unruly f":       "keep ID",
		"gamefiles clear":                "keep ID",
		"gamefiles keep unruly forever":  "keep ID",
		"gamefiles clear unrul forever":  "No file is held back",
		"gamefiles clear forever unruly": "keep ID",
	} {
		ops.Want(slip, want)
		ada.Want("unruly board", "Unruly counts 1.")
	}

	ops.Want("gamefiles clear unruly forever", "Stranger is running, and the records of Unruly are deleted.")
	has(t, s.Log(), "admin=Ops records=clear")
	ada.Want("unruly start", "Stranger counts 0.")
	ada.Want("unruly do well", "Stranger counts 1.")

	ops.Want("gamefiles clear unruly forever", "No file is held back")
	s.Restart()
	s.Join("Ada").Want("unruly board", "Stranger counts 1.")
}

func TestRecordsAreNotClearedUnderTheirOwnGameOnceItIsBack(t *testing.T) {
	t.Parallel()
	s := played(t)
	must(t, s.put("a.wasm", nil))
	has(t, s.put("b.wasm", stranger(t)), "those of Unruly")
	has(t, s.put("a.wasm", inC(t, unruly)), "a.wasm is already the game unruly")
	s.admin().Want("gamefiles clear unruly forever", "No file is held back")
	s.Join("Ada").Want("unruly board", "Unruly counts 1.")
}

func TestAnAdminMustChooseBetweenTwoNewcomers(t *testing.T) {
	t.Parallel()
	s := played(t)
	s.write("b.wasm", stranger(t))
	s.write("c.wasm", inC(t, unruly, `-DTITLE="Third"`))
	has(t, s.put("a.wasm", nil), "it is Stranger", "it is Third")
	ops := s.admin()
	ops.Want("gamefiles keep unruly", "b.wasm and c.wasm are held back")
	has(t, s.put("b.wasm", nil), "it is Third")
	ops.Want("gamefiles keep unruly", "Third is running")
}

func TestAHeldBackFileIsLoggedOnce(t *testing.T) {
	t.Parallel()
	s := played(t)
	has(t, s.put("a.wasm", stranger(t)), "those of Unruly")
	s.admin().Want("gamefiles clear unruly", "for good") // which offers it to the shelf again
	if times := strings.Count(s.Log(), "is held back"); times != 1 {
		t.Errorf("it was logged %d times", times)
	}
}

func TestAnAuthorsNewTitleIsNotHeldBack(t *testing.T) {
	t.Parallel()
	s := played(t, mud.Module{
		Name: "dev", Settings: []mud.Setting{{Key: "dropin.authoring", Default: "on"}},
		Setup: func(*mud.Host) error { return nil },
	})
	must(t, s.put("a.wasm", stranger(t)))
	s.Join("Ada").Want("unruly board", "Stranger counts 1.")
}
