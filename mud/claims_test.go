package mud_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

func TestAHostsModuleWinsOverAStockOne(t *testing.T) {
	offering := func(name string, stock bool) mud.Module {
		return mud.Module{
			Name: name, Stock: stock, Settings: []mud.Setting{{Key: "tea.cups", Default: name}},
			Setup: func(h *mud.Host) error {
				pour := func(s *mud.Session, _ string) error {
					s.Send(text.Linef("%s pours %s", name, h.Setting("tea.cups")))
					return nil
				}
				h.AddCommand(mud.Command{Name: "tea", Aliases: []string{name}, Summary: "Tea from " + name, Run: pour})
				return nil
			},
		}
	}
	ours, theirs := offering("ours", true), offering("theirs", false)
	for _, order := range [][]mud.Module{{ours, theirs}, {theirs, ours}} {
		c := startWith(t, "tea.cups=three", order...).Join("Alice")
		c.Want("tea", "theirs pours three")
		c.Want("te", "theirs pours three")
		c.Want("ours", "ours pours ours")
		if help := c.Want("help", "Tea from theirs"); strings.Contains(help, "Tea from ours") {
			t.Errorf("help lists a command that has given way:\n%s", help)
		}
	}
}

func TestAHostsModuleWinsOverTheCore(t *testing.T) {
	own := module("own", func(h *mud.Host) map[string]run {
		return map[string]run{"set": func(s *mud.Session, _ string) error {
			s.Send(text.Linef("Game, set and %s.", h.Setting("limits.idle")))
			return nil
		}}
	})
	own.Settings = []mud.Setting{{Key: "limits.idle"}}
	startWith(t, "limits.idle=match", own).Join("Alice").Want("set", "Game, set and match.")
}
