package cmd

import (
	"context"
	"errors"
	"io"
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
	os.Stdout, err = os.Create("output")
	if err != nil {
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
			args := []string{"repair", "--" + flag.Key, "its own", filepath.Join(t.TempDir(), "new.db")}
			err := new(program).run([]mud.Module{module}, args)
			if err != nil || got != "its own" {
				t.Errorf("--%s: the module got %q; error %v", flag.Key, got, err)
			}
		}
	}
}

func TestAModuleMayTakeTheCommandLinesOwnSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	var got string
	module := mud.Module{Name: "own", Settings: []mud.Setting{{Key: "db"}, {Key: "config"}}, Setup: func(h *mud.Host) error {
		got = h.Setting("db") + " " + h.Setting("config")
		return errors.New("far enough")
	}}
	err := new(program).run([]mud.Module{module}, []string{"serve", "--db", "postgres://", "--config", "roomy"})
	if err == nil || err.Error() != "far enough" || got != "postgres:// roomy" || !exists("parlor.db") {
		t.Errorf("the module got %q; error %v", got, err)
	}
}

func TestASignalDoesNotWaitForASlowStart(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	p := &program{}
	err := p.install([]mud.Module{{Name: "slow", Setup: func(*mud.Host) error {
		interrupt()
		<-t.Context().Done()
		return errors.New("too late")
	}}})
	if err == nil {
		_, err = p.open(ctx, true, io.Discard, nil)
	}
	if !errors.Is(err, errInterrupted) {
		t.Errorf("got %v", err)
	}
}
