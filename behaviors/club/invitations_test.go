package club_test

import (
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestAnInvitationIsGoodForSoManyForAWeek(t *testing.T) {
	server, ada := start(t, closed())
	wantRefused(server, "AAAAAAAAAA")
	one, two, withdrawn, old := codeOf(ada, "admit"), codeOf(ada, "admit 2"), codeOf(ada, "admit"), codeOf(ada, "admit")
	bob := joinBy(server, "Bob", " "+strings.ToLower(one[:5]+"-"+one[5:]))
	wantRefused(server, one)
	lacks(t, bob.Do("admit"), "Code")

	server.Restart()
	joinBy(server, "Cat", "http://example.com/join-"+two)
	ada = server.Join("Ada")
	ada.Want("admit list", two+" 1 person, until 2027-01-22")
	joinBy(server, "Dan", two)
	wantRefused(server, two)

	ada.Want("admit withdraw "+withdrawn, "is withdrawn")
	wantRefused(server, withdrawn)
	for _, bad := range []string{"0", "-1", "1001", "Bob", "2 3"} {
		ada.Want("admit "+bad, "After admit comes")
	}
	later(server, 7*day)
	wantRefused(server, old)
	server.Join("Ada").Want("admit list", "No invitation")
}

func TestAnInvitationIsSpentOnlyByAnAccount(t *testing.T) {
	server, ada := start(t, closed())
	code := codeOf(ada, "admit")
	answer(server, "Name: ", "Eve", "Invitation: ", code, "New password: ", "").Expect("Name: ")
	slow := answer(server, "Name: ", "Cat", "Invitation: ", code, "New password: ", mudtest.Password)
	joinBy(server, "Bob", code)
	slow.Send(mudtest.Password)
	slow.Expect("no invitation")
	lacks(t, ada.Want("members", "2 members"), "Cat", "Eve")
}

func TestAnInvitationLiftsTheLimitOnSignUps(t *testing.T) {
	server, ada := start(t, map[string]string{"trusted": "", "limits.accounts_per_hour": "1"})
	server.Join("Bob")
	answer(server, "Name: ", "Cat").Expect("Too many")
	joinBy(server, "Cat", codeOf(ada, "admit"))
}

func TestABanWithdrawsWhatWasSentToTheGroup(t *testing.T) {
	server, ada := start(t, closed())
	shared, single := codeOf(ada, "admit 5"), codeOf(ada, "admit")
	joinBy(server, "Cat", shared)
	ada.Want("ban Cat", shared+" is withdrawn")
	wantRefused(server, shared)
	joinBy(server, "Dan", single)
}
