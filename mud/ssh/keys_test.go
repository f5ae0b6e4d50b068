package ssh_test

import (
	"errors"
	"io"
	"os"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	door "github.com/parlor-mud/parlor/mud/ssh"
)

func TestKeysAreAttachedListedAndRemoved(t *testing.T) {
	s, laptop, phone := start(t, map[string]string{"limits.ssh_keys": "2"}), newKey(t), newKey(t)
	c := connect(t, s, laptop)
	contains(t, c.logIn("alice"), "Type key add")
	c.want("key", "no SSH keys", "key add")
	c.want("key add "+string(ssh.MarshalAuthorizedKey(phone.PublicKey())[:80]), "Only the key that you came with")
	c.want("key add 2", "not a number")
	c.want("KEY ADD My Laptop", "is attached", ssh.FingerprintSHA256(laptop.PublicKey()))
	c.want("key add", "already")
	c.quit()
	attach(t, s, "alice", phone)

	c = connect(t, s, newKey(t))
	c.logIn("alice")
	c.want("key add", "as many keys as are allowed, which is 2")
	c.quit()

	s.Restart()
	connect(t, s, phone).arrivesAs("Alice")
	alice := s.Join("alice")
	alice.Want("keys", "1. My Laptop, ssh-ed25519, added 2027-01-15", "2. ssh-ed25519", ssh.FingerprintSHA256(phone.PublicKey()))
	alice.Want("key add", "did not come with")
	alice.Want("key list please", "Type key list")
	for _, which := range []string{"", "0", "3", "1 2", "tablet"} {
		alice.Want("key remove "+which, "Nothing was removed")
	}
	alice.Want("key remove my laptop", "removed", ssh.FingerprintSHA256(laptop.PublicKey()))
	connect(t, s, laptop).arrivesAs("")

	waiting := open(t, s, clientConfig(t, "anyone", phone))
	alice.Want("key remove 1", "removed")
	waiting.start().arrivesAs("")
}

func TestAKeyHasOneOwnerWhoCanBeSomeoneElse(t *testing.T) {
	s, key := start(t), newKey(t)
	c := connect(t, s, key)
	c.until("a new one to join") // it came before the key was anyone's
	attach(t, s, "ally", key)
	_, err := s.MUD().Rename("ally", "Alice")
	must(t, err)
	c.logIn("bob")
	c.want("key add", "logs in as Alice")
	c.quit()

	open(t, s, clientConfig(t, "bob", key)).start().arrivesAs("Alice")
	open(t, s, clientConfig(t, "NoKey", key)).start().arrivesAs("")
}

// A borrowed key is a public key with the wrong private one, or with none.
type borrowed struct {
	public  ssh.PublicKey
	private ssh.Signer
}

func (b borrowed) PublicKey() ssh.PublicKey { return b.public }

func (b borrowed) Sign(random io.Reader, data []byte) (*ssh.Signature, error) {
	if b.private == nil {
		return nil, errors.New("no private key")
	}
	return b.private.Sign(random, data)
}

func TestOnlyAProvedKeyCounts(t *testing.T) {
	s, alices, strangers := start(t), newKey(t), newKey(t)
	attach(t, s, "alice", alices)
	if _, err := shakeHands(t, s, clientConfig(t, "anyone", borrowed{alices.PublicKey(), strangers})); err == nil {
		t.Error("a wrong signature was taken")
	}
	open(t, s, clientConfig(t, "anyone", borrowed{public: alices.PublicKey()})).start().arrivesAs("")

	c := connect(t, s, borrowed{public: strangers.PublicKey()})
	c.logIn("bob")
	c.want("key add", "did not come with")
}

func TestANewPasswordSuspendsKeys(t *testing.T) {
	s, own, other := start(t), newKey(t), newKey(t)
	attach(t, s, "alice", own)
	attach(t, s, "alice", other)
	within := connect(t, s, other)
	within.until("\n> ")
	must(t, s.MUD().SetPassword(t.Context(), "alice", mudtest.Password))
	contains(t, within.rest(), "Your password has been changed")

	c := connect(t, s, own)
	contains(t, c.logIn("alice"), "once you have logged in with Alice's password", "works again")
	count(t, c.want("key"), "needs your password", 1)
	c.quit()
	connect(t, s, own).arrivesAs("Alice")

	c = connect(t, s, other)
	c.logIn("bob") // which is not the password that it needs
	c.quit()
	connect(t, s, other).arrivesAs("")
}

