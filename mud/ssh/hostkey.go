package ssh

import (
	"crypto/ed25519"
	"crypto/rand"
	"fmt"

	"golang.org/x/crypto/ssh"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/persist"
)

// A hostKey is how clients know the server again.
type hostKey struct{ ssh.Signer }

// HostKeyFingerprint returns the key's fingerprint as OpenSSH shows it.
func (k hostKey) HostKeyFingerprint() string { return ssh.FingerprintSHA256(k.PublicKey()) }

// loadHostKey makes the key at first start. It is kept in the database, so that
// a backup keeps it, and owes nothing to the secret that servers may share.
func loadHostKey(h *mud.Host) (hostKey, error) {
	seeds := mud.NewCollection[[]byte](h, "hostkey")
	var seed []byte
	err := h.Update(func(tx *mud.Tx) (err error) {
		var found bool
		seed, found, err = seeds.Get(tx, ssh.KeyAlgoED25519)
		if err != nil || found {
			return err
		}
		seed = make([]byte, ed25519.SeedSize)
		_, _ = rand.Read(seed) // it never fails
		return seeds.Put(tx, ssh.KeyAlgoED25519, seed)
	})
	if err == nil && len(seed) != ed25519.SeedSize {
		err = persist.ErrDamaged
	}
	if err != nil {
		return hostKey{}, fmt.Errorf("cannot load the SSH host key: %w", err)
	}
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed))
	return hostKey{signer}, err
}
