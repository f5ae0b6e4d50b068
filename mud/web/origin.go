package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/parlor-mud/parlor/mud/private/address"
)

// origins are the site's public names, each as a browser writes it in Origin.
type origins []*url.URL

func parseOrigins(setting string) (origins, error) {
	var all origins
	for word := range strings.FieldsSeq(strings.ReplaceAll(setting, ",", " ")) {
		u, err := url.Parse(strings.TrimSuffix(strings.ToLower(word), "/"))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" ||
			u.String() != u.Scheme+"://"+u.Host || strings.Contains(u.Host, "*") {
			return nil, fmt.Errorf("browser.origins has %q, which is not an origin such as https://parlor.example", word)
		}
		u.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
		all = append(all, u)
	}
	return all, nil
}

// serves reports whether a Host header means this site. A stranger can point a
// name of their own at any address, so an unlisted name proves nothing.
func (o origins) serves(host string) bool {
	name := hostname(host)
	return needsNoDNS(name) || slices.ContainsFunc(o, func(u *url.URL) bool { return u.Hostname() == name })
}

// admits reports whether the page that posts a form or asks for a WebSocket is one
// of ours. Only programs other than browsers send no Origin, and they could send any.
func (o origins) admits(r *http.Request) bool {
	origin, host := strings.ToLower(r.Header.Get("Origin")), strings.ToLower(r.Host)
	return origin == "" ||
		needsNoDNS(hostname(host)) && (origin == "http://"+host || origin == "https://"+host) ||
		slices.ContainsFunc(o, func(u *url.URL) bool { return u.String() == origin })
}

// secure reports whether an admitted request reached a proxy by HTTPS.
func (o origins) secure(r *http.Request) bool {
	if origin := strings.ToLower(r.Header.Get("Origin")); origin != "" {
		return strings.HasPrefix(origin, "https://")
	}
	return strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "https") ||
		slices.ContainsFunc(o, func(u *url.URL) bool { return u.Scheme == "https" && u.Hostname() == hostname(r.Host) })
}

func hostname(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }

func needsNoDNS(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil || name == "localhost"
}

type networks []netip.Prefix

func (n networks) contain(addr netip.Addr) bool {
	return slices.ContainsFunc(n, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// client returns who is behind a request from peer, where n are the proxies.
// Each proxy appends the address that it saw to X-Forwarded-For, so the list is
// believed from its end, as far as the first address that is not a proxy's.
func (n networks) client(peer netip.Addr, header http.Header) (netip.Addr, error) {
	hops := strings.Fields(strings.ReplaceAll(strings.Join(header.Values("X-Forwarded-For"), ","), ",", " "))
	for _, hop := range slices.Backward(hops) {
		if !n.contain(peer) {
			break
		}
		addr, err := netip.ParseAddr(hop)
		if err != nil {
			withPort, err := netip.ParseAddrPort(hop)
			if err != nil {
				return netip.Addr{}, fmt.Errorf("X-Forwarded-For has %q, which is not an address", hop)
			}
			addr = withPort.Addr()
		}
		peer = address.Plain(addr)
	}
	return peer, nil
}
