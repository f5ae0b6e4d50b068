package mud

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
)

// Seed returns random bytes that depend only on the server's secret, the
// module's name and the label, so that reading the source gives nothing away.
func (h *Host) Seed(label string) [32]byte {
	mac := hmac.New(sha256.New, h.server.secret)
	mac.Write([]byte(h.module.Name + "\x00" + label))
	return [32]byte(mac.Sum(nil))
}

// RandomSeed returns dice that nobody can foresee.
func (s *Server) RandomSeed() (seed [32]byte) {
	if s.chance != nil {
		return s.chance()
	}
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}

// loadSecret takes the operator's secret, or else the one made at first start.
func (s *Server) loadSecret(h *Host) error {
	secrets := NewCollection[string](h, "secret")
	s.secret = []byte(h.Setting("secret"))
	if len(s.secret) > 0 {
		return nil
	}
	return h.Update(func(tx *Tx) error {
		secret, found, err := secrets.Get(tx, "seeds")
		if err == nil && !found {
			secret = rand.Text()
			err = secrets.Put(tx, "seeds", secret)
		}
		s.secret = []byte(secret)
		return err
	})
}
