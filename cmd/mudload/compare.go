package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const tableCount = 100

// A comparison runs the servers in turn, so that a noisy machine slows both alike.
type comparison struct {
	dir      string
	parlor   []string // its command line
	clients  int
	duration time.Duration
}

func runCompare(args []string) error {
	var c comparison
	fs := flag.NewFlagSet("compare", flag.ExitOnError)
	rounds := fs.Int("rounds", 5, "times to run each server")
	throng := fs.Int("throng", 10_000, "players in the last test, which is Parlor's alone; 0 skips it")
	fs.IntVar(&c.clients, "clients", 900, "players in each round")
	fs.DurationVar(&c.duration, "duration", 5*time.Second, "length of each measurement")
	_ = fs.Parse(args) // exits on error
	err := errors.Join(within("rounds", *rounds, 0, 25), within("throng", *throng, 0, 19_000),
		within("clients", c.clients, 200, 1000), within("duration", c.duration, time.Second, time.Minute))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	c.dir, err = os.MkdirTemp("", "mudload")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(c.dir) }()
	if err := errors.Join(c.build(), installPeer(ctx, c.dir)); err != nil {
		return err
	}
	var results []report
	for range *rounds {
		r := report{}
		if err := errors.Join(c.run(ctx, "tinymux", c.clients, r, c.shared),
			c.run(ctx, "parlor", c.clients, r, c.shared, c.games), c.runTables(ctx, r)); err != nil {
			return err
		}
		results = append(results, r)
	}
	printMedians(results)
	if *throng > 0 {
		return c.run(ctx, "parlor", *throng, report{}, c.largeCrowdSteps)
	}
	return nil
}

// build makes Parlor, and a game file for it.
func (c *comparison) build() error {
	c.parlor = []string{filepath.Join(c.dir, "parlor")}
	if err := os.Mkdir(c.gamesFolder(), 0o700); err != nil {
		return err
	}
	for _, command := range [][]string{
		{"go", "build", "-o", c.parlor[0], "./cmd/parlor"},
		{c.parlor[0], "game", "build", "./cmd/mudload/four", "-o", filepath.Join(c.gamesFolder(), "gofour.wasm")},
	} {
		if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("building Parlor; run this at the top of its checkout: %w\n%s", err, out)
		}
	}
	return nil
}

func (c comparison) gamesFolder() string { return filepath.Join(c.dir, "games") }

// runTables has a server of its own, since loading a game file would count as the idle players' memory.
func (c comparison) runTables(ctx context.Context, results report) error {
	r, err := runPeer(ctx, c.dir, tableCount)
	if err != nil {
		return fmt.Errorf("boardgame.io: %w", err)
	}
	fmt.Printf("boardgame.io, %d tables: %s\n", tableCount, r)
	results["peer.cpu_us_per_move"] = r["cpu_us_per_move"]
	c.parlor = []string{c.parlor[0], "--games", c.gamesFolder()}
	return c.run(ctx, "parlor", 2*tableCount, results, c.tables)
}

// A step is a scenario with its options, and the crowd that it takes from the front.
type step struct {
	name    string
	run     scenario
	players int
	adjust  func(*options)
}

func (c comparison) shared(int) []step {
	return []step{
		{"idle", runIdle, c.clients, func(o *options) { o.duration = 10 * time.Second }},
		{"rtt", runRTT, c.clients, nil},
		{"fanout", runFanout, c.clients, nil},
	}
}

func (c comparison) games(int) []step {
	disk := func(o options, _ crowd) (report, error) {
		rate, err := plainUpdates(c.dir, o.duration)
		return report{"updates_per_s": round(rate), "ms": round(1000 / rate)}, err
	}
	apart := func(o options, players crowd) (report, error) {
		if err := players.all(o, func(_ int, c *client) error { return c.do(o.profile, "north") }); err != nil {
			return nil, err
		}
		return runBoast(o, players)
	}
	return []step{
		{"disk", disk, 1, nil},
		{"lone", runPlay, 1, func(o *options) { o.count = 100 }},
		{"play", runPlay, 200, nil},
		{"mixed", runFanout, c.clients, func(o *options) { o.mixed = true }},
		{"boast", runBoast, c.clients, nil},
		{"tenth", apart, c.clients / 10, nil},
		{"hints", runHints, c.clients / 10, nil},
	}
}

