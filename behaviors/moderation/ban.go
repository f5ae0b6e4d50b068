package moderation

import (
	"errors"
	"net/netip"
	"strings"

	"github.com/parlor-mud/parlor/behaviors/internal/words"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/address"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	bannedPlayer  = "You are banned from this server"
	bannedAddress = "Your address is banned from this server"
)

// Banned is the event of a player being shut out, by name or by a ban on the address
// that they are playing from. The ban is on disk already, so a guard cannot stop it.
type Banned struct{ Player mud.Player }

// cutTarget splits off a name or, if network is valid, an address or a range.
func cutTarget(args string) (name string, network netip.Prefix, rest string, err error) {
	word, rest := text.Cut(args)
	word = strings.TrimSuffix(word, ",")
	if !strings.Contains(word, ".") && strings.Count(word, ":") < 2 {
		name, rest = words.CutName(args)
		return name, network, rest, nil
	}
	network, err = address.Range(word)
	if err != nil {
		return "", network, "", text.Refusef("That is not an address, or a range such as 192.0.2.0/24.")
	}
	return "", network, rest, nil
}

func (m moderator) ban(s *mud.Session, args string) error {
	name, network, rest, err := cutTarget(args)
	if err != nil {
		return err
	}
	t, err := m.readTerms(rest)
	switch {
	case err != nil:
	case strings.EqualFold(name, s.Player().Name):
		err = text.Refusef("You cannot ban yourself.")
	case network.IsValid():
		name, err = network.String(), m.banNetwork(network, t)
	default:
		name, err = m.banPlayer(name, t)
	}
	if err == nil {
		m.confirm(s, name+" is banned", t)
	}
	return err
}

func (m moderator) banPlayer(name string, t terms) (string, error) {
	target, err := m.sanction(name, func(tx *mud.Tx, target mud.Player, on *sanctions) error {
		on.Banned, on.Reason, on.BanEnds = true, t.Reason, t.Ends
		return mud.Raise(m.host, mud.Revoking{Tx: tx, Player: target, Banned: true}, nil)
	})
	if err != nil {
		return "", err
	}
	if session := m.host.Session(name); session != nil {
		session.Close(m.sentence(bannedPlayer, t))
	}
	return target.Name, mud.Raise(m.host, Banned{target}, nil)
}

// banNetwork spares admins, so that none can lock themselves out.
func (m moderator) banNetwork(network netip.Prefix, t terms) error {
	err := m.host.Update(func(tx *mud.Tx) error {
		keys, err := m.networks.Keys(tx, "", 0)
		for _, key := range keys { // every login reads them all
			if old, _, _ := m.networks.Get(tx, key); err == nil && old.over(m.host.Now()) {
				err = m.networks.Delete(tx, key)
			}
		}
		if err != nil {
			return err
		}
		return m.networks.Put(tx, network.String(), t)
	})
	if err != nil {
		return err
	}
	for _, s := range m.host.Sessions() {
		if network.Contains(s.Addr()) && !s.Player().Admin {
			s.Close(m.sentence(bannedAddress, t))
			err = errors.Join(err, mud.Raise(m.host, Banned{s.Player()}, nil))
		}
	}
	return err
}

func (m moderator) unban(s *mud.Session, args string) error {
	name, network, rest, err := cutTarget(args)
	switch {
	case err != nil:
	case rest != "":
		err = text.Refuse(text.Str("Give one name or range, and no more: "), text.Usage("unban", "NAME|CIDR"))
	case network.IsValid():
		name = network.String()
		err = m.host.Update(func(tx *mud.Tx) error {
			if t, found, err := m.networks.Get(tx, name); err == nil && (!found || t.over(m.host.Now())) {
				return text.Refusef("There is no ban on exactly %s.", name)
			}
			return m.networks.Delete(tx, name)
		})
	default:
		_, err = m.sanction(name, func(_ *mud.Tx, target mud.Player, on *sanctions) error {
			name = target.Name
			if !on.Banned {
				return text.Refusef("%s is not banned, so there is nothing to lift.", name)
			}
			on.Banned = false
			return nil
		})
	}
	if err == nil {
		s.Send(text.Linef("%s is no longer banned.", name))
	}
	return err
}

func (m moderator) refuseBanned(e mud.LoggingIn) error {
	return m.host.View(func(tx *mud.Tx) error {
		on, err := m.against(tx, e.Player.Thing)
		if on.Banned {
			return text.Refusal{m.sentence(bannedPlayer, on.ban())}
		}
		if err != nil || e.Player.Admin {
			return err
		}
		keys, err := m.networks.Keys(tx, "", 0)
		for _, key := range keys {
			if network, err := netip.ParsePrefix(key); err == nil && network.Contains(e.Addr) {
				if t, _, _ := m.networks.Get(tx, key); !t.over(m.host.Now()) { // the ban holds even if its terms are damaged
					return text.Refusal{m.sentence(bannedAddress, t)}
				}
			}
		}
		return err
	})
}
