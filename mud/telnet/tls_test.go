package telnet_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"maps"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
	"github.com/parlor-mud/parlor/mud/telnet"
	"github.com/parlor-mud/parlor/persist"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCertificate writes a new pair in dir. It returns a client's config that
// trusts that pair alone, and the settings that serve it.
func newCertificate(t *testing.T, dir string) (*tls.Config, map[string]string) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	settings := map[string]string{
		"tls-listen": "127.0.0.1:0", "tls-cert": filepath.Join(dir, "cert.pem"), "tls-key": filepath.Join(dir, "key.pem"),
	}
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	must(t, os.WriteFile(settings["tls-cert"], certPEM, 0o600))
	must(t, os.WriteFile(settings["tls-key"], pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certPEM)
	return &tls.Config{RootCAs: roots, ServerName: "127.0.0.1"}, settings
}

func connectTLS(t *testing.T, s *mudtest.Server, trust *tls.Config) *client {
	t.Helper()
	c := newClient(t, tls.Client(dial(t, s, "tls-listen"), trust))
	c.expect(offers)
	c.until("Name: ")
	return c
}

func TestTLSAndReload(t *testing.T) {
	dir := t.TempDir()
	first, settings := newCertificate(t, dir)
	s := start(t, settings)
	alice := connectTLS(t, s, first)
	alice.signUp("alice")

	second, _ := newCertificate(t, dir)
	connectTLS(t, s, first)
	must(t, s.MUD().Reload())
	connectTLS(t, s, second)

	must(t, os.WriteFile(settings["tls-key"], []byte("half written"), 0o600))
	if err := s.MUD().Reload(); err == nil || !strings.Contains(err.Error(), settings["tls-key"]) {
		t.Errorf("reloading a bad key gave %v", err)
	}
	connectTLS(t, s, second)

	contains(t, alice.do("xquote still here"), `"still here"`)
	alice.send("quit\r\n")
	if goodbye := alice.rest(); goodbye == "" {
		t.Error("no goodbye")
	}
}

func TestAFailedHandshakeIsClosed(t *testing.T) {
	_, settings := newCertificate(t, t.TempDir())
	s := start(t, settings, map[string]string{"limits.login": "50ms"})
	for _, sent := range []string{"", "alice\r\n"} {
		conn := dial(t, s, "tls-listen")
		newClient(t, conn).send(sent)
		if got, err := io.ReadAll(conn); os.IsTimeout(err) || strings.Contains(string(got), "Name") {
			t.Errorf("after %q: got %q, %v", sent, got, err)
		}
	}
}

func TestBadSettingsStopTheStart(t *testing.T) {
	_, good := newCertificate(t, t.TempDir())
	_, other := newCertificate(t, t.TempDir())
	db, err := persist.Open(filepath.Join(t.TempDir(), "parlor.db"))
	must(t, err)
	defer func() { must(t, db.Close()) }()
	for _, bad := range []struct{ key, value, cause string }{
		{"tls-cert", "", "needs both --tls-cert and --tls-key"},
		{"tls-cert", good["tls-cert"] + ".missing", "cert.pem.missing"},
		{"tls-key", other["tls-key"], "does not match"},
		{"limits.subnegotiation", "lots", "limits.subnegotiation"},
	} {
		settings := maps.Clone(good)
		settings["listen"], settings[bad.key] = "off", bad.value
		_, err := mud.New(mud.Options{DB: db, Settings: settings}, telnet.Module())
		if err == nil || !strings.Contains(err.Error(), bad.cause) {
			t.Errorf("with %s = %q, got %v", bad.key, bad.value, err)
		}
	}
}
