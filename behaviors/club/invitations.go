package club

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/private/address"
	"github.com/parlor-mud/parlor/mud/text"
)

const (
	invitationLife = 7 * 24 * time.Hour
	mostAdmitted   = 1000 // by one invitation
	missesPerHour  = 100  // enough for a class's slips, and nothing against 50 bits
)

// An invitation lets so many more people join, until it ends.
type invitation struct {
	Left int       `json:"left"`
	Ends time.Time `json:"ends"`
	// Shared says that it was made for several.
	Shared bool `json:"shared,omitempty"`
}

type invitations struct {
	host   *mud.Host
	byCode mud.Collection[invitation]
	misses *mud.Quota // by address
}

var errNoInvitation = text.Refusef("That is no invitation, or it has been used up, withdrawn or has run out. Ask for another.")

func newInvitations(h *mud.Host) invitations {
	is := invitations{h, mud.NewCollection[invitation](h, "invitation"), mud.NewQuota(h, missesPerHour, time.Hour)}
	mud.Guard(h, is.vouch)
	mud.Guard(h, is.shutOut)
	return is
}

// live returns an invitation, unless it is no good.
func (is invitations) live(tx *mud.Tx, code string) (invitation, error) {
	i, found, err := is.byCode.Get(tx, code)
	if err == nil && (!found || !is.host.Now().Before(i.Ends)) {
		err = errNoInvitation
	}
	return i, err
}

// each visits the invitations that are still good, and returns the codes of the rest.
func (is invitations) each(tx *mud.Tx, visit func(code string, i invitation)) (dead []string, err error) {
	codes, err := is.byCode.Keys(tx, "", 0)
	for _, code := range codes {
		if i, err := is.live(tx, code); err == nil {
			visit(code, i)
		} else {
			dead = append(dead, code)
		}
	}
	return dead, err
}

// vouch asks for an invitation where one is needed: in a closed club, or past the limit on sign-ups.
func (is invitations) vouch(e mud.Joining) error {
	closed := is.host.Server().Closed()
	switch {
	case e.Ask == nil && strings.TrimSpace(e.Code) != "":
		return is.try(e, e.Code)
	case e.Ask == nil && closed:
		return text.Refusef("To join, you need an invitation from an admin.")
	case e.Ask == nil, !closed && (!e.Crowded || !is.anyLive()):
		return nil
	}
	for say := text.Linef("That name is new here. Give the code that you were sent, or press Enter to go back."); ; {
		typed, err := e.Ask(say)
		if err != nil {
			return err
		}
		err = is.try(e, typed)
		refusal, refused := errors.AsType[text.Refusal](err)
		if !refused {
			return err
		}
		say = text.Linef("%s", refusal.Error())
	}
}

// shutOut withdraws the invitations that were sent to a group, since a banned member has seen them too.
func (is invitations) shutOut(e mud.Revoking) error {
	if !e.Banned || e.Player.Guest || !is.host.Server().Closed() {
		return nil
	}
	var shared []string
	_, err := is.each(e.Tx, func(code string, i invitation) {
		if i.Shared {
			shared = append(shared, code)
		}
	})
	for _, code := range shared {
		err = errors.Join(err, is.byCode.Delete(e.Tx, code))
		e.Tx.After(func() {
			admins := slices.DeleteFunc(is.host.Sessions(), func(s *mud.Session) bool { return !s.Player().Admin })
			mud.Broadcast(admins, text.Line{
				text.Strf("The invitation %s is withdrawn, or %s could join again by it. For another: ", code, e.Player.Name), text.Usage("admit", "N"),
			})
		})
	}
	return err
}

func (is invitations) anyLive() (found bool) {
	_ = is.host.View(func(tx *mud.Tx) error { // then the limit stands
		_, err := is.each(tx, func(string, invitation) { found = true })
		return err
	})
	return found
}

