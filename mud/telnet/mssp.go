package telnet

import (
	"fmt"
	"net"
	"strconv"
)

const (
	msspVariable = 1
	msspValue    = 2
)

// status returns the MSSP payload that describes the server to MUD listings.
func (d *door) status() []byte {
	var payload []byte
	add := func(name, value string) {
		payload = fmt.Appendf(payload, "%c%s%c%s", msspVariable, name, msspValue, value)
	}
	addPort := func(name, setting string) {
		if addr, ok := d.host.Server().Addr(setting).(*net.TCPAddr); ok {
			add(name, strconv.Itoa(addr.Port))
		}
	}
	add("NAME", d.host.Server().Title())
	add("PLAYERS", strconv.Itoa(len(d.host.Sessions())))
	add("UPTIME", strconv.FormatInt(d.opened.Unix(), 10)) // when it started, despite the name
	add("CODEBASE", "Parlor")
	add("FAMILY", "Custom")
	add("LANGUAGE", "English")
	addPort("PORT", "listen")
	addPort("SSL", "tls-listen")
	for _, ability := range []string{"ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP"} {
		add(ability, "1")
	}
	return payload
}
