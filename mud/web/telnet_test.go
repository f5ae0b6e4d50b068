package web

import (
	"net"
	"net/netip"
	"testing"
)

func TestTelnetAddressSuitsTheVisitor(t *testing.T) {
	for _, c := range []struct{ setting, bound, site, want string }{
		{"", "127.0.0.1:4000", "localhost", "127.0.0.1 4000"},
		{"", "127.0.0.1:4000", "parlor.example", ""},
		{"", "0.0.0.0:4000", "parlor.example", "parlor.example 4000"},
		{"", "[::]:23", "192.0.2.7", "192.0.2.7 23"},
		{"", "192.0.2.7:4000", "parlor.example", "192.0.2.7 4000"},
		{"", "", "localhost", ""},
		{"mud.example:23", "127.0.0.1:4000", "parlor.example", "mud.example 23"},
		{"off", "0.0.0.0:4000", "parlor.example", ""},
	} {
		var bound net.Addr
		if c.bound != "" {
			bound = net.TCPAddrFromAddrPort(netip.MustParseAddrPort(c.bound))
		}
		if got := telnetAddress(c.setting, bound, c.site); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