// try vouches for someone whose code is good. It is used up only when the account is made.
func (is invitations) try(e mud.Joining, typed string) error {
	code, from := readCode(typed), address.Household(e.Addr).String()
	if is.misses.Spent(from) {
		return text.Refusef("Too many wrong codes have come from your address. Try again in an hour.")
	}
	err := is.host.View(func(tx *mud.Tx) error {
		_, err := is.live(tx, code)
		return err
	})
	if err != nil {
		is.misses.Take(from)
		return err
	}
	e.Vouch(func(tx *mud.Tx) error {
		i, err := is.live(tx, code)
		i.Left--
		switch {
		case err != nil:
			return err
		case i.Left == 0:
			return is.byCode.Delete(tx, code)
		}
		return is.byCode.Put(tx, code, i)
	})
	return nil
}

func (is invitations) admitCommand() mud.Command {
	return mud.Command{
		Name: "admit", Args: "[N]", Admin: true, Exact: true, Summary: "Make an invitation, for one person or for N",
		Help: text.Doc{text.Table{
			{{text.Cmd("admit list")}, {text.Str("Those that are still good")}},
			{{text.Usage("admit withdraw", "CODE")}, {text.Str("End one")}},
		}},
		Run: func(s *mud.Session, args string) error {
			reply, err := is.Admit(s, args)
			s.Send(reply...)
			return err
		},
	}
}

// Admit does what the words after that command ask, and returns the reply. The session is
// nil for the operator's own command line.
func (is invitations) Admit(s *mud.Session, args string) (text.Doc, error) {
	word, rest := text.Cut(strings.ToLower(args))
	people, err := strconv.Atoi(word)
	switch {
	case word == "":
		return is.issue(s, 1)
	case word == "list" && rest == "":
		return is.list()
	case word == "withdraw" && rest != "":
		return is.withdraw(readCode(rest))
	case err == nil && rest == "" && people >= 1 && people <= mostAdmitted:
		return is.issue(s, people)
	}
	return nil, text.Refusef("After admit comes nothing, a number from 1 to %d, list, or withdraw and a code.", mostAdmitted)
}

func (is invitations) issue(s *mud.Session, people int) (text.Doc, error) {
	code, i := newCode(), invitation{people, is.host.Now().Add(invitationLife).UTC(), people > 1}
	err := is.host.Update(func(tx *mud.Tx) error {
		dead, err := is.each(tx, func(string, invitation) {})
		for _, old := range dead {
			err = errors.Join(err, is.byCode.Delete(tx, old))
		}
		return errors.Join(err, is.byCode.Put(tx, code, i))
	})
	if err != nil {
		return nil, err
	}
	is.host.Log().Info("invitation made", "people", people)
	doc, link := handOver(is.host, s, joinWord, code)
	doc = append(doc, text.Line{text.Faint.Strf("It is good for %s. To end it: ", is.terms(i)), text.Example("admit withdraw " + code)})
	if s != nil && link != "" { // a page has a better way to pass it on
		offer, _ := json.Marshal(map[string]string{"code": code, "link": link, "title": "at " + is.host.Server().Title()}) // strings cannot fail
		doc = append(doc, text.Data{Name: "Table.Invite", JSON: offer})
	}
	return doc, nil
}

func (is invitations) terms(i invitation) string {
	who := "1 person"
	if i.Left > 1 {
		who = strconv.Itoa(i.Left) + " people"
	}
	return who + ", until " + i.Ends.In(is.host.Now().Location()).Format(time.DateOnly)
}

func (is invitations) list() (text.Doc, error) {
	var rows text.Table
	err := is.host.View(func(tx *mud.Tx) error {
		_, err := is.each(tx, func(code string, i invitation) {
			rows = append(rows, []text.Line{{text.Strong.Str(code)}, {text.Str(is.terms(i))}})
		})
		return err
	})
	if rows == nil {
		return text.Doc{text.Linef("No invitation is open.")}, err
	}
	return text.Doc{rows}, err
}

func (is invitations) withdraw(code string) (text.Doc, error) {
	err := is.host.Update(func(tx *mud.Tx) error {
		if _, err := is.live(tx, code); err != nil {
			return err
		}
		return is.byCode.Delete(tx, code)
	})
	if err != nil {
		return nil, err
	}
	return text.Doc{text.Linef("%s is withdrawn.", code)}, nil
}
