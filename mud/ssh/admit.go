package ssh

import (
	"errors"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// admit hands a session to the core, as its key's owner if that will do. The key
// is looked up only now, since a client may wait after its handshake.
func (d *door) admit(c *conn) {
	defer func() { <-c.closed }()
	attached, found, err := d.keys.find(c.key)
	switch {
	case err != nil: // the password still works
		d.host.Log().Error("cannot look up an SSH key", "fingerprint", c.key.Fingerprint, "error", err.Error())
	case found && !attached.Suspended:
		c.byKey = true
		d.host.Server().ServeAs(c, attached.Owner, false)
		return
	case found:
		// A ban suspends keys too, and is no reason to ask for a password.
		if refusal, ok := errors.AsType[text.Refusal](mud.Raise(d.host, mud.LoggingIn{Player: attached.Owner, Addr: c.Addr()}, nil)); ok {
			c.say(refusal...)
			_ = c.Close() // it never fails
			return
		}
		c.say(text.Linef("This key will work again once you have logged in with %s's password.", attached.Owner.Name))
	}
	d.host.Serve(c)
}

// greet tells a player who has come by SSH where their key stands.
func (r keyring) greet(e mud.LoggedIn) {
	s, c := e.Session, connOf(e.Session)
	if c == nil || c.key == (key{}) {
		return
	}
	switch attached, found, err := r.find(c.key); {
	case c.byKey && (!found || attached.Suspended): // since admission, which pacing can delay
		s.Close(text.Linef("That key no longer logs you in. Please connect again."))
	case c.byKey:
		s.Send(text.Line{text.Faint.Strf("Your SSH key logged you in as %s. To be someone else, connect as the user %s.",
			s.Player().Name, keylessUser)})
	case err != nil: // logged at admission
	case !found:
		s.Send(text.Line{text.Str("Type "), text.Cmd("key add"), text.Str(" and your SSH key will log you in next time.")})
	case attached.Owner.Thing == s.Player().Thing:
		_, err := r.attach(s.Player(), c, "")
		if err == nil {
			s.Send(text.Linef("Your SSH key works again."))
		}
		s.Report(err)
	}
}
