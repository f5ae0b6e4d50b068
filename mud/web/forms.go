package web

import (
	"errors"
	"net/http"
	"net/netip"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
)

// A submission is a form that one of our own pages has posted.
type submission struct {
	*http.Request
	visitor // who is logged in already, if anyone
	addr    netip.Addr
}

// form serves an action that returns the token which the browser is to hold from
// then on. A refusal goes back as text, for the page to show in the form.
func (d *door) form(action func(submission) (token, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		addr, ok := d.admit(w, r)
		if !ok {
			return
		}
		if err := r.ParseForm(); err != nil {
			http.Error(w, "That form cannot be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		v, err := d.visitorOf(r)
		if err != nil {
			d.fail(w, r, err)
			return
		}
		next, err := action(submission{r, v, addr})
		if refusal, refused := errors.AsType[text.Refusal](err); refused {
			http.Error(w, text.Doc(refusal).String(), http.StatusUnprocessableEntity)
		} else if err != nil {
			d.fail(w, r, err)
		} else {
			d.setCookie(w, r, v.token, next)
			w.WriteHeader(http.StatusNoContent)
		}
	}
}

func (d *door) enterAsGuest(s submission) (token, error) {
	switch {
	case s.player.Thing != "": // by another tab, or a second tap
		return s.token, nil
	case !d.guests:
		return "", text.Refusef("This parlour takes no guests. Sign up, or log in.")
	}
	guest, err := d.host.Server().NewGuest(s.addr, s.PostFormValue("word"))
	if err != nil {
		return "", err
	}
	return d.logins.issue(guest, 0, true)
}

func (d *door) logIn(s submission) (token, error) {
	name := s.PostFormValue("username")
	revocations := d.logins.revocations(name)
	player, err := d.host.Server().LogIn(s.Context(), s.addr, name, s.PostFormValue("password"))
	if err != nil {
		return "", err
	}
	return d.enter(s, player, revocations)
}

// recoverAccount logs in someone who has a code for a new password.
func (d *door) recoverAccount(s submission) (token, error) {
	name := s.PostFormValue("username")
	revocations := d.logins.revocations(name)
	player, err := d.host.Server().Recover(s.Context(), s.addr, name, s.PostFormValue("code"), s.PostFormValue("password"))
	if err != nil {
		return "", err
	}
	return d.enter(s, player, revocations+1)
}

// enter makes a browser a member's, in place of whoever had it.
func (d *door) enter(s submission, player mud.Player, revocations int) (token, error) {
	t, err := d.logins.issue(player, revocations, false)
	if err != nil {
		return "", err
	}
	err = d.endLogin(s.visitor)
	if err == nil && s.player.Guest {
		d.succeed(s.visitor, player)
	}
	return t, err
}

// succeed lets modules hand on what a guest had. The guest's login has ended, so a
// failure must not stop the member's.
func (d *door) succeed(guest visitor, member mud.Player) {
	d.players.awaitEnd(guest.token)
	if err := d.host.Server().Succeed(guest.player, member); err != nil {
		d.host.Log().Error("a member cannot succeed a guest", "guest", guest.player.Name, "player", member.Name, "error", err.Error())
	}
}

// signUp makes an account, which is the guest's own if a guest asks.
func (d *door) signUp(s submission) (token, error) {
	secret := s.PostFormValue("password")
	if s.player.Member() {
		return "", text.Refusef("This browser is logged in as %s. Reload the page.", s.player.Name)
	}
	revocations := d.logins.revocations(s.player.Name)
	player, err := d.host.Server().SignUp(s.Context(), s.addr, s.PostFormValue("username"), secret, s.PostFormValue("invitation"), s.player)
	if err != nil {
		return "", err
	}
	return d.logins.issue(player, revocations, !s.player.Guest)
}

// prove checks the password of the member who is logged in.
func (d *door) prove(s submission) error {
	if !s.player.Member() {
		return text.Refusef("This browser is not logged in to an account. Reload the page.")
	}
	player, err := d.host.Server().LogIn(s.Context(), s.addr, s.player.Name, s.PostFormValue("password"))
	if err == nil && player.Thing != s.player.Thing {
		return text.Refusef("That account has just changed. Please log in again.")
	}
	return err
}

// changePassword ends every login, and gives this browser a new one.
func (d *door) changePassword(s submission) (token, error) {
	revocations := d.logins.revocations(s.player.Name)
	if err := d.prove(s); err != nil {
		return "", err
	}
	if err := d.host.Server().SetPassword(s.Context(), s.player.Name, s.PostFormValue("chosen")); err != nil {
		return "", err
	}
	return d.logins.issue(s.player, revocations+1, false)
}

func (d *door) deleteAccount(s submission) (token, error) {
	if err := d.prove(s); err != nil {
		return "", err
	}
	return "", d.host.Server().Delete(s.player)
}

// guestStays is why a guest cannot log out. They would lose their games, and could try a
// daily and then log in to play it afresh.
const guestStays = "A guest's games are kept by this browser, so just close the page. To be someone else, log in or take a name."

func (d *door) logOut(s submission) (token, error) {
	if s.player.Guest {
		return "", text.Refusef(guestStays)
	}
	return "", d.endLogin(s.visitor)
}

func (d *door) endLogin(v visitor) error {
	if v.player.Thing == "" {
		return nil
	}
	if err := d.logins.end(v.token); err != nil {
		return err
	}
	if c := d.players.of(v.player.Thing); c != nil && c.token == v.token {
		c.dismiss()
	}
	return nil
}

// quitting ends the login of a browser that types "quit".
func (d *door) quitting(e mud.Quitting) error {
	c, ours := e.Session.Conn().(*conn)
	switch {
	case !ours:
		return nil
	case c.player.Guest:
		return text.Refusef(guestStays)
	}
	return d.logins.end(c.token)
}

// proving opens the form for a command that needs the password.
func (d *door) proving(e mud.Proving) error {
	if _, ours := e.Session.Conn().(*conn); !ours {
		return nil
	}
	return text.Refusal{dataOf(formData, e.Command)}
}

// revoking keeps the login of someone who is banned, so that they are told why, and do not
// come back as a stranger.
func (d *door) revoking(e mud.Revoking) error {
	if e.Banned {
		return nil
	}
	return d.logins.revoke(e.Tx, e.Player.Thing)
}

// naming drops a player's tokens, which hold the old name.
func (d *door) naming(e mud.Naming) error {
	return d.logins.lists.Edit(e.Tx, e.Player.Thing, func(list *loginList) error {
		list.Logins = nil
		return nil
	})
}
