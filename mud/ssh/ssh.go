// Package ssh is the front door for SSH clients. It leads only to the game:
// there is no shell, remote command, forwarding or subsystem.
//
// Anyone may connect, and is asked for a name and a password unless they prove
// that they hold a key which a player has attached. See docs/clients.md.
//
// Colour follows TERM, COLORTERM and NO_COLOR, Unicode the locale or the terminal's
// UTF-8 mode, and wrapping the window. Until a session starts, a connection has
// "limits.login" to do so, and counts against "limits.connections" and
// "limits.connections_per_address" apart from the sessions.
package ssh

import (
	"context"
	"net"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/internal/doorway"
)

// Module returns the SSH door, which is shut unless the setting "ssh" gives an
// address. Its other settings are "limits.ssh_keys" and
// "limits.ssh_handshakes_per_minute". While open, it adds the command "key".
func Module() mud.Module {
	return mud.Module{
		Name: "ssh", Stock: true,
		Settings: []mud.Setting{
			{Key: "ssh", Arg: "ADDR", Help: "Where SSH clients connect"},
			{Key: "limits.ssh_keys", Default: "10", Arg: "N", Help: "SSH keys that one player may attach"},
			{Key: "limits.ssh_handshakes_per_minute", Default: "120", Arg: "N", Help: "SSH handshakes from one address"},
		},
		Setup: setUp,
	}
}

// A door is what one server's connections share.
type door struct {
	host      *mud.Host
	hostKey   hostKey
	keys      keyring
	limiter   *connLimiter
	pacer     *doorway.Pacer
	lineLimit int
	loginTime time.Duration
}

func setUp(h *mud.Host) (err error) {
	d := &door{host: h, keys: newKeyring(h), lineLimit: h.Number("limits.line"), loginTime: h.Duration("limits.login")}
	d.pacer = doorway.NewPacer(h, byteCost*(channelWindow+d.lineLimit))
	d.limiter = newConnLimiter(h, d.pacer)
	h.Listen("ssh", func(ctx context.Context, listener net.Listener) {
		doorway.Accept(ctx, listener, h.Log(), func(raw net.Conn) { d.serve(ctx, raw) })
	})
	if h.Server().Addr("ssh") == nil {
		return nil
	}
	d.hostKey, err = loadHostKey(h)
	if err != nil {
		return err
	}
	h.Log().Info("host key", "fingerprint", d.hostKey.HostKeyFingerprint())
	// The type has no name so that package cmd, which prints it, need not import this one.
	mud.Provide[interface{ HostKeyFingerprint() string }](h, d.hostKey)
	addKeyCommand(h, d.keys)
	return nil
}

// serve takes one connection from its handshake to its end.
func (d *door) serve(ctx context.Context, raw net.Conn) {
	addr := doorway.AddrOf(raw)
	s := &socket{Conn: raw, addr: addr, meter: d.pacer.NewMeter(addr)}
	defer s.hangUp()
	uncount, refusal := d.limiter.enter(addr)
	if refusal != "" {
		s.turnAway(refusal)
		return
	}
	defer uncount()
	timeUp := time.AfterFunc(d.loginTime, s.hangUp)
	defer timeUp.Stop()
	stayAtShutdown := context.AfterFunc(ctx, s.hangUp)
	defer stayAtShutdown()

	auth := &authenticator{door: d, addr: addr}
	_, channels, requests, err := ssh.NewServerConn(s, auth.config())
	if err != nil {
		d.host.Log().Debug("no handshake", "addr", addr, "error", err.Error())
		return
	}
	r := &requestServer{door: d, socket: s, key: auth.proved, env: map[string]string{}}
	r.run(channels, requests, func(c *conn) {
		// From here the core counts the connection, times it and closes it.
		uncount()
		timeUp.Stop()
		stayAtShutdown()
		d.admit(c)
	})
}
