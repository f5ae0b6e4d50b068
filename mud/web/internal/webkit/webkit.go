// Package webkit plays in WebKitGTK, whose engine is the iPhone's, for the browser
// tests. It speaks plain WebDriver over HTTP.
package webkit

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const driverProgram, displayProgram = "WebKitWebDriver", "Xvfb"

// patience bounds every step. It is long because only a failure waits it out.
const patience = time.Minute

// slimToolbar lets the window be as narrow as a phone.
const slimToolbar = "* { min-width: 0; margin: 0; padding: 0; border-width: 0; font-size: 4px; }"

// A Browser has one page, on one site. Any error ends the test.
type Browser struct {
	t       testing.TB
	session string // the URL under which its commands are
	site    string
	witness *witness
	lastTap point
}

// Open starts a browser for the site at addr, with a page of the given size, until the
// test ends. Without WebKit it skips the test, except in CI.
func Open(t testing.TB, addr string, width, height int) *Browser {
	t.Helper()
	for _, program := range []string{driverProgram, displayProgram} {
		_, err := exec.LookPath(program)
		if err != nil && os.Getenv("CI") == "" {
			t.Skip(err)
		}
	}
	b := &Browser{t: t, witness: &witness{}}
	b.site = b.witness.serve(t, addr)
	driver := b.startDriver(b.startDisplay())
	var opened struct{ SessionID string }
	b.check(json.Unmarshal(b.must(call(http.MethodPost, driver+"/session", `{"capabilities": {}}`)), &opened))
	b.session = driver + "/session/" + opened.SessionID
	t.Cleanup(func() { _, _ = call(http.MethodDelete, b.session, "") }) // if asking fails, it ends with its display
	b.resize(width, height)
	return b
}

// startDisplay returns the name of a new X display.
func (b *Browser) startDisplay() string {
	display := exec.Command(displayProgram, "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1200x24")
	stdout, err := display.StdoutPipe()
	b.check(err)
	b.start(display)
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		b.t.Fatalf("%s gave no display: %v", displayProgram, err)
	}
	return ":" + strings.TrimSpace(number)
}

// startDriver returns the URL of a driver that is ready.
func (b *Browser) startDriver(display string) string {
	home, err := os.MkdirTemp("", "parlor-webkit")
	b.check(err)
	b.t.Cleanup(func() { _ = os.RemoveAll(home) }) // the browser's helpers may still be writing there
	styles := filepath.Join(home, ".config", "gtk-3.0")
	b.check(os.MkdirAll(styles, 0o700))
	b.check(os.WriteFile(filepath.Join(styles, "gtk.css"), []byte(slimToolbar), 0o600))

	// The driver cannot choose a port for itself.
	free, err := net.Listen("tcp", "127.0.0.1:0")
	b.check(err)
	b.check(free.Close())
	driver := exec.Command(driverProgram, "--host=127.0.0.1", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	// It gets nothing of the user's desktop, and so no proxy, theme or session bus.
	driver.Env = []string{"HOME=" + home, "DISPLAY=" + display, "LANG=C.UTF-8", "NO_AT_BRIDGE=1", "DBUS_SESSION_BUS_ADDRESS=disabled:"}
	b.start(driver)
	url := "http://" + free.Addr().String()
	b.check(retry(func() error {
		_, err := call(http.MethodGet, url+"/status", "")
		return err
	}))
	return url
}

func (b *Browser) start(process *exec.Cmd) {
	b.check(process.Start())
	b.t.Cleanup(func() {
		_ = process.Process.Signal(os.Interrupt) // a display that is killed leaves its socket behind
		overdue := time.AfterFunc(patience, func() { _ = process.Process.Kill() })
		_ = process.Wait()
		overdue.Stop()
	})
}

// call sends a WebDriver command, and returns the value in its reply.
func call(method, url, body string) (json.RawMessage, error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	err = json.NewDecoder(response.Body).Decode(&reply)
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s: %s", url, response.Status, reply.Value)
	}
	return reply.Value, err
}

// retry returns nil once attempt does, or its last error when patience runs out.
func retry(attempt func() error) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		err := attempt()
		if err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

func (b *Browser) must(value json.RawMessage, err error) json.RawMessage {
	b.t.Helper()
	b.check(err)
	return value
}

func (b *Browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}
