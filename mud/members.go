package mud

import (
	"errors"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
)

// Members returns, in the order of their names, the first accounts but guests' that begin with
// prefix: at most limit of them, or all if limit is 0. One that is damaged is left out.
func (tx *Tx) Members(prefix string, limit int) (members []Player, err error) {
	byName := tx.server.accounts.byName
	var names []string
	err = tx.store.Keys(byName.bucket, strings.ToLower(prefix), func(name string) bool {
		if isLetters(name) {
			names = append(names, name)
		}
		return limit == 0 || len(names) < limit
	})
	for _, name := range names {
		if a, found, _ := byName.Get(tx, name); found {
			members = append(members, a.Player)
		}
	}
	return members, err
}

// Current returns a player's account as it is now, perhaps under another name, and whether it stands.
func (tx *Tx) Current(player Player) (now Player, stands bool, err error) {
	a := tx.server.accounts
	found, _, err := a.byName.Get(tx, strings.ToLower(player.Name))
	if err == nil && found.Thing != player.Thing {
		var name string
		name, err = a.newNames.Get(tx, player.Thing)
		if name != "" {
			found, _, err = a.byName.Get(tx, strings.ToLower(name))
		}
	}
	if found.Thing != player.Thing || player.Thing == "" {
		return Player{}, false, err
	}
	return found.Player, true, err
}

// Joined returns when a player's account was made.
func (tx *Tx) Joined(player Player) (time.Time, error) {
	found, err := tx.server.accounts.existing(tx, player.Name)
	return found.Created, err
}

// Rename gives a member another name, and ends their session.
func (s *Server) Rename(name, newName string) (renamed Player, err error) {
	a := s.accounts
	if err := checkName(newName); err != nil {
		return Player{}, err
	}
	newName = capitalised(newName)
	var old account
	vet := func(tx *Tx) (err error) {
		old, err = a.existing(tx, name)
		_, taken, damage := a.byName.Get(tx, strings.ToLower(newName))
		switch {
		case err != nil || damage != nil:
			return errors.Join(err, damage)
		case old.Guest:
			return text.Refusef("%s is a guest, and must take a name first.", old.Name)
		case taken || isReserved(newName):
			return text.Refusef("The name %s is taken.", newName)
		}
		return nil
	}
	if err := a.host.View(vet); err != nil {
		return Player{}, err
	}
	// A session is known by its name, so none may last from the old to the new.
	lastWords := text.Linef("An admin is changing your name to %s. Log in again under that name, with the same password.", newName)
	a.endSession(old.Player, lastWords)
	defer a.endSession(old.Player, lastWords)
	err = a.host.Update(func(tx *Tx) error {
		if err := vet(tx); err != nil {
			return err
		}
		moved := old
		moved.Name = newName
		renamed = moved.Player
		return Raise(a.host, Naming{Tx: tx, Player: renamed, Member: true}, func() error {
			return errors.Join(a.byName.Put(tx, strings.ToLower(newName), moved), a.byName.Delete(tx, strings.ToLower(old.Name)),
				a.newNames.values.Put(tx, string(old.Thing), newName)) // past any allowance
		})
	})
	return renamed, err
}
