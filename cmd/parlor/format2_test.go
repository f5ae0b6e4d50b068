//go:build unix

package main

import (
	"bufio"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	format2 = "testdata/format2.parlor"
	// format2Cookie is what the browser of that file's guest holds.
	format2Cookie = "testdata/format2.cookie"
)

// startWithEveryDoor starts a server that keeps a secret of its own making.
func (s *site) startWithEveryDoor(clock string) *server {
	s.t.Helper()
	return s.start("--trusted", "127.0.0.1", "--clock", clock, "--web", "127.0.0.1:0", "--ssh", "127.0.0.1:0")
}

// recordFormat2 is how the file was made. It runs only if the file is missing.
func recordFormat2(t *testing.T) {
	s := newSite(t)
	v := s.startWithEveryDoor("2027-01-15T12:00:00Z")
	alice, bob, ann, ben := v.join("Alice"), v.join("Bob"), v.join("Ann"), v.join("Ben")
	s.ok("admin", "grant", "Alice")
	cookie := v.postForm("guest", "", nil)

	keyed := v.dialSSH()
	fmt.Fprintf(keyed, "Kim\r%s\r%s\rkey add laptop\rchat off\rquit\r", password, password)
	has(t, keyed.rest(), "Your key is attached")

	eventually(t, "Kim has left", func() bool { return strings.Contains(v.log.String(), "logout player=Kim") })
	has(t, alice.do("tell Kim The kettle is on."), "next")
	alice.doAll("mute Kim 3d too loud", "ban 192.0.2.0/24 1w spam", "motd Mind the cat.", "ignore Ben",
		"mystery save peek if dead { post flare }", "nim level 1", "nim giveup",
		"dig northwest The Snug", "northwest", "describe Just room for two.", "create a brass lamp", "get lamp")
	alice.followHints("nim level 2")
	alice.followHints("mystery start")
	ann.doAll("whatevle start", "whatevle giveup")
	alice.doAll("whatevle start", "whatevle guess "+ann.answer("whatevle"))
	bob.doAll("whatevle start", "whatevle guess crane", "whatevle guess moldy", "whodunit start", "pinning level 1", "pinning hint",
		"soldiers level 2", "soldiers place c2 c3-e3", "soldiers jump c2")
	v.join("Lee").do("lasertag start")
	ann.do("sit liars")
	ben.doAll("sit liars", "liars bot")
	ann.do("liars start")
	has(t, ann.do("liars bid 2 3"), "You bid")

	s.ok("backup", "made")
	must(t, errors.Join(os.WriteFile(format2, []byte(s.read("made")), 0o644), os.WriteFile(format2Cookie, []byte(cookie), 0o644)))
}

// postForm posts one of the page's forms, and returns the cookie that comes back.
func (v *server) postForm(name, cookie string, form url.Values) string {
	v.t.Helper()
	request, err := http.NewRequest(http.MethodPost, find(v.t, v.welcome, `Browser +(\S+)`)+"door/"+name, strings.NewReader(form.Encode()))
	must(v.t, err)
	request.Host = "localhost" // with no port, since that is part of the cookie's name
	request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Cookie": {cookie}, "Connection": {"close"}}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	must(v.t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusNoContent {
		v.t.Fatalf("%s gives %s", name, response.Status)
	}
	cookie, _, _ = strings.Cut(response.Header.Get("Set-Cookie"), ";")
	return cookie
}

// An sshClient types through SSH and reads as a client does.
type sshClient struct {
	client
	keys io.Writer
}

func (c sshClient) Write(p []byte) (int, error) { return c.keys.Write(p) }

// dialSSH always offers the same key.
func (v *server) dialSSH() sshClient {
	v.t.Helper()
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	must(v.t, err)
	conn, err := ssh.Dial("tcp", "127.0.0.1:"+find(v.t, v.welcome, `With SSH +ssh.* -p (\d+)`), &ssh.ClientConfig{
		User: "parlor", Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, Timeout: patience,
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			has(v.t, v.welcome, ssh.FingerprintSHA256(key))
			return nil
		},
	})
	must(v.t, err)
	timeout := time.AfterFunc(patience, func() { _ = conn.Close() })
	v.t.Cleanup(func() { timeout.Stop(); _ = conn.Close() })
	session, err := conn.NewSession()
	must(v.t, err)
	keys, err := session.StdinPipe()
	must(v.t, err)
	screen, err := session.StdoutPipe()
	must(v.t, errors.Join(err, session.RequestPty("dumb", 24, 200, nil), session.Shell()))
	return sshClient{client{t: v.t, in: bufio.NewReader(screen)}, keys}
}

func TestFormat2OpensAndPlaysOn(t *testing.T) {
	if _, err := os.Stat(format2); errors.Is(err, fs.ErrNotExist) && os.Getenv("UPDATE_GOLDEN") != "" {
		recordFormat2(t)
	}
	t.Parallel()
	s := siteWith(t, format2)
	s.ok("check")
	v := s.startWithEveryDoor("2027-01-15T12:05:00Z")

	ben := v.join("Ben")
	has(t, ben.do("liars board"), "2x3", "It is your turn.")
	has(t, ben.do("liars call"), "You call Ann a liar!")

	alice, bob := v.join("Alice"), v.join("Bob")
	has(t, alice.do("look\r\ninventory"), "The Snug Just room for two.", "a brass lamp")
	has(t, alice.do("bans"), "Kim", "too loud", "192.0.2.0/24", "spam")
	has(t, alice.do("ignore"), "Ben")
	has(t, alice.do("mystery show peek"), "post flare")
	has(t, alice.do("nim level 1"), "Result: lost")
	has(t, alice.do("nim level 2"), "Result: won")
	for _, game := range []string{"mystery", "whatevle"} {
		has(t, alice.do(game+" stats"), "Played: 1", "Won: 1", "Streak: 1")
		has(t, bob.do(game+" top"), "1. Alice")
	}

	has(t, bob.do("jump e3-c3-c5"), "Result: won", "perfect") // a verb by itself goes to the game that he was at
	has(t, bob.do("whatevle guess "+alice.answer("whatevle")), "Result: won in 3 guesses")
	has(t, bob.followHints("pinning level 1"), "Result: won")
	has(t, bob.followHints("whodunit start"), "Result: won")
	has(t, v.join("Lee").do("inventory"), "carrying nothing")

	keyed := v.dialSSH()
	fmt.Fprint(keyed, "key\rquit\r")
	has(t, keyed.rest(), "logged you in as Kim", "laptop", "The kettle is on.", "muted", "Mind the cat.")

	cookie, err := os.ReadFile(format2Cookie)
	must(t, err)
	v.postForm("signup", string(cookie), url.Values{"username": {"Gus"}, "password": {password}})
	has(t, s.ok("export"), `"thing":"player/5","name":"Gus"`) // who was Guest5
	lacks(t, v.log.String(), "level=ERROR")
}
