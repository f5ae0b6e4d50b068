package web

import (
	"encoding/json"
	"net/netip"
	"net/url"
	"strings"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/mud/web/internal/markup"
)

// inviteData names the [text.Data] that asks for the page's dialog.
const inviteData = "Table.Invite"

// An invitation is a link for a player to pass on; static/link.js has its twin.
type invitation struct {
	Code  string `json:"code"`
	Link  string `json:"link"`
	Title string `json:"title"`
	// QR is the link as SVG, or "" if it is too long for one.
	QR string `json:"qr"`
	// Local says that the link leads here only from the server's own machine.
	Local bool `json:"local"`
}

// invitationIn returns the invitation in some data, or nil unless it has one that leads to site.
func invitationIn(data json.RawMessage, site string) *invitation {
	var given invitation
	if data == nil || json.Unmarshal(data, &given) != nil || !strings.HasPrefix(given.Link, site) {
		return nil
	}
	link, err := url.Parse(given.Link)
	if err != nil {
		return nil
	}
	addr, _ := netip.ParseAddr(link.Hostname()) // a name gives the zero Addr
	return &invitation{
		Code: text.Clean(given.Code), Link: given.Link, Title: text.Clean(given.Title),
		QR: markup.QR(given.Link), Local: addr.IsLoopback() || link.Hostname() == "localhost",
	}
}
