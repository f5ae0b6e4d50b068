package club_test

import (
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud/mudtest"
)

func TestMembersListsLastVisits(t *testing.T) {
	server, _ := start(t, nil)
	quit(server.Join("Bob"))
	server.Restart()
	later(server, 20*day)
	quit(server.Join("Cat"))
	server.Restart()
	later(server, 2*time.Hour)
	ada := server.Join("Ada")
	ada.Want("members", "3 members", "Ada here now (admin)", "Bob 2027-01-15", "Cat 2 hours ago")
	lacks(t, ada.Want("members B", "Bob"), "Cat")
}

func TestARenamedMemberKeepsWhatTheyHadAndWhatWasDoneToThem(t *testing.T) {
	server, ada := start(t, nil)
	dan := server.Join("Dan", "describe me Plays late.", "chat Good evening.")
	bob := server.Join("Bob", "ignore Dan")
	ada.Want("rename Dan Daniel", "Nothing was renamed", "members rename Dan Daniel")
	ada.Want("look", "The Parlour")
	bob.Want("members rename Dan Fool", "Only an admin")
	ada.Want("members rename Dan bob", "is taken")
	ada.Want("members rename Dan D4n", "letters")
	ada.Want("members rename dan to daniel", "Dan is now Daniel")
	dan.Expect("Log in again")

	server.Join("Dan") // someone else
	ada.Want("finger Daniel", "Plays late.")
	lacks(t, ada.Do("finger Dan"), "Plays late.")
	ada.Want("recent", "Daniel: Good evening.")
	server.Join("Daniel", "say Hello again.")
	lacks(t, bob.Want("ignore", "Daniel"), "Hello again")

	ada.Do("mute Daniel", "members rename Daniel Danny")
	server.Join("Danny").Want("say Free!", "muted")
	ada.Do("ban Danny", "members rename Danny Dee")
	ada.Want("bans", "Dee")
	answer(server, "Name: ", "Dee", "Password: ", mudtest.Password).Expect("banned")
}

func TestDeletingAMemberHasToBeMeant(t *testing.T) {
	server, ada := start(t, nil)
	bob := server.Join("Bob")
	ada.Want("members delete Ada forever", "Another admin")
	ada.Want("members delete Bob", "members delete Bob forever")
	bob.Want("members", "2 members")
	ada.Want("members delete Bob forever", "is deleted")
	bob.Closed()
	ada.Want("members", "1 member")
}

func TestACodeSetsOnePassword(t *testing.T) {
	server, ada := start(t, nil)
	bob := server.Join("Bob")
	server.Join("Cat")
	answer(server, "Name: ", "Bob", "Password: ", "forgotten").Expect("Ask an admin, Ada, for a code")
	code := codeOf(ada, "members reset bob")
	answer(server, "Name: ", "Cat", "Password: ", code).Expect("Wrong password")
	bob.Want("members", "Bob here now") // the old password is good until the code is used

	answer(server, "Name: ", "Bob", "Password: ", code, "New password: ", "a new secret", ": ", "a new secret").Expect("The Parlour")
	bob.Closed()
	answer(server, "Name: ", "Bob", "Password: ", code).Expect("Wrong password")
	answer(server, "Name: ", "Bob", "Password: ", "a new secret").Expect("The Parlour")

	code = codeOf(ada, "members reset Cat")
	later(server, 2*day)
	answer(server, "Name: ", "Cat", "Password: ", code).Expect("Wrong password")
	lacks(t, server.Log(), code)
}

func TestAClosedClubNamesOnlyWhomItIsToldTo(t *testing.T) {
	server, _ := start(t, closed())
	answer(server, "Name: ", "Ada", "Password: ", "forgotten").Expect("Ask an admin for a code")
	server.Config.Settings["club.contact"] = "the front desk"
	server.Restart()
	answer(server, "Name: ", "Ada", "Password: ", "forgotten").Expect("Ask the front desk for a code")
}

func TestATellFollowsItsSenderThroughARename(t *testing.T) {
	server, _ := start(t, nil)
	quit(server.Join("Dan"))
	server.Restart()
	server.Join("Bob", "tell Dan a secret")
	ada := server.Join("Ada", "members rename Bob Rob")
	server.Join("Bob")
	dan := answer(server, "Name: ", "Dan", "Password: ", mudtest.Password)
	dan.Expect("Rob tells you")
	ada.Do("members rename Rob Robin")
	dan.Want("reply another", "You tell Robin")
}
