package cmd

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

func TestAModulesSettingMayShareItsNameWithASubcommandsFlag(t *testing.T) {
	t.Chdir(t.TempDir())
	db, err := persist.Open("parlor.db")
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	if os.Stdout, err = os.Create("output"); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.Stdout.Close() }()
	for _, sub := range subcommands() {
		for _, flag := range sub.flags {
			var got string
			module := mud.Module{Name: "old", Settings: []mud.Setting{{Key: flag.Key}}, Setup: func(h *mud.Host) error {
				got = h.Setting(flag.Key)
				return nil
			}}
			// Like serve, repair starts the modules.
			err := new(program).run([]mud.Module{module}, []string{"repair", "--" + flag.Key, "its own", filepath.Join(t.TempDir(), "new.db")})
			if err != nil || got != "its own" {
				t.Errorf("--%s: the module got %q; error %v", flag.Key, got, err)
			}
		}
	}
}
