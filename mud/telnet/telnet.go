// Package telnet is the front door for telnet and MUD clients, with or without TLS.
//
// It learns what it can of each client's terminal without ever waiting for an
// answer, so a bare TCP connection works too. See docs/clients.md.
//
// # Negotiation
//
// At connection it asks for the terminal type (RFC 1091, with MTTS) and window size
// (RFC 1073), and offers end of record (RFC 885) and MSSP. It offers echo (RFC 857) at
// a password, and charset (RFC 2066) and GMCP to a MUD client, which is one that gives
// a MUD client's name or "MTTS n" as its terminal type. It answers go-ahead (RFC 858),
// timing marks (RFC 860) and "are you there" on request, and refuses everything else.
//
// It departs from the specifications where a real client would suffer, and says why at
// each place. In particular, a peer that has sent no telnet command is sent none after
// the opening ones, not even GA, since nc would pass them to the terminal.
//
// There is no MCCP. Go's zlib allocates about 800 KiB for a compressor, which is 8 GiB
// for 10,000 players, to shrink replies of a few hundred bytes.
//
// The codec is our own because reiver/go-telnet discards option negotiation, and so
// cannot learn who has colour.
//
// # Input
//
// CR LF, CR NUL, LF and CR each end a line. Text is UTF-8; UTF-16 cannot be carried,
// since its mark is a telnet command. Backspace, Delete and telnet's erase commands are
// applied, a tab becomes a space, and other controls and escape sequences are dropped.
// Telnet's end of file on an empty line, which is Ctrl-D in PuTTY, ends the session.
package telnet

import (
	"context"
	"crypto/tls"
	"net"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
)

// Module returns the telnet door. Its settings are "listen", "tls-listen",
// "tls-cert", "tls-key" and "limits.subnegotiation". On [mud.Reloading] it
// rereads the certificate, and keeps the old one if the new one is bad.
func Module() mud.Module {
	return mud.Module{
		Name: "telnet", Stock: true,
		Settings: []mud.Setting{
			{Key: "listen", Default: "127.0.0.1:4000", Arg: "ADDR", Help: "Where telnet clients connect, or off"},
			{Key: "tls-listen", Arg: "ADDR", Help: "Where telnet clients connect with TLS; needs tls-cert and tls-key"},
			{Key: "tls-cert", Arg: "FILE", Help: "The TLS certificate chain, in PEM; reread on SIGHUP"},
			{Key: "tls-key", Arg: "FILE", Help: "The TLS private key, in PEM; reread on SIGHUP"},
			{Key: "limits.subnegotiation", Default: "8192", Arg: "BYTES", Help: "Longest telnet subnegotiation"},
		},
		Setup: setUp,
	}
}

// A door is what one server's connections share.
type door struct {
	host                *mud.Host
	pacer               *doorway.Pacer
	opened              time.Time
	lineLimit, subLimit int
}

func setUp(h *mud.Host) error {
	d := &door{host: h, opened: time.Now(), lineLimit: h.Number("limits.line"), subLimit: h.Number("limits.subnegotiation")}
	d.pacer = doorway.NewPacer(h, d.lineLimit)
	h.Listen("listen", func(ctx context.Context, l net.Listener) { d.accept(ctx, l, nil) })

	pair := &keyPair{certFile: h.Setting("tls-cert"), keyFile: h.Setting("tls-key")}
	h.Listen("tls-listen", func(ctx context.Context, l net.Listener) { d.accept(ctx, l, pair.config()) })
	if h.Server().Addr("tls-listen") == nil {
		return nil
	}
	mud.Guard(h, func(mud.Reloading) error { return pair.reload() })
	return pair.load()
}

// accept serves each connection, through TLS if secure is set, until the
// listener is closed and the last of them has ended.
func (d *door) accept(ctx context.Context, listener net.Listener, secure *tls.Config) {
	doorway.Accept(ctx, listener, d.host.Log(), func(socket net.Conn) {
		stream := socket
		if secure != nil {
			// The first write shakes hands, so the core's limits and timeouts cover that too.
			stream = tls.Server(socket, secure)
		}
		c := newConn(d, stream)
		d.host.Serve(c)
		release(socket, c.failed())
	})
}
