package telnet

import (
	"crypto/tls"
	"errors"
	"fmt"
	"sync/atomic"
)

// A keyPair is the certificate that new TLS connections are shown.
type keyPair struct {
	certFile, keyFile string
	current           atomic.Pointer[tls.Certificate]
}

func (p *keyPair) load() error {
	if p.certFile == "" || p.keyFile == "" {
		return errors.New("--tls-listen needs both --tls-cert and --tls-key")
	}
	certificate, err := tls.LoadX509KeyPair(p.certFile, p.keyFile)
	if err != nil {
		return fmt.Errorf("cannot use the certificate %s (--tls-cert) with the key %s (--tls-key): %w", p.certFile, p.keyFile, err)
	}
	p.current.Store(&certificate)
	return nil
}

func (p *keyPair) reload() error {
	if err := p.load(); err != nil {
		return fmt.Errorf("%w; the old certificate stays in use", err)
	}
	return nil
}

func (p *keyPair) config() *tls.Config {
	return &tls.Config{
		MinVersion:     tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return p.current.Load(), nil },
	}
}
