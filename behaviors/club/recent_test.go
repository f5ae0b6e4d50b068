package club_test

import "testing"

func TestRecentKeepsAWeekOfChatUpToItsCount(t *testing.T) {
	server, ada := start(t, map[string]string{"limits.recent": "3"})
	ada.Want("recent", "no chat")
	ada.Do("chat one", "say aside", "chat two")
	lacks(t, ada.Want("recent", "Ada: one", "Ada: two"), "aside") // while there is still room for it
	later(server, 6*day)
	server.Restart()
	bob := server.Join("Bob", "chat three", "chat four")
	lacks(t, bob.Want("recent", "Friday 15 January 12:00 Ada: two Thursday 21 January", "Bob: four", "up to 3 lines"), "one")
	later(server, day)
	lacks(t, server.Join("Bob").Want("recent", "three"), "two")
}

func TestIgnoringBanningAndDeletingReachIntoRecent(t *testing.T) {
	server, ada := start(t, nil)
	for _, name := range []string{"Bob", "Cat", "Dan", "Eve"} {
		server.Join(name, "chat from "+name)
	}
	ada.Do("ignore Bob", "ban Cat", "members delete Dan forever")
	server.Join("Dan")
	lacks(t, ada.Want("recent", "from Eve"), "from Bob", "from Cat", "from Dan")
	server.Join("Eve").Want("recent", "from Bob")
}
