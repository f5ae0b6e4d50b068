package mud

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/parlor-mud/parlor/persist"
)

// Repairing is raised on an offline server whose database may have lost values.
// A guard rebuilds what its module derives, and drops what no longer makes sense.
type Repairing struct {
	// Players are the accounts that remain.
	Players []Player
	// Report tells the operator what was done, a line at a time.
	Report func(line string)
}

var playerNumber = regexp.MustCompile(`player/([0-9]{1,18})`)

// Repair rebuilds the player counter, and raises [Repairing].
func (s *Server) Repair(report func(line string)) error {
	a := s.accounts
	var players []Player
	err := a.host.Update(func(tx *Tx) error {
		names, err := a.byName.Keys(tx, "", 0)
		if err != nil {
			return err
		}
		for _, name := range names {
			switch found, _, err := a.byName.Get(tx, name); {
			case errors.Is(err, persist.ErrDamaged):
				report(fmt.Sprintf("the account %q cannot be read, and is dropped", name))
				if err := a.byName.Delete(tx, name); err != nil {
					return err
				}
			case err != nil:
				return err
			case name != strings.ToLower(found.Name): // a key had no checksum in storage format 1
				report(fmt.Sprintf("the account of %s was filed under %q", found.Name, name))
				if err := a.byName.Delete(tx, name); err != nil {
					return err
				}
				if _, taken, _ := a.byName.Get(tx, strings.ToLower(found.Name)); taken {
					report("that name has been taken since, so the account is dropped")
					continue
				}
				if err := a.byName.Put(tx, strings.ToLower(found.Name), found); err != nil {
					return err
				}
				fallthrough
			default:
				players = append(players, found.Player)
			}
		}
		return a.recount(tx, players, report)
	})
	if err != nil {
		return err
	}
	return raise(s, Repairing{players, report}, nil)
}

// recount puts the counter past every player whom an account or a key names, so
// that no newcomer inherits what a lost account left behind.
func (a *accounts) recount(tx *Tx, players []Player, report func(string)) error {
	stored, _, _ := a.counters.Get(tx, "players") // if it is damaged, it is 0
	highest := stored
	note := func(key string) bool {
		if match := playerNumber.FindStringSubmatch(key); match != nil {
			n, _ := strconv.Atoi(match[1])
			highest = max(highest, n)
		}
		return true
	}
	for _, player := range players {
		note(string(player.Thing))
	}
	buckets, err := tx.store.Buckets()
	for _, bucket := range buckets {
		err = errors.Join(err, tx.store.Keys(bucket, "", note))
	}
	if err != nil {
		return err
	}
	if highest != stored {
		report(fmt.Sprintf("the player counter is set to %d", highest))
	}
	return errors.Join(a.counters.Delete(tx, "players"), a.counters.Put(tx, "players", highest))
}
