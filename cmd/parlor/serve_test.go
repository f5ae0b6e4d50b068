//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"unicode"
)

func TestAFirstStartSaysHowToConnect(t *testing.T) {
	s := newSite(t)
	v := s.start("--web", "127.0.0.1:0")
	has(t, v.welcome, "http://127.0.0.1:", "--listen 0.0.0.0:", "parlor.db")
	has(t, v.join("Ada").do("say hello"), "hello")
	for _, name := range []string{"parlor.db", "parlor.db.sock"} {
		info, err := os.Stat(s.path(name))
		must(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
	v.stop()
	s.holdsOnly("parlor.db")
}

func (s *site) holdsOnly(names ...string) {
	s.t.Helper()
	entries, err := os.ReadDir(s.dir)
	must(s.t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if fmt.Sprint(got) != fmt.Sprint(names) {
		s.t.Errorf("the folder holds %q, want %q", got, names)
	}
}

func TestSignalsTellThePlayersAndExitZero(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		v := newSite(t).serve()
		ada := v.join("Ada")
		if code := v.signal(sig); code != 0 {
			t.Errorf("%v: exit %d", sig, code)
		}
		has(t, ada.rest(), "closing")
	}
}

func TestHangUpReloadsAndKeepsServing(t *testing.T) {
	v := newSite(t).serve()
	ada := v.join("Ada")
	must(t, v.cmd.Process.Signal(syscall.SIGHUP))
	eventually(t, "the reload was logged", func() bool { return strings.Contains(v.log.String(), "msg=reloaded") })
	has(t, ada.do("look"), "Exits:")
}

func TestAStartThatCannotWorkSaysWhyInOneLine(t *testing.T) {
	s := newSite(t)
	v := s.serve("--db", "busy.db")
	s.write("typo.toml", "\n[limits]\nidel = '1h'\n")
	s.write("value.toml", "\ntimezone = 'Mars/Olympus'\n")
	s.write("world.toml", "nonsense\n")
	for want, args := range map[string][]string{
		"address already in use":    {"--listen", v.addr},
		"(--metrics)":               {"--metrics", v.addr},
		"busy.db: locked":           {"--db", "busy.db", "--listen", v.addr},
		"nowhere/a.db":              {"--db", "nowhere/a.db"},
		"db is empty":               {"--db", ""},
		"absent.toml is missing":    {"--config", "absent.toml"},
		"typo.toml:3: unknown key":  {"--config", "typo.toml"},
		"value.toml:2: timezone":    {"--config", "value.toml"},
		"world.toml":                {"--world", "world.toml"},
		`"everyone"`:                {"--trusted", "everyone", "--trusted", "::1"},
		`log-level is "loud"`:       {"--log-level", "loud"},
		"did you mean --listen?":    {"--lisen", ":0"},
		"did you mean backup?":      {"bakup", "x"},
		"usage: parlor backup FILE": {"backup"},
		"--name does not go with":   {"serve", "--name", "Ada"},
	} {
		s.fails(want, args...)
	}
}

func TestHelpAndVersionNeedNothing(t *testing.T) {
	s := newSite(t)
	s.env = []string{"PARLOR_CONFIG=absent.toml"}
	for _, args := range [][]string{{"--help"}, {"-h"}, {"help"}, {"backup", "--help"}} {
		help := s.ok(args...)
		has(t, help, "admin grant|revoke|passwd NAME", "--listen ADDR", "limits.idle")
		lacks(t, help, "\x1b", "\r")
	}
	has(t, s.ok("version")+s.ok("--version"), "parlor ", "go1.")
	s.holdsOnly()
}

func TestTheConfigFileReachesTheModules(t *testing.T) {
	s := newSite(t)
	must(t, os.Mkdir(s.path("etc"), 0o700))
	s.write("etc/parlor.toml", "\ufeffdb = 'my.db'\r\n[limits]\r\nspeech = 7\r\n")
	s.env = []string{"PARLOR_CONFIG=etc/parlor.toml"}
	v := s.start()
	has(t, v.welcome, "etc/my.db")
	reply := v.join("Ada").do("say far too much")
	has(t, reply, "7")
	lacks(t, reply, "far too much")
	has(t, s.ok("check"), "ok")
}

func TestColourFollowsTheClientAndNotTheServer(t *testing.T) {
	s := newSite(t)
	s.env = []string{"NO_COLOR=1", "TERM=dumb"}
	xterm, err := s.serve().dial()
	must(t, err)
	fmt.Fprint(xterm, "\xff\xfb\x18\xff\xfa\x18\x00XTERM\xff\xf0")
	must(t, xterm.logIn("Ada", password))
	has(t, xterm.do("look"), "\x1b[")

	s = newSite(t)
	s.env = []string{"CLICOLOR_FORCE=1", "COLORTERM=truecolor", "TERM=xterm-256color"}
	lacks(t, s.serve().join("Bob").do("look"), "\x1b")
}

func TestTheLogHoldsNoSecretOrControlCharacter(t *testing.T) {
	const hostile = "a\x1b[2J\u009b\u202e\x7fz"
	for _, format := range []string{"text", "json"} {
		s := newSite(t)
		v := s.serve("--log-format", format, "--log-level", "debug", "--db", hostile)
		ada := v.join("Ada")
		s.ok("admin", "grant", "Ada", "--db", hostile)
		ada.do("announce " + hostile)
		s.feed("another password\n", "admin", "passwd", "Ada", "--db", hostile)
		v.stop()
		log := v.log.String()
		has(t, log, "login", "moderation", `\u202e`)
		lacks(t, log, password, "another password", "sesame-seed")
		for line := range strings.SplitSeq(strings.TrimSpace(log), "\n") {
			if strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) ||
				format == "json" && !json.Valid([]byte(line)) {
				t.Errorf("bad %s line %q", format, line)
			}
		}
	}
}

func TestMetricsFollowTheServer(t *testing.T) {
	v := newSite(t).serve("--metrics", "127.0.0.1:0")
	ada := v.join("Ada")
	commands, commits := v.metric("parlor_commands_total"), v.metric("parlor_commits_total")
	ada.do("set width 60")
	got := []float64{v.metric("parlor_players"), v.metric("parlor_connections"), v.metric("parlor_saving"),
		v.metric("parlor_commands_total") - commands, v.metric("parlor_commits_total") - commits, v.metric("parlor_faults_total")}
	if fmt.Sprint(got) != "[1 1 1 2 1 0]" {
		t.Errorf("players, connections, saving, new commands, new commits and faults are %v", got)
	}
	if status, body := v.get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz: %d %s", status, body)
	}
	v.stop()
}
