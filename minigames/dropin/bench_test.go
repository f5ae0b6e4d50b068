package dropin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/whatevle"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

func bothWays(b *testing.B, measure func(*testing.B, *mudtest.Server)) {
	b.Run("compiled", func(b *testing.B) { measure(b, mudtest.Start(b, minigames.Module(whatevle.New()))) })
	b.Run("file", func(b *testing.B) { measure(b, start(b, files{"w.wasm": inGo(b, "../whatevle")}, nil).Server) })
}

// BenchmarkMove times a lone player's guess, from the socket to the disk and back.
// It plays practice puzzles, so that few moves are ones that the server has seen.
func BenchmarkMove(b *testing.B) {
	bothWays(b, func(b *testing.B, s *mudtest.Server) {
		ada := s.Join("Ada")
		guesses := []string{"aahed", "zebus", "yucks", "oxbow", "jinns"}
		for i := 0; b.Loop(); i++ {
			if i%len(guesses) == 0 {
				b.StopTimer()
				ada.Do("whatevle giveup")
				ada.Do("whatevle practice")
				b.StartTimer()
			}
			ada.Send("whatevle guess " + guesses[i%len(guesses)])
			ada.Expect("\n> ")
		}
	})
}

// BenchmarkCrowd reports the resident memory of the sandboxes, once 1,000 players
// have each made three moves at the same time. Use -benchtime 1x.
func BenchmarkCrowd(b *testing.B) {
	s := start(b, files{"w.wasm": inGo(b, "../whatevle")}, map[string]string{"limits.connections_per_address": "2000"})
	var players []*mudtest.Client
	for i := range 1000 {
		players = append(players, s.Join(fmt.Sprintf("P%c%c%c", 'a'+i/100, 'a'+i/10%10, 'a'+i%10)))
	}
	before := resident(b, "self")
	for b.Loop() {
		for _, command := range []string{"practice", "guess crane", "guess moist", "guess pluck"} {
			for _, player := range players {
				player.Send("whatevle " + command)
			}
			for _, player := range players {
				player.Do()
			}
		}
	}
	b.ReportMetric(resident(b, "self")-before, "server-MiB")
	b.ReportMetric(sandboxes(b), "sandbox-MiB")
}

// BenchmarkWarmStart times a restart with ten guests, up to the first board of one.
func BenchmarkWarmStart(b *testing.B) {
	ten := files{}
	for i := range 10 {
		wasm := regexp.MustCompile("whatevle").ReplaceAll(inGo(b, "../whatevle"), fmt.Appendf(nil, "whatevl%c", 'a'+i))
		ten[strconv.Itoa(i)+".wasm"] = wasm
	}
	s := start(b, ten, nil)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s.Restart()
		}
	})
	b.Run("first board", func(b *testing.B) {
		for b.Loop() {
			s.Restart()
			s.Join("Ada").Want("whatevlj start", "whatevlj guess")
		}
	})
}

func status(process, field string) float64 {
	content, _ := os.ReadFile(filepath.Join("/proc", process, "status"))
	if match := regexp.MustCompile(field + `:\s+(\d+)`).FindSubmatch(content); match != nil {
		n, _ := strconv.ParseFloat(string(match[1]), 64)
		return n
	}
	return 0
}

func resident(b *testing.B, process string) float64 {
	kib := status(process, "VmRSS")
	if kib == 0 {
		b.Skip("it reads /proc")
	}
	return kib / 1024
}

func sandboxes(b *testing.B) (mib float64) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range processes {
		if process := filepath.Base(path); int(status(process, "PPid")) == os.Getpid() {
			mib += resident(b, process)
		}
	}
	return mib
}
