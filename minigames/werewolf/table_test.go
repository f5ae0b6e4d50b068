package werewolf

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor-mud/parlor/behaviors"
	"github.com/parlor-mud/parlor/minigames"
	"github.com/parlor-mud/parlor/minigames/game"
	"github.com/parlor-mud/parlor/mud"
	"github.com/parlor-mud/parlor/mud/mudtest"
)

// rigged is the game with the same roles, and the same bots, on every run.
type rigged struct {
	werewolf
	roles []role
}

func (r rigged) Deal(context.Context, game.Deal) (puzzle, error) { return puzzle{Roles: r.roles}, nil }

func (r rigged) Choose(ctx context.Context, seat int, facts json.RawMessage, _ *rand.Rand) (game.Move, error) {
	return r.werewolf.Choose(ctx, seat, facts, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE(facts)), 0)))
}

func modules(roles ...role) []mud.Module {
	return []mud.Module{behaviors.Module(), minigames.Module(rigged{roles: roles})}
}

func TestTranscripts(t *testing.T) {
	config := mudtest.Config{Modules: modules(seer, villager, doctor, wolf, villager)}
	mudtest.Transcripts(t, config, "testdata/play",
		"werewolf rules", "sit werewolf", "werewolf bot 4", "werewolf start", "werewolf kill bot1", "werewolf see bot", "werewolf see bot1",
		"werewolf vote bot2", "werewolf vouch bot1", "werewolf accuse bot4", "werewolf vote bot4",
		"werewolf see bot3", "werewolf expose bot3", "werewolf ready", "werewolf vote bot3",
	)
}

// A company is seven people at a table, and Eve who watches.
type company struct {
	*mudtest.Server
	wolves [2]*mudtest.Client
	others []*mudtest.Client // the seer, the doctor and three villagers
	eve    *mudtest.Client
}

func gather(t *testing.T) company {
	c := company{Server: mudtest.Start(t, modules(wolf, wolf, seer, doctor, villager, villager, villager)...)}
	c.wolves = [2]*mudtest.Client{c.Join("Ann", "sit werewolf"), c.Join("Bob", "sit werewolf")}
	for _, name := range []string{"Cyd", "Dee", "Fay", "Gus", "Hal"} {
		c.others = append(c.others, c.Join(name, "sit werewolf"))
	}
	c.wolves[0].Want("werewolf start", "You are a wolf.", "Bob wolf")
	c.eve = c.Join("Eve", "watch werewolf")
	c.drain()
	return c
}

func (c company) players() []*mudtest.Client { return append(c.wolves[:], c.others...) }

func (c company) drain() {
	for _, client := range append(c.players(), c.eve) {
		client.Do()
	}
}

// together sends every player's command before any reply is read.
func (c company) together(command string) (replies []string) {
	for _, client := range c.players() {
		client.Send(command)
	}
	for _, client := range c.players() {
		replies = append(replies, client.Do())
	}
	return replies
}

func TestTheNightIsSilentToThoseNotInOnIt(t *testing.T) {
	c := gather(t)
	c.together("werewolf sleep")
	c.together("werewolf ready")
	c.together("werewolf abstain")
	c.drain()

	c.wolves[0].Want("werewolf kill hal", "You choose Hal.")
	c.wolves[0].Want("werewolf howl he knows too much", "You howl")
	c.others[0].Want("werewolf see ann", "Ann is a wolf.")
	c.others[1].Want("werewolf save dee", "You stand guard")
	if heard := c.wolves[1].Do(); !strings.Contains(heard, "Ann wants to kill Hal.") || !strings.Contains(heard, "he knows too much") {
		t.Errorf("the other wolf heard:\n%s", heard)
	}
	for i, client := range append(c.others, c.eve) {
		if heard := client.Do(); heard != "" {
			t.Errorf("bystander %d heard:\n%s", i, heard)
		}
	}

	c.SetTime(c.Now().Add(nightLimit))
	hal := c.others[4]
	hal.Expect("Hal was killed in the night")
	hal.Want("werewolf accuse Ann", "can only watch")
	hal.Want("werewolf board", "Ann ?", "Day 2.")
}

func TestMovesAtTheSameInstantAllCount(t *testing.T) {
	c := gather(t)
	c.together("werewolf sleep")
	c.together("werewolf ready")
	c.wolves[0].Do("werewolf abstain")
	for _, reply := range c.together("werewolf vote ann")[1:] {
		if !strings.Contains(reply, "You vote against Ann.") {
			t.Errorf("a vote got:\n%s", reply)
		}
	}
	if seen := c.eve.Do(); strings.Count(seen, "6 against Ann") != 1 || !strings.Contains(seen, "Ann is voted out, and was a wolf.") {
		t.Errorf("the watcher saw:\n%s", seen)
	}
}

func TestEverySeatGetsAResult(t *testing.T) {
	c := gather(t)
	for range 4 * stages {
		c.SetTime(c.Now().Add(dayLimit))
	}
	for seat, client := range c.players() {
		want := "Result: lost as"
		if seat < len(c.wolves) {
			want = "Result: won as a wolf"
		}
		if seen := client.Do(); strings.Count(seen, want) != 1 {
			t.Errorf("want %q once for seat %d:\n%s", want, seat, seen)
		}
	}
}

func TestOnePersonNeverWaitsForTheClock(t *testing.T) {
	ann := mudtest.Start(t, behaviors.Module(), minigames.Module(New())).Join("Ann", "sit werewolf", "werewolf bot 8")
	seen := ann.Do("werewolf start")
	for day := 0; day < 50 && !strings.Contains(seen, "Result: "); day++ {
		seen += ann.Do("werewolf sleep") + ann.Do("werewolf ready") + ann.Do("werewolf abstain")
	}
	if !strings.Contains(seen, "Result: ") {
		t.Errorf("the game does not end:\n%s", seen)
	}
}
