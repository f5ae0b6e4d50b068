package mud

import (
	"io"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// A flood is a connection that types one line so many times, and hangs up.
type flood struct {
	line string
	left int
}

func (f *flood) ReadLine() (string, error) {
	f.left--
	if f.left < 0 {
		return "", io.EOF
	}
	return f.line, nil
}

func (*flood) Terminal() Terminal                               { return Terminal{} }
func (*flood) Draw(out []byte, doc text.Doc, t Terminal) []byte { return t.Draw(out, doc) }
func (*flood) Write([]byte, Prompt) error                       { return nil }
func (*flood) Addr() netip.Addr                                 { return netip.MustParseAddr("192.0.2.1") }
func (*flood) Close() error                                     { return nil }

// paced runs test on synctest's clock, so that waiting is exact and takes no time.
func paced(t *testing.T, test func(*testing.T, *Host, Player)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := persist.Open(filepath.Join(t.TempDir(), "db"))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = db.Close() }()
		s, err := New(Options{DB: db, Offline: true})
		if err != nil {
			t.Fatal(err)
		}
		defer s.accounts.hasher.Close()
		player, _, err := s.accounts.local("Alice")
		if err != nil {
			t.Fatal(err)
		}
		test(t, s.accounts.host, player)
	})
}

func TestPaceOutlastsAConnection(t *testing.T) {
	for name, c := range map[string]struct {
		line      string
		lines     int
		perSecond float64
	}{
		"commands":   {"help", 94, 20},
		"long lines": {"help" + strings.Repeat(" ", 1000), 94, 5},
		"logins":     {"help", 1, 2},
	} {
		t.Run(name, func(t *testing.T) {
			paced(t, func(t *testing.T, h *Host, player Player) {
				h.Server().ServeAs(&flood{"help", 100}, player, false) // spends the burst
				began, before := time.Now(), h.server.Stats().Commands
				for range 5 {
					h.Server().ServeAs(&flood{c.line, c.lines}, player, false)
				}
				ran := h.server.Stats().Commands - before
				if rate := float64(ran) / time.Since(began).Seconds(); ran != uint64(5*c.lines) || rate > c.perSecond {
					t.Errorf("%d commands ran, at %.1f a second; the limit is %.0f", ran, rate, c.perSecond)
				}
			})
		})
	}
}

func TestAStrangerIsPacedAndThenClosed(t *testing.T) {
	paced(t, func(t *testing.T, h *Host, _ Player) {
		began := time.Now()
		for range 5 {
			f := &flood{"!!", 1000}
			h.Serve(f)
			if f.left != 1000-mostStrangeLines-1 {
				t.Fatalf("%d lines were read", 1000-f.left)
			}
		}
		if took := time.Since(began); took < 4*time.Second {
			t.Errorf("200 lines from one address took %v", took)
		}
	})
}
