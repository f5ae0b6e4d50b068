package mud_test

import (
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type run = func(s *mud.Session, args string) error

// module makes a module of the commands that setup returns.
func module(name string, setup func(h *mud.Host) map[string]run) mud.Module {
	return mud.Module{Name: name, Setup: func(h *mud.Host) error {
		for name, fn := range setup(h) {
			h.AddCommand(mud.Command{Name: name, Run: fn})
		}
		return nil
	}}
}

// startWith takes settings as "key=value".
func startWith(t *testing.T, settings string, modules ...mud.Module) *mudtest.Server {
	config := mudtest.Config{Modules: modules, Settings: map[string]string{}}
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		config.Settings[key] = value
	}
	return mudtest.StartWith(t, config)
}

func has(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Fatalf("want %q in:\n%s", want, got)
		}
	}
}
