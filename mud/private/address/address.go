// Package address reads and groups the network addresses that players come from.
package address

import "net/netip"

// Plain returns an address in the one form by which it is compared.
func Plain(addr netip.Addr) netip.Addr { return addr.Unmap().WithZone("") }

// Household returns what limits on an address count by: an IPv6 user has a whole /64.
func Household(addr netip.Addr) netip.Addr {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// Range reads a CIDR range, or an address as the range of itself alone.
func Range(word string) (netip.Prefix, error) {
	if addr, err := netip.ParseAddr(word); err == nil {
		return Plain(addr).Prefix(Plain(addr).BitLen())
	}
	network, err := netip.ParsePrefix(word)
	return network.Masked(), err
}
