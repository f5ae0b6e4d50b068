package ssh

import (
	"errors"
	"io"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// keylessUser is the user name that asks for no key to be tried.
	keylessUser = "nokey"
	// mostTries allows for an agent that is full of keys.
	mostTries = 20
	// humanTime is the least that a proof takes if it needs a passphrase or a touch.
	humanTime = time.Second
)

var errTryAnother = errors.New("try another key or method")

// A key is a public key that the client has proved it holds. The zero key is none.
type key struct {
	Fingerprint string `json:"fingerprint"`
	Type        string `json:"type"`
}

func keyOf(public ssh.PublicKey) key {
	if certificate, ok := public.(*ssh.Certificate); ok {
		public = certificate.Key // which is what signs
	}
	return key{ssh.FingerprintSHA256(public), public.Type()}
}

// An authenticator follows one handshake. Everyone is let through; all that
// is settled here is which key, if any, they hold.
//
// A client offers its keys one by one and stops at the first that is taken. To
// refuse the unknown ones would leave a newcomer with none to attach, and to take
// the first would miss an attached one behind it. So an unknown key is proved
// and then called a partial success. OpenSSH goes on to offer its other keys,
// of which only an attached one is taken, and comes round to the first again.
type authenticator struct {
	door      *door
	addr      netip.Addr
	proved    key
	offeredAt time.Time
	shaken    atomic.Bool
}

func (a *authenticator) config() *ssh.ServerConfig {
	ways := a.ways()
	config := &ssh.ServerConfig{
		ServerVersion: "SSH-2.0-Parlor", MaxAuthTries: mostTries, NoClientAuth: true,
		NoClientAuthCallback: func(client ssh.ConnMetadata) (*ssh.Permissions, error) {
			if strings.EqualFold(client.User(), keylessUser) {
				return nil, nil
			}
			return nil, errTryAnother
		},
		PublicKeyCallback: ways.PublicKeyCallback, VerifiedPublicKeyCallback: a.verified,
		KeyboardInteractiveCallback: ways.KeyboardInteractiveCallback, PasswordCallback: ways.PasswordCallback,
	}
	config.AddHostKey(a)
	return config
}

// ways has two that ask nothing and prove nothing, for a client that is out of keys.
func (a *authenticator) ways() ssh.ServerAuthCallbacks {
	return ssh.ServerAuthCallbacks{
		PublicKeyCallback:           a.offered,
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) { return nil, nil },
		PasswordCallback:            func(ssh.ConnMetadata, []byte) (*ssh.Permissions, error) { return nil, nil },
	}
}

// offered says whether a key is worth proving. Anyone can offer any key.
func (a *authenticator) offered(_ ssh.ConnMetadata, public ssh.PublicKey) (*ssh.Permissions, error) {
	if k := keyOf(public); a.proved != (key{}) && k != a.proved && !a.isAttached(k) {
		return nil, errTryAnother
	}
	a.offeredAt = a.door.host.Now()
	return nil, nil
}

// verified is called once the client has signed with a key.
func (a *authenticator) verified(client ssh.ConnMetadata, public ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
	first := a.proved == key{}
	a.proved = keyOf(public)
	// Other clients do not come round again, and a person should not be asked twice.
	comesRound := strings.HasPrefix(string(client.ClientVersion()), "SSH-2.0-OpenSSH") && a.door.host.Now().Sub(a.offeredAt) < humanTime
	if first && comesRound && !a.isAttached(a.proved) {
		return nil, &ssh.PartialSuccessError{Next: a.ways()}
	}
	return nil, nil
}

func (a *authenticator) isAttached(k key) bool {
	_, found, _ := a.door.keys.find(k) // a failure comes again, and is logged, at admission
	return found
}

// PublicKey is the host's.
func (a *authenticator) PublicKey() ssh.PublicKey { return a.door.hostKey.PublicKey() }

// Sign signs with the host key. That is done once in each key exchange, so it is
// where those after the first, which a client may ask for at will, are counted.
func (a *authenticator) Sign(random io.Reader, data []byte) (*ssh.Signature, error) {
	if a.shaken.Swap(true) && !a.door.limiter.mayShakeHands(a.addr) {
		a.door.limiter.warn(a.addr, tooManyHandshakes)
		return nil, errors.New("too many key exchanges")
	}
	return a.door.hostKey.Sign(random, data)
}
