package behaviors

import (
	"net/netip"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	bannedPlayer  = "You are banned from this server."
	bannedAddress = "Your address is banned from this server."
)

func (m moderation) setBanned(banned bool) func(*mud.Session, string) error {
	state := "no longer banned"
	if banned {
		state = "banned"
	}
	return func(s *mud.Session, args string) error {
		target, reason := text.Cut(args)
		if banned && strings.EqualFold(target, s.Player().Name) {
			return text.Refusef("You cannot ban yourself.")
		}
		ban := m.banPlayer
		if strings.ContainsAny(target, ".:") {
			ban = m.banNetwork
		}
		target, err := ban(target, banned, reason)
		if err == nil {
			s.Send(text.Linef("%s is %s.", target, state))
		}
		return err
	}
}

func (m moderation) banPlayer(name string, banned bool, reason string) (string, error) {
	target, err := m.sanction(name, func(on *sanctions) { on.Banned, on.Reason = banned, reason })
	if session := m.host.Session(name); err == nil && banned && session != nil {
		session.Close(withReason(bannedPlayer, reason))
	}
	return target.Name, err
}

// banNetwork spares admins, so that none can lock themselves out.
func (m moderation) banNetwork(cidr string, banned bool, reason string) (string, error) {
	network, err := netip.ParsePrefix(cidr)
	if addr, addrErr := netip.ParseAddr(cidr); addrErr == nil {
		network, err = addr.Prefix(addr.BitLen())
	}
	if err != nil {
		return "", text.Refusef("That is not an address, or a range such as 192.0.2.0/24.")
	}
	key := network.Masked().String()
	err = m.host.Update(func(tx *mud.Tx) error {
		if banned {
			return m.networks.Put(tx, key, reason)
		}
		if _, found, err := m.networks.Get(tx, key); !found && err == nil {
			return text.Refusef("There is no ban on exactly %s.", key)
		}
		return m.networks.Delete(tx, key)
	})
	for _, s := range m.host.Sessions() {
		if err == nil && banned && network.Contains(s.Addr()) && !s.Player().Admin {
			s.Close(withReason(bannedAddress, reason))
		}
	}
	return key, err
}

func (m moderation) refuseBanned(e mud.LoggingIn) error {
	return m.host.View(func(tx *mud.Tx) error {
		on, err := m.against(tx, e.Player.Thing)
		if on.Banned {
			return text.Refusal{withReason(bannedPlayer, on.Reason)}
		}
		if err != nil || e.Player.Admin {
			return err
		}
		keys, err := m.networks.Keys(tx, "", 0)
		for _, key := range keys {
			if network, err := netip.ParsePrefix(key); err == nil && network.Contains(e.Addr) {
				reason, _, _ := m.networks.Get(tx, key) // the ban holds even if its reason is damaged
				return text.Refusal{withReason(bannedAddress, reason)}
			}
		}
		return err
	})
}
