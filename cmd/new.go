package cmd

import (
	_ "embed" // for stockMain
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/cmd/internal/scaffold"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// stockMain is the start of every new host, so the two lists cannot drift apart.
//
//go:embed parlor/main.go
var stockMain string

func (p *program) newScript(args []string) error {
	if !strings.EqualFold(filepath.Ext(args[0]), ".js") {
		return usagef("usage: parlor new NAME.js, or for Go parlor new NAME DIR")
	}
	script, err := scaffold.PlanScript(args[0])
	if err != nil {
		return err
	}
	if err := vetName(p.modules, script.Name); err != nil {
		return err
	}
	if err := script.Write(); err != nil {
		return err
	}
	_, err = fmt.Print(script.NextSteps())
	return err
}

func (p *program) scaffold(args []string) error {
	project, err := scaffold.Plan(args[0], args[1], p.own["checkout"], stockMain)
	if err != nil {
		return err
	}
	if err := vetName(p.modules, args[0]); err != nil {
		return err
	}
	if err := project.Write(); err != nil {
		return err
	}
	_, err = fmt.Print(project.NextSteps())
	return err
}

// errStockScript is for a name that a game file may have, if it is meant to replace that game.
var errStockScript = errors.New("taken by a stock game")

// vetName tries the name out on a throwaway server, since only the core knows
// every word that this host's modules claim.
func vetName(modules []mud.Module, name string) (err error) {
	dir, err := os.MkdirTemp("", "parlor-new")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	db, err := persist.Open(filepath.Join(dir, "trial.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var taken, shelved bool
	asker := mud.Module{Name: "cmdnew", Title: "the command line", Setup: func(h *mud.Host) error {
		taken = h.Server().Taken(name)
		shelved = slices.ContainsFunc(h.Cards(), func(card mud.Card) bool { return card.ID == name })
		return nil
	}}
	trial := &program{modules: append(slices.Clone(modules), asker)}
	if err := trial.briefly(mud.Options{DB: db, Offline: true}, nil); err != nil {
		return err
	}
	if taken {
		return fmt.Errorf("the name %q is taken by a module or a command, or is short for a command, so choose another", name)
	}
	if shelved {
		return fmt.Errorf("the name %q is %w, so choose another", name, errStockScript)
	}
	return nil
}
