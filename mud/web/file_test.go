package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/mud/private/textfile"
)

func TestALoadedFileIsReadAsAtTheConsole(t *testing.T) {
	const limit = 2000
	s := start(t, settings{"limits.body": fmt.Sprint(limit)})
	cookie := s.cookie("guest", "")
	for content, wantRead := range map[string]bool{
		"\xef\xbb\xbfé\r\n.\r\n": true,
		"a\rb\u00a0c\x1a":        true,
		"caf\xe9":                true,
		"\xfe\xff\x00a\x00\n":    true,
		"\xff\xfea\x00" + strings.Repeat("\r\x00\n\x00", limit-1): true,
		"\xff\xfea\x00" + strings.Repeat("\r\x00\n\x00", limit):   false,
		"a\x00b\x00":   false,
		"\x00a\x00b":   false,
		`{\rtf1 text}`: false,
	} {
		path := filepath.Join(t.TempDir(), "program.mm")
		check(t, os.WriteFile(path, []byte(content), 0o600))
		want, err := textfile.Read(path, limit)
		if err != nil {
			want = fmt.Sprintln("it", err)
		}
		got := s.post("file", content, "Cookie", cookie)
		if got.body != want || (got.status == http.StatusOK) != wantRead {
			t.Errorf("%.40q: status %d, %.80q, want %.80q", content, got.status, got.body, want)
		}
	}
	wantAll(t, s.post("file", " \r\n", "Cookie", cookie).body, "it is empty")
	wantAll(t, s.post("file", "a").body, "logged out")
	wantAll(t, s.post("file", "a", "Cookie", cookie, "Origin", "https://other.example").body, "may not play here")
	wantAll(t, statusLine(t, s.open("POST /door/file HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\n")), "413")
}
