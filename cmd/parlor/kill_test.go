//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// sixMisses are plurals, which Whatevle accepts and never has as its answer.
func sixMisses() []string { return []string{"bakes", "cakes", "lakes", "makes", "rakes", "takes"} }

// missesOn counts the guesses on a board, which must be the first few in order.
func missesOn(t *testing.T, board string) (count int) {
	t.Helper()
	letters := strings.ToLower(strings.NewReplacer("[", "", "]", "", "(", "", ")", "", " ", "").Replace(board))
	for i, word := range sixMisses() {
		if strings.Contains(letters, word) {
			count++
			if count != i+1 {
				t.Fatalf("a guess before %s is missing:\n%s", word, board)
			}
		}
	}
	return count
}

func TestAMoveSurvivesAKillJustAfterItsReply(t *testing.T) {
	s := newSite(t)
	v := s.serve()
	ada := v.join("Ada")
	ada.do("whatevle start")
	fmt.Fprint(ada, "whatevle guess bakes\r\n")
	_, err := ada.until("B")
	v.signal(syscall.SIGKILL)
	must(t, err)
	if board := s.serve().join("Ada").do("whatevle board"); missesOn(t, board) != 1 {
		t.Errorf("the guess is gone:\n%s", board)
	}
}

// A table is players who each make six guesses at once, and how far they have got.
type table struct {
	players []*client
	acked   []int
	replies chan struct{}
	playing sync.WaitGroup
}

func play(v *server, count int) *table {
	b := &table{players: v.joinAll("Player", count, nil), acked: make([]int, count), replies: make(chan struct{}, 6*count)}
	for _, c := range b.players {
		c.do("whatevle start")
	}
	for i, c := range b.players {
		b.playing.Go(func() {
			for _, word := range sixMisses() {
				if _, err := c.try("whatevle guess " + word); err != nil {
					return
				}
				b.acked[i]++
				b.replies <- struct{}{}
			}
		})
	}
	return b
}

func (b *table) awaitReplies(t *testing.T, count int) {
	t.Helper()
	for range count {
		select {
		case <-b.replies:
		case <-time.After(patience):
			t.Fatal("the players got no reply")
		}
	}
}

// verify plays each game out, and returns how many guesses it found. The sixth
// guess writes both the attempt and the record, so half of it would show.
func verify(t *testing.T, c *client, least, most, playedBefore int) (found int) {
	t.Helper()
	played := func() int {
		n, _ := strconv.Atoi(find(t, c.do("whatevle stats"), `Played: (\d+)`))
		return n
	}
	board := c.do("whatevle board")
	found = missesOn(t, board)
	if found < least || found > most {
		t.Fatalf("want %d to %d guesses:\n%s", least, most, board)
	}
	if got := played(); got != playedBefore+found/6 {
		t.Fatalf("%d games played, after %d earlier ones and %d guesses", got, playedBefore, found)
	}
	for _, word := range sixMisses()[found:] {
		c.do("whatevle guess " + word)
	}
	if got := played(); got != playedBefore+1 {
		t.Fatalf("%d games played, after %d earlier ones and this", got, playedBefore)
	}
	return found
}

// KILL_ROUNDS sets how many kills there are. Each round is a new day on one database.
func TestKillsAtRandomMomentsLoseNothing(t *testing.T) {
	const players = 8
	rounds, err := strconv.Atoi(cmp.Or(os.Getenv("KILL_ROUNDS"), "4"))
	must(t, err)
	s, dice := newSite(t), rand.New(rand.NewPCG(1, 2))
	var acked, unacked, midPlay int
	for round := range rounds {
		day := time.Date(2027, 1, 1+round, 12, 0, 0, 0, time.UTC).Format(time.RFC3339)
		v := s.serve("--clock", day)
		b := play(v, players)
		b.awaitReplies(t, dice.IntN(6*players-2))
		time.Sleep(time.Duration(dice.IntN(1000)) * time.Microsecond) // to land anywhere in a commit
		v.signal(syscall.SIGKILL)
		b.playing.Wait()
		has(t, s.ok("check"), "ok")

		v = s.serve("--clock", day)
		before := acked
		for i, c := range v.joinAll("Player", players, nil) {
			unacked += verify(t, c, b.acked[i], b.acked[i]+1, round) - b.acked[i]
			acked += b.acked[i]
			c.Close()
			b.players[i].Close()
		}
		if acked-before < 6*players {
			midPlay++
		}
		v.signal(syscall.SIGKILL)
	}
	t.Logf("%d kills, %d in mid-play: all %d acknowledged moves were kept, and %d more were saved whole", rounds, midPlay, acked, unacked)
}

func TestABackupUnderLoadRestoresAndPlays(t *testing.T) {
	const players = 8
	s := newSite(t)
	v := s.serve()
	over := make(chan struct{})
	var load sync.WaitGroup
	for _, c := range v.joinAll("Busy", 4, nil) {
		load.Go(func() {
			for i := 0; ; i++ {
				select {
				case <-over:
					return
				default:
				}
				if _, err := c.try(fmt.Sprint("set width ", 40+i%2)); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	b := play(v, players)
	b.awaitReplies(t, 2*players)
	_, stderr, code := s.run("", "backup", "copy.db")
	close(over)
	load.Wait()
	b.playing.Wait()
	if code != 0 {
		t.Fatal(stderr)
	}
	v.stop()

	must(t, os.Rename(s.path("copy.db"), s.path("parlor.db")))
	found := 0
	for _, c := range s.serve().joinAll("Player", players, nil) {
		found += verify(t, c, 0, 6, 0)
	}
	if found < 2*players {
		t.Errorf("the backup has %d of the %d guesses made before it", found, 2*players)
	}
}
