package web

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/address"
)

// linking gives a word's address, as the player's friends would reach it.
func (d *door) linking(e mud.Linking) error {
	var site string
	if e.Session != nil {
		if c, ours := e.Session.Conn().(*conn); ours {
			site = c.site
		}
	}
	if site == "" {
		site = d.publicSite(e.Session == nil)
	}
	if site != "" {
		e.Found(site + url.PathEscape(e.Word))
	}
	return nil
}

// siteOf returns the home page's URL as the browser behind an admitted request has it.
// That rests on Origin, which has been checked, and is told only to the same session.
func (d *door) siteOf(r *http.Request) string {
	origin := strings.ToLower(r.Header.Get("Origin"))
	path, err := url.PathUnescape(sitePath(r))
	if origin == "" || err != nil {
		return d.publicSite(false)
	}
	return origin + (&url.URL{Path: strings.TrimSuffix(path, "/") + "/"}).EscapedPath()
}

// siteAsked returns the home page's URL for a request that has no Origin, as a chat app's has not.
func (d *door) siteAsked(r *http.Request) string {
	for _, origin := range d.origins {
		if strings.EqualFold(origin.Hostname(), hostname(r.Host)) {
			return origin.String() + "/"
		}
	}
	return "http://" + r.Host + "/"
}

// publicSite returns the home page's URL for someone who did not come by it, or "" if
// the door is off. For nobody in particular, it need not be open just now.
func (d *door) publicSite(nobody bool) string {
	tcp, open := d.host.Server().Addr("web").(*net.TCPAddr)
	if !open { // as for a chore that is done with no server running
		tcp, _ = net.ResolveTCPAddr("tcp", d.host.Setting("web"))
		open = tcp != nil && tcp.Port != 0 && nobody
	}
	switch {
	case !open:
		return ""
	case len(d.origins) > 0:
		return d.origins[0].String() + "/"
	}
	bound := tcp.AddrPort()
	addr := address.Plain(bound.Addr())
	if addr.IsUnspecified() || !addr.IsValid() {
		addr = ownAddress()
	}
	return "http://" + netip.AddrPortFrom(addr, bound.Port()).String() + "/"
}

// ownAddress returns the address of this machine that another is likeliest to reach:
// its first of IPv4, or else of IPv6, or else the loopback.
func ownAddress() netip.Addr {
	var usable []netip.Addr
	interfaces, _ := net.Interfaces() // with none, there is the loopback
	for _, one := range interfaces {
		if one.Flags&net.FlagRunning == 0 || one.Flags&net.FlagLoopback != 0 {
			continue
		}
		addrs, _ := one.Addrs() // likewise
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			if err == nil && prefix.Addr().IsGlobalUnicast() {
				usable = append(usable, prefix.Addr())
			}
		}
	}
	slices.SortStableFunc(usable, func(a, b netip.Addr) int { return cmp.Compare(a.BitLen(), b.BitLen()) })
	return append(usable, netip.AddrFrom4([4]byte{127, 0, 0, 1}))[0]
}
