package dropin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

func TestALargeMemoryLimitIsNamedWhenItIsMet(t *testing.T) {
	t.Parallel()
	s := start(t, files{"a.wasm": inC(t, unruly)}, map[string]string{"dropin.memory": "1073741824"})
	s.Join("Ada", "unruly start").Want("unruly do hoard", "Unruly ran out of memory at its limit of 1 GiB")
	has(t, s.Log(), "at its limit of 1 GiB", "dropin.memory")
}

func TestAMemoryLimitThatCannotBeHeldIsRefused(t *testing.T) {
	t.Parallel()
	db, err := persist.Open(filepath.Join(t.TempDir(), "db"))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	_, err = mud.New(mud.Options{DB: db, Settings: map[string]string{"dropin.memory": "2147483649"}}, dropin.Module())
	has(t, err, "dropin.memory", "at most 2147483648")
}

// By default, systemd stops a whole service when the kernel kills any process of it.
func TestTheManualsUnitOutlivesAGameThatIsKilledForMemory(t *testing.T) {
	manual, err := os.ReadFile("../../docs/operating.md")
	must(t, err)
	_, service, _ := strings.Cut(string(manual), "\n[Service]")
	service, _, _ = strings.Cut(service, "\n[Install]")
	has(t, service, "\nOOMPolicy=continue\n")
}
