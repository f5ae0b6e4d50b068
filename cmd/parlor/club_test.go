//go:build unix

package main

import (
	"fmt"
	"testing"
)

func (v *server) joinBy(name, code string) *client {
	v.t.Helper()
	c, err := v.dial()
	must(v.t, err)
	fmt.Fprintf(c, "%s\r\n%s\r\n%s\r\n%[3]s\r\n", name, code, password)
	_, err = c.until("Exits:")
	must(v.t, err)
	c.do("")
	return c
}

func TestAClosedClubIsFoundedFromTheCommandLine(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	closed := []string{"--joining", "invite", "--title", "The Tuesday Club", "--web", "127.0.0.1:0"}
	v := s.serve(closed...)
	has(t, v.welcome, "parlor admin admit")
	first := s.ok("admin", "admit")
	code := find(t, first, `Code: (\w+)`)
	has(t, first, "Link: "+find(t, v.welcome, `Browser +(\S+)`)+"join-"+code)
	has(t, v.joinBy("Ada", code).do("members"), "1 member")
	s.fails("no invitation", "admin", "admit", "withdraw", code)
	s.fails("a number from 1", "admin", "admit", "many")
	v.stop()

	two, withdrawn := find(t, s.ok("admin", "admit", "2"), `Code: (\w+)`), find(t, s.ok("admin", "admit"), `Code: (\w+)`)
	s.ok("admin", "admit", "withdraw", withdrawn)
	list := s.ok("admin", "admit", "list")
	has(t, list, two+" 2 people")
	lacks(t, list, withdrawn, code)
	v = s.serve(append(closed, "--clock", "2020-01-01T12:00:00Z")...)
	v.joinBy("Bob", two)
	has(t, v.joinBy("Cat", two).do("members"), "3 members")
	lacks(t, v.log.String(), two, code)
}

func TestResultsOfEarlierReleasesCountInTheSeason(t *testing.T) {
	t.Parallel()
	for _, pinned := range []string{format1, format2} {
		v := siteWith(t, pinned).start("--trusted", "127.0.0.1", "--clock", "2027-01-19T12:00:00Z")
		bob := v.join("Bob")
		for _, ranking := range []string{"mystery top month", "whatevle top all", "whatevle top last week", "league last"} {
			has(t, bob.do(ranking), "1. Alice")
		}
		has(t, bob.do("finger Alice"), "Joined: 2027-01-15", "League wins: 1")
	}
}
