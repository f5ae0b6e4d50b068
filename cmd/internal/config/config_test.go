package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor-mud/parlor/mud"
)

func someSettings() []mud.Setting {
	return []mud.Setting{
		{Key: "config", Arg: "FILE"}, {Key: "db", Arg: "FILE"}, {Key: "listen"}, {Key: "tls-key", Arg: "FILE"},
		{Key: "secret"}, {Key: "clock", Arg: "RFC3339"}, {Key: "trusted", Arg: "CIDR"}, {Key: "limits.idle"},
		{Key: "limits.line", Arg: "BYTES"}, {Key: "seats", Arg: "N"}, {Key: "opening"},
	}
}

func load(t *testing.T, content string, flags, env map[string]string) (Values, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("etc", 0o700), os.WriteFile("etc/p.toml", []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	flags["config"] = "etc/p.toml"
	return Load(someSettings(), Given(someSettings(), flags, func(name string) string { return env[name] }), flags["config"])
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	got, err := load(t, `listen = "file"
secret = "file"
tls-key = "file"
db = "my.db"
clock = 2027-01-31T09:00:00+01:00
trusted = ["::1", "10.0.0.0/8"]
[limits]
line = 1_000
`, map[string]string{"listen": "flag", "secret": ""}, map[string]string{"PARLOR_LISTEN": "env", "PARLOR_TLS_KEY": "env.pem"})
	want := Values{
		"config": {"etc/p.toml", ""}, "listen": {"flag", ""}, "secret": {"", ""}, "tls-key": {"env.pem", "PARLOR_TLS_KEY"},
		"db":          {filepath.Join("etc", "my.db"), "etc/p.toml:4"},
		"clock":       {"2027-01-31T09:00:00+01:00", "etc/p.toml:5"},
		"trusted":     {"::1,10.0.0.0/8", "etc/p.toml:6"},
		"limits.line": {"1000", "etc/p.toml:8"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestAValueIsTheSameHoweverItIsGiven(t *testing.T) {
	for _, c := range []struct{ key, written, want string }{
		{"clock", "2027-01-31 09:00:00Z", "2027-01-31T09:00:00Z"},
		{"clock", "2027-01-31t09:00:00.5z", "2027-01-31T09:00:00.5Z"},
		{"clock", "2027-01-31 09:00-05:00", "2027-01-31T09:00:00-05:00"},
		{"clock", "2027-01-31 09:00:00", "2027-01-31 09:00:00"},
		{"seats", "1_000", "1000"},
		{"seats", "0x10", "16"},
		{"seats", "1e3", "1000"},
		{"opening", "2027-01-31", "2027-01-31"},
		{"opening", "09:30", "09:30"},
		{"opening", "true", "true"},
	} {
		for way, given := range map[string]struct {
			file       string
			flags, env map[string]string
		}{
			"unquoted": {file: c.key + " = " + c.written, flags: map[string]string{}},
			"quoted":   {file: c.key + ` = "` + c.written + `"`, flags: map[string]string{}},
			"flag":     {flags: map[string]string{c.key: c.written}},
			"variable": {flags: map[string]string{}, env: map[string]string{Variable(c.key): c.written}},
		} {
			got, err := load(t, given.file, given.flags, given.env)
			if got[c.key].Text != c.want || err != nil {
				t.Errorf("%s, %s: got %q, %v; want %q", c.written, way, got[c.key].Text, err, c.want)
			}
		}
	}
}

func TestTextThatLooksLikeANumberIsLeftAlone(t *testing.T) {
	got, err := load(t, `secret = "0x10"`, map[string]string{}, nil)
	if got["secret"].Text != "0x10" || err != nil {
		t.Errorf("got %q, %v", got["secret"].Text, err)
	}
}

func TestAMistakeHasItsLineAndAWayOut(t *testing.T) {
	for content, want := range map[string]string{
		"\nlisen = 'x'":                `p.toml:2: unknown key "lisen"; did you mean "listen"?`,
		"tls_key = 'x'":                `did you mean "tls-key"?`,
		"LISTEN = 'x'":                 `did you mean "listen"?`,
		"[limits]\r\n\r\nidel = '1h'":  `p.toml:3: unknown key "limits.idel"; did you mean "limits.idle"?`,
		"\nlimits.idel = '1h'":         `p.toml:2: unknown key "limits.idel"`,
		"\nlimits = {idel = '1h'}":     `p.toml:2: unknown key "limits.idel"`,
		"idle = '1h'":                  `did you mean "limits.idle"?`,
		"[limits]\nlisten = 'x'":       `did you mean "listen", above the first [section]?`,
		"\n[limit]\nidle = '1h'":       `p.toml:2: unknown key "limit"; did you mean the section [limits]?`,
		"[[limits]]\nidle = '1h'":      `p.toml:1: unknown key "limits"`,
		"config = 'other.toml'":        `unknown key "config"`,
		"[listen]":                     `p.toml:1: listen takes a plain value`,
		"db = ['a', 'b']":              `db must be one path`,
		`db = "C:\temp\new.db"`:        `p.toml:1: db has a backslash`,
		`db = "C:\Users\me\p.db"`:      `p.toml:1: a backslash in "double quotes" starts an escape; put a path in 'single quotes'`,
		"\nsecret = 'sesame\xe9'":      `p.toml:2: secret has a character that is not UTF-8`,
		"clock = 2027-02-31T09:00:00Z": `p.toml:1: clock has a number or date that is not valid`,
		"db = 'a'\ndb = 'b'":           `p.toml:2:`,
		"\n\nsecret = sesame":          `p.toml:3:`,
	} {
		_, err := load(t, content, map[string]string{}, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%q gives %v, want %s", content, err, want)
		}
	}
}

func TestFlagsGoAnywhere(t *testing.T) {
	for line, want := range map[string]Arguments{
		"--db a admin -listen=b grant Ada --db c": {
			Words: []string{"admin", "grant", "Ada"}, Flags: map[string]string{"db": "c", "listen": "b"},
		},
		"--trusted a serve --trusted b,c": {Words: []string{"serve"}, Flags: map[string]string{"trusted": "a,b,c"}},
		"backup -- --db -h":               {Words: []string{"backup", "--db", "-h"}, Flags: map[string]string{}},
		"backup - --help":                 {Words: []string{"backup", "-"}, Flags: map[string]string{}, Help: true},
	} {
		got, err := ParseArguments(someSettings(), strings.Fields(line))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", line, err, diff)
		}
	}
	for line, want := range map[string]string{
		"---db": "not how a flag", "--db a -=b": "not how a flag", "--dv=a x": "did you mean --db?",
		"--db": "--db needs a value", "--limits.idle 1h": "not a flag", "--zebra": "--help lists them",
	} {
		if _, err := ParseArguments(someSettings(), strings.Fields(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", line, err, want)
		}
	}
}
