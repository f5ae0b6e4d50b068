//go:build unix

package main

import (
	"strings"
	"syscall"
	"testing"
)

func TestTheWorldOutlastsAKill(t *testing.T) {
	s := newSite(t)
	v := s.serve()
	ada, bob := v.join("Ada"), v.join("Bob")
	s.ok("admin", "grant", "Ada")
	has(t, ada.do("dig northeast The Snug\r\nne\r\ndescribe Just room for two.\r\ncreate a brass lamp\r\nget lamp"), "You pick up")
	has(t, ada.do("create the flow table = flow.table\r\nlook"), "the flow table (sit ")
	has(t, bob.do("lasertag start"), "Red Base")
	v.signal(syscall.SIGKILL)

	v = s.serve()
	ada, bob = v.join("Ada"), v.join("Bob")
	has(t, ada.do("look\r\ninventory"), "The Snug Just room for two. You see: the flow table", "carrying: a brass lamp")
	has(t, bob.do("inventory"), "carrying nothing")
	has(t, ada.do("goto armoury"), "a red blaster x4", "To play")
	has(t, bob.do("lasertag start"), "Go!")
}

func TestAHangUpRereadsTheWorld(t *testing.T) {
	const hut = "start = 'hut'\n[rooms.hut]\nname = 'A Hut'\n"
	s := newSite(t)
	s.write("world.toml", hut)
	v := s.serve("--world", "world.toml")
	ada := v.join("Ada")
	reload := func(source, logged string) {
		t.Helper()
		s.write("world.toml", source)
		must(t, v.cmd.Process.Signal(syscall.SIGHUP))
		eventually(t, "the log says "+logged, func() bool { return strings.Contains(v.log.String(), logged) })
	}
	reload(hut+"exits = { up = 'loft' }", "world.toml:4: there is no room")
	has(t, ada.do("look"), "A Hut Exits: none")
	reload(hut+"description = 'Draughty.'", "reloaded")
	has(t, ada.do("look"), "A Hut Draughty.")
}
