//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait, so that a hang fails a test. It measures nothing.
const patience = 90 * time.Second

// TestMain lets the test binary stand in for parlor, so that the tests run real
// processes, under the race detector too.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_PARLOR") != "" {
		main()
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// A site is a folder to run parlor in.
type site struct {
	t       *testing.T
	dir     string
	env     []string
	program []string
}

func newSite(t *testing.T) *site {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	return &site{t: t, dir: t.TempDir(), program: []string{self}}
}

func (s *site) path(name string) string { return s.dir + "/" + name }

func (s *site) write(name, content string) {
	s.t.Helper()
	must(s.t, os.WriteFile(s.path(name), []byte(content), 0o600))
}

func (s *site) read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(s.path(name))
	must(s.t, err)
	return string(content)
}

// withFileLimit returns the site as it is on a disk with room for files of only that size.
func (s site) withFileLimit(bytes int) *site {
	s.program = append([]string{"sh", "-c", `ulimit -f ` + strconv.Itoa(bytes/512) + ` && exec "$@"`, "sh"}, s.program...)
	return &s
}

func (s *site) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
	s.t.Cleanup(cancel)
	c := exec.CommandContext(ctx, s.program[0], append(append([]string{}, s.program[1:]...), args...)...)
	c.Dir = s.dir
	c.Env = append([]string{"RUN_AS_PARLOR=1", "GORACE=atexit_sleep_ms=0", "PARLOR_LISTEN=127.0.0.1:0", "PARLOR_WEB=off",
		"PATH=" + os.Getenv("PATH"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}, s.env...)
	return c
}

func (s *site) run(stdin string, args ...string) (stdout, stderr string, code int) {
	s.t.Helper()
	var out, errs strings.Builder
	c := s.command(args...)
	c.Stdin, c.Stdout, c.Stderr = strings.NewReader(stdin), &out, &errs
	if err := c.Run(); c.ProcessState == nil {
		s.t.Fatal(err)
	}
	return out.String(), errs.String(), c.ProcessState.ExitCode()
}

// ok runs a command that must succeed, and returns its output.
func (s *site) ok(args ...string) string { s.t.Helper(); return s.feed("", args...) }

func (s *site) feed(stdin string, args ...string) string {
	s.t.Helper()
	stdout, stderr, code := s.run(stdin, args...)
	if code != 0 || regexp.MustCompile(`^Made a new database: .*\n`).ReplaceAllString(stderr, "") != "" {
		s.t.Fatalf("parlor %q: exit %d\n%s%s", args, code, stdout, stderr)
	}
	return stdout
}

// fails runs a command that must fail with one line that holds want.
func (s *site) fails(want string, args ...string) {
	s.t.Helper()
	_, stderr, code := s.run("", args...)
	if code <= 0 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
		s.t.Errorf("parlor %q: exit %d, want one line with %q, got:\n%s", args, code, want, stderr)
	}
}

// A server is a running parlor serve.
type server struct {
	t       *testing.T
	cmd     *exec.Cmd
	welcome string
	addr    string
	log     lockedBuffer
}

// serve starts a server with a fixed secret and day, which args may override.
func (s *site) serve(args ...string) *server {
	s.t.Helper()
	return s.start(append([]string{"--trusted", "127.0.0.1", "--secret", "sesame-seed", "--clock", "2027-01-15T12:00:00Z"}, args...)...)
}

func (s *site) start(args ...string) *server {
	s.t.Helper()
	v := &server{t: s.t, cmd: s.command(args...)}
	v.cmd.Stderr = &v.log
	stdout, err := v.cmd.StdoutPipe()
	must(s.t, err)
	must(s.t, v.cmd.Start())
	s.t.Cleanup(func() {
		v.signal(syscall.SIGKILL)
		lacks(s.t, v.log.String(), "DATA RACE", "panic", "goroutine ")
	})
	for lines := bufio.NewScanner(stdout); !strings.Contains(v.welcome, "Ctrl-C") && lines.Scan(); {
		v.welcome += lines.Text() + "\n"
	}
	port := regexp.MustCompile(`telnet 127\.0\.0\.1 (\d+)`).FindStringSubmatch(v.welcome)
	if port == nil {
		v.signal(syscall.SIGKILL)
		s.t.Fatalf("the server did not start:\n%s%s", v.welcome, v.log.String())
	}
	v.addr = "127.0.0.1:" + port[1]
	return v
}

// signal sends a signal that ends the server, and returns its exit code.
func (v *server) signal(sig syscall.Signal) int {
	if v.cmd.ProcessState == nil {
		_ = v.cmd.Process.Signal(sig)
		_ = v.cmd.Wait()
	}
	return v.cmd.ProcessState.ExitCode()
}

func (v *server) stop() {
	v.t.Helper()
	if code := v.signal(syscall.SIGTERM); code != 0 {
		v.t.Fatalf("exit %d:\n%s", code, v.log.String())
	}
}

// get fetches a path from the --metrics address.
func (v *server) get(path string) (status int, body string) {
	v.t.Helper()
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(find(v.t, v.welcome, `(http://\S+)/metrics`) + path)
	must(v.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	must(v.t, err)
	return response.StatusCode, string(content)
}

func (v *server) metric(name string) float64 {
	v.t.Helper()
	_, body := v.get("/metrics")
	value, err := strconv.ParseFloat(find(v.t, body, `(?m)^`+name+` (\S+)$`), 64)
	must(v.t, err)
	return value
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// eventually polls for what another process does in its own time.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// has ignores how the text was wrapped.
func has(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) && !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func lacks(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, bad := range unwanted {
		if strings.Contains(got, bad) {
			t.Errorf("%q in:\n%s", bad, got)
		}
	}
}

// find returns the pattern's first group.
func find(t *testing.T, got, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(got)
	if match == nil {
		t.Fatalf("no match for %s in:\n%s", pattern, got)
	}
	return match[1]
}
