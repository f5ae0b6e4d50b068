// Package scripts holds the stock games that are written in JavaScript, which are also
// the examples of docs/scripts.md, and the types that describe a script to an editor.
package scripts

import (
	"cmp"
	"embed"
	"errors"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/dropin"
	"github.com/parlor-mud/parlor/mud"
)

//go:embed *.js *.svg
var files embed.FS

// Types is parlor.d.ts.
//
//go:embed parlor.d.ts
var Types string

// Module returns the module that installs them. It brings [dropin.Module] with it, so list
// it after the modules whose commands no game file may take.
func Module() mud.Module {
	return mud.Module{
		Name: "scripts", Title: "the stock scripts", Stock: true, Needs: []mud.Module{minigames.Engine(), dropin.Module()},
		Setup: func(h *mud.Host) error {
			stock, err := mud.Need[dropin.Stock](h)
			if err != nil {
				return err
			}
			return errors.Join(add(stock, "four"), add(stock, "hearts"))
		},
	}
}

func add(stock dropin.Stock, name string) error {
	source, err := files.ReadFile(name + ".js")
	poster, failure := files.ReadFile(name + ".svg")
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	return stock.Add(name+".js", string(source), string(poster))
}