func TestTheOperatorsNewPasswordEndsEveryWayIn(t *testing.T) {
	s, thiefs := start(t), newKey(t)
	attach(t, s, "alice", thiefs)
	unstarted := open(t, s, clientConfig(t, "anyone", thiefs))
	atPassword := connect(t, s)
	atPassword.send("alice\r")
	atPassword.until("Password: ")
	playing := connect(t, s, thiefs)
	playing.until("\n> ")

	must(t, s.MUD().SetPassword(t.Context(), "alice", "another one"))
	playing.until("this connection is closing")
	if _, err := playing.conn.NewSession(); err == nil {
		t.Error("the connection was given a second session")
	}
	if errors.Is(playing.conn.Wait(), os.ErrDeadlineExceeded) {
		t.Error("the connection stayed open")
	}
	unstarted.start().arrivesAs("")
	atPassword.send(mudtest.Password + "\r")
	atPassword.until("Wrong password")
	connect(t, s, thiefs).arrivesAs("")
}

// The key is asked for while the new password is being stored, so it waits for the same commit.
func TestAKeyCannotBeAttachedAsThePasswordChanges(t *testing.T) {
	storing, asked := make(chan struct{}), make(chan struct{})
	slow := mud.Module{Name: "slow", Setup: func(h *mud.Host) error {
		mud.Guard(h, func(mud.Revoking) error {
			close(storing)
			<-asked
			return nil
		})
		return nil
	}}
	s := mudtest.StartWith(t, mudtest.Config{Modules: []mud.Module{door.Module(), slow}, Settings: map[string]string{"ssh": "127.0.0.1:0"}})
	key := newKey(t)
	thief := connect(t, s, key)
	thief.logIn("alice")
	go func() {
		defer close(asked)
		<-storing
		_, _ = io.WriteString(thief.out, "key add\r") // a failure shows in what is read
		for range 20 {                                // each answer shows that the door has read on
			_, _, _ = thief.conn.SendRequest("keepalive@openssh.com", true, nil)
		}
	}()
	must(t, s.MUD().SetPassword(t.Context(), "alice", "another one"))
	contains(t, thief.rest(), "Your password has been changed")
	s.Restart()
	connect(t, s, key).arrivesAs("")
}

func TestAKeyCannotBeAttachedAfterOnesOwnNewPassword(t *testing.T) {
	c := connect(t, start(t), newKey(t))
	c.logIn("alice")
	c.want("password\r"+mudtest.Password+"\ranother one\ranother one", "is changed")
	c.want("key add", "Connect again")
}

func TestKeysGoWithTheirAccount(t *testing.T) {
	s, key := start(t), newKey(t)
	attach(t, s, "alice", key)
	alice := s.Join("alice")
	alice.Send("deleteaccount", mudtest.Password)
	contains(t, alice.Closed(), "is deleted")
	s.Join("alice").Want("key", "no SSH keys")
	attach(t, s, "bob", key)
	count(t, s.Log(), "level=ERROR", 0)
}

func TestKeysFollowARename(t *testing.T) {
	s, key := start(t), newKey(t)
	attach(t, s, "alice", key)
	_, err := s.MUD().Rename("alice", "Alicia")
	must(t, err)
	s.Join("alice").Want("key", "no SSH keys")
	connect(t, s, key).arrivesAs("Alicia")
}

func TestBansApply(t *testing.T) {
	s, key := start(t), newKey(t)
	attach(t, s, "alice", key)
	admin := s.Join("ada")
	must(t, s.MUD().SetAdmin("ada", true))
	for _, target := range []string{"127.0.0.1", "alice"} {
		admin.Want("ban "+target, "banned")
		c := connect(t, s, key)
		if exit, ok := errors.AsType[*ssh.ExitError](c.session.Wait()); !ok || exit.ExitStatus() != 1 {
			t.Errorf("with %s banned, the session ended with %v", target, exit)
		}
		contains(t, c.rest(), "banned")
		admin.Want("unban "+target, "no longer")
	}
}