func (c comparison) tables(players int) []step {
	return []step{
		{"script", runTables, players, nil},
		{"wasm", runTables, players, func(o *options) { o.game = "gofour" }},
	}
}

func (c comparison) largeCrowdSteps(players int) []step {
	return []step{
		{"idle", runIdle, players, func(o *options) { o.duration = 10 * time.Second }},
		{"rtt", runRTT, players, func(o *options) { o.pause, o.duration = time.Second, 20*time.Second }},
		{"rush", runRush, min(players, 1000), nil},
	}
}

// run takes one fresh server through some steps, and adds "server.step.figure" to results.
func (c comparison) run(ctx context.Context, server string, clients int, results report, plans ...func(int) []step) error {
	dir, err := os.MkdirTemp(c.dir, server)
	if err != nil {
		return err
	}
	var steps []step
	for _, plan := range plans {
		steps = append(steps, plan(clients)...)
	}
	return withServer(ctx, server, c.parlor, dir, func(o options) error {
		o.clients, o.duration = clients, c.duration
		return withCrowd(o, func(o options, players crowd) error {
			for _, s := range steps {
				o := o
				o.clients = s.players
				if s.adjust != nil {
					s.adjust(&o)
				}
				r, err := s.run(o, players[:s.players])
				if err == nil && r["failed_clients"] > 0 {
					err = fmt.Errorf("%v clients failed", r["failed_clients"])
				}
				err = errors.Join(err, ctx.Err(), players.catchUp(o))
				if err != nil {
					return fmt.Errorf("%s, %s: %w", server, s.name, err)
				}
				fmt.Printf("%s %s, %d clients: %s\n", server, s.name, s.players, r)
				for figure, value := range r {
					results[server+"."+s.name+"."+figure] = value
				}
			}
			return nil
		})
	})
}

func printMedians(results []report) {
	if len(results) == 0 {
		return
	}
	fmt.Printf("\n| Median of %d rounds | Parlor | Against | Ratio | Range of ratios |\n|---|---|---|---|---|\n", len(results))
	for _, row := range [][3]string{
		{"Commands a second; TinyMUX", "parlor.rtt.commands_per_s", "tinymux.rtt.commands_per_s"},
		{"Lines a second; TinyMUX", "parlor.fanout.lines_per_s", "tinymux.fanout.lines_per_s"},
		{"Lines a second, mixed terminals; TinyMUX", "parlor.mixed.lines_per_s", "tinymux.fanout.lines_per_s"},
		{"KiB for each idle player; TinyMUX", "parlor.idle.rss_kib_per_client", "tinymux.idle.rss_kib_per_client"},
		{"Durable moves a second; plain updates", "parlor.play.moves_per_s", "parlor.disk.updates_per_s"},
		{"CPU for a .wasm table move in µs; boardgame.io", "parlor.wasm.cpu_us_per_move", "peer.cpu_us_per_move"},
		{"CPU for a four.js table move in µs; boardgame.io", "parlor.script.cpu_us_per_move", "peer.cpu_us_per_move"},
		{"A lone move in ms; one plain update", "parlor.lone.p50_ms", "parlor.disk.ms"},
		{"CPU for a boast in µs; a tenth of the listeners", "parlor.boast.server_cpu_us_per_boast", "parlor.tenth.server_cpu_us_per_boast"},
		{"Talk's p99 in ms while a crowd asks for hints; in quiet", "parlor.hints.busy_say_p99_ms", "parlor.hints.quiet_say_p99_ms"},
	} {
		var ours, theirs, ratios []float64
		for _, r := range results {
			ours, theirs, ratios = append(ours, r[row[1]]), append(theirs, r[row[2]]), append(ratios, r[row[1]]/r[row[2]])
		}
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %.2f to %.2f |\n",
			row[0], median(ours), median(theirs), median(ratios), slices.Min(ratios), slices.Max(ratios))
	}
	lost := 0.0
	for _, r := range results {
		lost += r["parlor.fanout.lines_lost"] + r["parlor.mixed.lines_lost"]
	}
	fmt.Printf("\nLines that Parlor lost, in all: %.0f\n\n", lost)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
