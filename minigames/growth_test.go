package minigames_test

import (
	"fmt"
	"io"
	"net/netip"
	"path/filepath"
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
	next func() string
	want string // every reply after the first must hold this
	b    *testing.B
	sent int
}

func (s *script) ReadLine() (string, error) {
	line := s.next()
	if s.sent++; line == "" {
		return "", io.EOF
	}
	return line, nil
}

func (s *script) Write(drawn []byte, prompt mud.Prompt) error {
	if s.sent > 0 && prompt.Kind == mud.PromptCommand && !strings.Contains(string(drawn), s.want) {
		s.b.Errorf("want %q in %s", s.want, drawn)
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

// BenchmarkGrowth times what must not slow down as a server ages. Every account
// has won today, and one has won on each day of its history. Login leaves out
// the password hash, whose constant cost would hide any growth.
func BenchmarkGrowth(b *testing.B) {
	for _, size := range []struct{ accounts, days int }{{10_000, 30}, {100_000, 3000}} {
		b.Run(fmt.Sprintf("accounts=%d,days=%d", size.accounts, size.days), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "db")
			var day atomic.Int64
			start := func() (*mud.Server, *persist.DB) {
				db, err := persist.Open(path)
				if err != nil {
					b.Fatal(err)
				}
				now := func() time.Time { return january(int(day.Load()), 12, 0) }
				server, err := mud.New(mud.Options{DB: db, Offline: true, Now: now}, newToy(b).module())
				if err != nil {
					b.Fatal(err)
				}
				return server, db
			}
			server, db := start()
			win := func(name string) { server.Play(&script{next: lines("toy start", "toy do win")}, name) }
			for range size.days {
				day.Add(1)
				win("Veteran")
			}
			var joined atomic.Int64
			var crowd sync.WaitGroup
			for range 500 {
				crowd.Go(func() {
					for n := int(joined.Add(1)); n < size.accounts; n = int(joined.Add(1)) {
						win(playerName(n))
					}
				})
			}
			crowd.Wait()
			server.Play(&script{next: lines("toy level 1")}, "Veteran")

			repeat := func(name, want string, commands ...string) {
				b.Run(name, func(b *testing.B) {
					n := 0
					server.Play(&script{b: b, want: want, next: func() string {
						if n++; n > b.N {
							return ""
						}
						return commands[n%len(commands)]
					}}, "Veteran")
					server.Play(&script{next: lines("toy clear")}, "Veteran")
				})
			}
			repeat("move", "Moves: ", "toy undo", "toy do a")
			repeat("stats", fmt.Sprint("Streak: ", size.days), "toy stats")
			repeat("top", "won in 1 move", "toy top")
			b.Run("login", func(b *testing.B) {
				for b.Loop() {
					server.Play(&script{next: lines()}, "Veteran")
				}
			})
			b.Run("start-up", func(b *testing.B) {
				for b.Loop() {
					_ = db.Close()
					_, db = start()
				}
			})
			_ = db.Close()
		})
	}
}
