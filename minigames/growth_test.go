package minigames_test

import (
	"bytes"
	"fmt"
	"io"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/text"
	"github.com/parlor-mud/parlor/persist"
)

// A script is a connection that types what next gives it, until that is "".
type script struct {
	next     func() string
	want     string // every reply after the first must hold this
	unwanted string // and none may hold this
	skip     int    // more replies that need not
	b        *testing.B
	sent     int
}

func (s *script) ReadLine() (string, error) {
	line := s.next()
	if s.sent++; line == "" {
		return "", io.EOF
	}
	return line, nil
}

func (s *script) Write(drawn []byte, prompt mud.Prompt) error {
	wrong := !bytes.Contains(drawn, []byte(s.want)) || s.unwanted != "" && bytes.Contains(drawn, []byte(s.unwanted))
	if s.sent > s.skip && prompt.Kind == mud.PromptCommand && wrong {
		s.b.Errorf("want %q, and not %q, in %s", s.want, s.unwanted, drawn)
	}
	return nil
}

func (*script) Draw(out []byte, doc text.Doc, t mud.Terminal) []byte { return t.Draw(out, doc) }
func (*script) Terminal() mud.Terminal                               { return mud.Terminal{} }
func (*script) Addr() netip.Addr                                     { return netip.Addr{} }
func (*script) Close() error                                         { return nil }

func lines(commands ...string) func() string {
	return func() (line string) {
		if len(commands) > 0 {
			line, commands = commands[0], commands[1:]
		}
		return line
	}
}

func playerName(n int) string {
	return "P" + strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprintf("%06d", n))
}

// roomForACrowd is needed since every script has the same address.
func roomForACrowd() map[string]string {
	return map[string]string{"limits.connections_per_address": "1000"}
}

// An aged is a server in which every account has won today, and one, Veteran,
// has won on each day of its history.
type aged struct {
	b       *testing.B
	path    string
	modules []mud.Module
	day     atomic.Int64
	db      *persist.DB
	server  *mud.Server
}

func newAged(b *testing.B, modules ...mud.Module) *aged {
	a := &aged{b: b, path: filepath.Join(b.TempDir(), "db"), modules: modules}
	a.start()
	b.Cleanup(func() { _ = a.db.Close() })
	return a
}

func age(b *testing.B, accounts, days int) *aged {
	a := newAged(b, newToy(b).module())
	win := func(name string) { a.server.Play(&script{next: lines("toy start", "toy do win")}, name) }
	for range days {
		a.day.Add(1)
		win("Veteran")
	}
	var joined atomic.Int64
	var crowd sync.WaitGroup
	for range 500 {
		crowd.Go(func() {
			for n := int(joined.Add(1)); n < accounts; n = int(joined.Add(1)) {
				win(playerName(n))
			}
		})
	}
	crowd.Wait()
	a.play(fmt.Sprint("Streak: ", days), "toy stats")
	a.play("Won: 1", "toy stats "+playerName(accounts-1))
	a.play("Moves: ", "toy level 1")
	return a
}

func (a *aged) start() {
	var err error
	a.db, err = persist.Open(a.path)
	if err == nil {
		now := func() time.Time { return january(int(a.day.Load()), 12, 0) }
		a.server, err = mud.New(mud.Options{DB: a.db, Offline: true, Now: now, Settings: roomForACrowd()}, a.modules...)
	}
	if err != nil {
		a.b.Fatal(err)
	}
}

func (a *aged) restart() {
	_ = a.db.Close()
	a.start()
}

func (a *aged) play(want string, commands ...string) {
	a.server.Play(&script{b: a.b, want: want, next: lines(commands...)}, "Veteran")
}

// batch is how many times a job is done between readings of the clock.
const batch = 100

func each(want string, commands ...string) func(*aged) {
	return func(a *aged) { a.play(want, slices.Repeat(commands, batch/len(commands))...) }
}

func repeated(once func(*aged)) func(*aged) {
	return func(a *aged) {
		for range batch {
			once(a)
		}
	}
}

// compare times a job on a young and an old server. They take turns, so that noise slows both alike.
func compare(b *testing.B, servers []*aged, name string, job func(*aged)) {
	b.Run(name, func(b *testing.B) {
		var took [2]time.Duration
		for b.Loop() {
			for i, a := range servers {
				start := time.Now()
				job(a)
				took[i] += time.Since(start)
			}
		}
		b.ReportMetric(float64(took[0].Microseconds())/float64(b.N*batch), "young-µs")
		b.ReportMetric(float64(took[1].Microseconds())/float64(b.N*batch), "old-µs")
		b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
	})
}

// BenchmarkGrowth times what must not slow down as a server ages. Login leaves out
// the password hash, whose constant cost would hide any growth.
func BenchmarkGrowth(b *testing.B) {
	servers := []*aged{age(b, 10_000, 30), age(b, 100_000, 3000)}
	compare(b, servers, "start-up", repeated((*aged).restart))
	compare(b, servers, "login", repeated(func(a *aged) { a.play("") }))
	compare(b, servers, "move", each("Moves: ", "toy do a", "toy undo"))
	compare(b, servers, "stats", each("Streak: ", "toy stats"))
	compare(b, servers, "top", each("won in 1 move", "toy top"))
}
